package generate_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/vassbtest"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/oracle/threaded"
)

// Brute force must find each violation, and none of what holds. In most families it sees all states.
func TestBruteForceAgrees(t *testing.T) {
	tooMany := []string{
		"token-ring-faulty", "filter-lock-crowded", "lock-chain", "pairs-odd", "pairs-even", "cache", "cache-stale",
		"orders", "orders-cancelled", "cascade", "diners-polite", "diners-patient", "ticket-lock", "fork-tree",
	}
	for _, f := range generate.Families() {
		for n := f.Least; n <= f.Least+1; n++ {
			t.Run(f.FileName(n), func(t *testing.T) {
				violates, complete := explore(source.Must(f.Build(n)), f.K)
				if !complete && !slices.Contains(tooMany, f.Name) {
					t.Error("some states were not seen")
				}
				for _, known := range f.Known {
					if violates(known.Property) == known.Holds {
						t.Errorf("%s is not %s", known.Property, known.Verdict())
					}
				}
			})
		}
	}
}

func explore(m *load.Model, k int) (violates func(property string) bool, complete bool) {
	const limit = 5000
	switch {
	case m.Program != nil:
		found := threaded.Explore(m.Program, k, 4*limit)
		return func(property string) bool { return found.Violated(source.Must(program.PropertyNamed(property))) }, found.Exact
	case m.Balloons != nil:
		g := vassbtest.Explore(m.Balloons, limit)
		return func(property string) bool { return g.Violates(source.Must(vassb.PropertyNamed(property))) }, g.Complete
	}
	g := oracle.Explore(m.Net, limit)
	return func(property string) bool { return slices.ContainsFunc(g.States, bad(g, m.Target, property)) }, g.Complete
}

// bad returns the test for a state that violates a property. The families have no dummies.
func bad(g *oracle.Graph, target *formula.Formula, property string) func(*oracle.State) bool {
	local := func(t petri.Transition) bool { return g.Net.Signals[g.Net.Transitions[t].Signal].Kind != petri.Input }
	disables := func(victim, culprit func(petri.Transition) bool) func(*oracle.State) bool {
		return func(s *oracle.State) bool {
			for t := range s.Next {
				for u, after := range s.Next {
					signal := g.Net.Transitions[t].Signal
					if victim(t) && culprit(u) && g.Net.Transitions[u].Signal != signal && !g.SignalExcited(after, signal) {
						return true
					}
				}
			}
			return false
		}
	}
	// conflict is for states with the code of an earlier one, and some other trait.
	conflict := func(trait func(*oracle.State) string) func(*oracle.State) bool {
		traits := map[string]string{}
		return func(s *oracle.State) bool {
			code := fmt.Sprint(s.Inverted)
			earlier, seen := traits[code]
			traits[code] = trait(s)
			return seen && earlier != traits[code]
		}
	}
	return map[string]func(*oracle.State) bool{
		generate.Target:     func(s *oracle.State) bool { return satisfies(g.Net, s, target.Situation()) },
		"deadlock-freeness": func(s *oracle.State) bool { return s.Next != nil && len(s.Next) == 0 },
		"safeness":          func(s *oracle.State) bool { return !s.Safe() },
		"consistency": func(s *oracle.State) bool {
			for t := range s.Next { // every signal starts low
				if info := g.Net.Transitions[t]; s.Inverted[info.Signal] != (info.Edge == petri.Fall) {
					return true
				}
			}
			return false
		},
		"output-persistency": disables(local, func(petri.Transition) bool { return true }),
		"input-properness":   disables(func(t petri.Transition) bool { return !local(t) }, local),
		"usc":                conflict(func(s *oracle.State) string { return fmt.Sprint(s.Marking) }),
		"csc": conflict(func(s *oracle.State) string {
			excited := map[petri.Signal]bool{}
			for t := range s.Next {
				if local(t) {
					excited[g.Net.Transitions[t].Signal] = true
				}
			}
			return fmt.Sprint(excited)
		}),
	}[property]
}

// satisfies evaluates the target of a .spec file.
func satisfies(net *petri.Net, s *oracle.State, e formula.Expr) bool {
	switch e.Op {
	case formula.Or:
		return slices.ContainsFunc(e.Parts, func(part formula.Expr) bool { return satisfies(net, s, part) })
	case formula.And:
		return !slices.ContainsFunc(e.Parts, func(part formula.Expr) bool { return !satisfies(net, s, part) })
	}
	p, _ := net.PlaceNamed(e.Terms[0].Name)
	return s.Marking[p] == e.Constant || e.Op == formula.AtLeast && s.Marking[p] > e.Constant
}
