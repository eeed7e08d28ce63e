package vassb

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/hashindex"
	"github.com/reachsat/reachsat/internal/memory"
)

// table numbers the names of one sort.
type table struct {
	sort    string
	names   *[]string
	numbers hashindex.Index[int32]

	lastVector []int // by number: the latest vector that has the name
}

func newTable(sort string, names *[]string) *table { return &table{sort: sort, names: names} }

func (t *table) find(name string) (int, bool) {
	for i := range t.numbers.Matches(hashindex.String(name)) {
		if (*t.names)[i] == name {
			return int(i), true
		}
	}
	return 0, false
}

// use reads a name that is declared by use.
func (r *reader) use(t *table) int {
	i, known := t.find(r.Token)
	if !known {
		return r.add(t)
	}
	r.Advance()
	return i
}

func (r *reader) requireName(t *table) {
	if !isName(r.Token) {
		r.Unexpected("the name of the " + t.sort)
	}
}

func (r *reader) add(t *table) int {
	r.requireName(t)
	t.numbers.Add(nil, hashindex.String(r.Token), int32(len(*t.names)))
	*t.names = append(memory.Reserve(nil, *t.names, 1), r.Advance())
	return len(*t.names) - 1
}

func (r *reader) declare(t *table) {
	if _, known := t.find(r.Token); known {
		r.AbortAt(r.Start, "the %s %q is declared twice", t.sort, source.Clip(r.Token))
	}
	r.add(t)
}

func (r *reader) declareAll(t *table) {
	for r.declare(t); r.Accept(","); {
		r.declare(t)
	}
}

func (r *reader) lookUp(t *table) int {
	i, known := t.find(r.Token)
	if !known {
		r.undeclared(t)
	}
	r.Advance()
	return i
}

// undeclared aborts at a token that should be a name in a table.
func (r *reader) undeclared(t *table) {
	r.requireName(t)
	r.AbortAt(r.Start, "no %s %q is declared%s", t.sort, source.Clip(r.Token), source.Hint{Name: r.Token, Known: slices.Values(*t.names)})
}
