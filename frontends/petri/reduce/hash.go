package reduce

import (
	"encoding/binary"

	"github.com/reachsat/reachsat/frontends/petri"
)

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// scatter spreads small numbers over 64 bits.
func scatter[ID ~int32](id ID) uint64 { return mix(uint64(id) + 0x9e3779b97f4a7c15) }

// hashOf is linear: the hash of a sum of lists is the sum of their hashes.
func hashOf(arcs []petri.Arc) (hash uint64) {
	for _, a := range arcs {
		hash += scatter(a.Place) * uint64(a.Weight)
	}
	return hash
}

// appendArcs extends a key.
func appendArcs(key []byte, arcs []petri.Arc) []byte {
	key = binary.AppendUvarint(key, uint64(len(arcs)))
	for _, a := range arcs {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(a.Place)), uint64(a.Weight))
	}
	return key
}
