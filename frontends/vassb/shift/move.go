package shift

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// move is what a transition stands for. Its name says all of that in the system's own words, so that
// a stored list of names can be decoded whatever net a later version would make. The spellings must not change:
//
//	~anything                 nothing
//	edge                      an edge that adds
//	edge(x=1)                 an edge, with a balloon that holds (x=1)
//	edge(x=1)#2(x=1,y=3)      the same with carrier 2, which also holds the x and y of its periods
//	(x=1,y=3)#2               one more period for carrier 2
type move struct {
	edge       int
	base, open semilinear.Vector // see [kind]; with no edge, the base is a period
	carrier    int               // from 1, or 0
	pumps      bool              // one token of a generous balloon
}

const (
	noEdge     = -1
	silentMark = "~"
)

func spell(v semilinear.Vector, s *vassb.System) string {
	return strings.ReplaceAll(vassb.Spell(v, s.BalloonCounters), " ", "")
}

func (m move) spell(s *vassb.System) (name string) {
	if m.edge != noEdge {
		if name = s.Edges[m.edge].Name; s.Edges[m.edge].Action == vassb.Add {
			return name
		}
	}
	if name += spell(m.base, s); m.carrier > 0 {
		name += "#" + strconv.Itoa(m.carrier)
	}
	if len(m.open) > 0 {
		name += spell(m.open, s)
	}
	return name
}

var moveSpelling = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\w*)(?:\(([^()]*)\)(?:#([1-9]\d{0,8})(?:\(([^()]*)\))?)?)?$`)
})

// parseMove reads the name of a transition of a net for reachability, given the positions of the edges.
func parseMove(s *vassb.System, edges map[string]int, name string) (move, error) {
	m := move{edge: noEdge}
	if strings.HasPrefix(name, silentMark) {
		return m, nil
	}
	parts := moveSpelling().FindStringSubmatch(name)
	valid := parts != nil
	vector := func(text string) semilinear.Vector {
		var entries []semilinear.Entry
		for entry := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
			axis, digits, _ := strings.Cut(entry, "=")
			count, err := strconv.ParseInt(digits, 10, 64)
			e := semilinear.Entry{Axis: slices.Index(s.BalloonCounters, axis), Count: count}
			entries, valid = append(entries, e), valid && err == nil && e.Axis >= 0 && count > 0
		}
		v, err := semilinear.Gather(entries...)
		valid = valid && err == nil
		return v
	}
	if valid && parts[1] != "" {
		m.edge, valid = edges[parts[1]]
	}
	if valid {
		m.base, m.open = vector(parts[2]), vector(parts[4])
		m.carrier, _ = strconv.Atoi(parts[3])
	}
	if !valid {
		return m, fmt.Errorf("%q is no step of the model", source.Clip(name))
	}
	return m, nil
}
