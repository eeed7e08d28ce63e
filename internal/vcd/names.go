package vcd

import (
	"cmp"
	"fmt"
	"strings"
)

// maxName is well below the 1024 characters that IEEE 1364 lets a tool stop at.
const maxName = 200

// names are those of one scope, with how often each was asked for.
type names map[string]int

// distinct returns an identifier that is like a name, and that the scope does not have yet.
func (n names) distinct(name string) string {
	base := identifier(name)
	id := base
	for n[id] > 0 {
		n[base]++
		id = fmt.Sprintf("%s_%d", base, n[base])
	}
	n[id]++
	return id
}

// identifier makes a simple Verilog identifier. Viewers differ on escaped ones, and read meaning into dots and brackets.
func identifier(name string) string {
	name = strings.NewReplacer("+", "_plus", "-/", "_minus/", "-,", "_minus,", "->", "_minus>").Replace(name)
	if stem, falls := strings.CutSuffix(name, "-"); falls {
		name = stem + "_minus"
	}
	words := strings.FieldsFunc(name, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
	id := cmp.Or(strings.Join(words, "_"), "_")
	if id[0] <= '9' {
		id = "_" + id
	}
	return id[:min(len(id), maxName)]
}

// code returns the short identifier of a variable. It has no $, with which keywords start.
func code(n int) string {
	const first, count = '%', '~' - '%' + 1
	digits := []byte{byte(first + n%count)}
	for n /= count; n > 0; n /= count {
		digits = append(digits, byte(first+n%count))
	}
	return string(digits)
}
