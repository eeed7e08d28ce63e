package markings

import "github.com/reachsat/reachsat/internal/memory"

const (
	pageBits = 15
	pageSize = 1 << pageBits
)

// paged is an array that grows a page at a time, and so is never copied once it is large.
type paged[T any] struct {
	pages [][]T
	end   uint32 // the position after the last element
}

// add appends elements within one page, which is longer than usual if they need that, and returns their position.
func (p *paged[T]) add(meter *memory.Meter, elements ...T) uint32 {
	last := len(p.pages) - 1
	if last < 0 || len(p.pages[last])+len(elements) > pageSize {
		// The first page starts small: most searches are tiny.
		p.pages = append(p.pages, memory.Reserve(meter, []T(nil), min(last+1, 1)*pageSize))
		last++
	}
	at := uint32(last<<pageBits + len(p.pages[last]))
	p.pages[last] = append(memory.Reserve(meter, p.pages[last], len(elements)), elements...)
	p.end = at + uint32(len(elements))
	return at
}

// from returns the rest of the page from a position.
func (p *paged[T]) from(at uint32) []T { return p.pages[at>>pageBits][at%pageSize:] }
