package lasso

import "github.com/reachsat/reachsat/frontends/petri"

// ledger follows the duties through a loop.
type ledger struct {
	*model
	raised, served *set[duty]
	visited        states
	last           int // where in raised a debt was last found
}

func (m *model) newLedger() *ledger {
	return &ledger{model: m, raised: newSet[duty](len(m.Duties)), served: newSet[duty](len(m.Duties)), visited: m.noStates()}
}

func (l *ledger) clear() {
	l.raised.clear()
	l.served.clear()
	if clear(l.visited); len(l.Control) == 0 {
		l.visited.Add(0)
	}
}

// mark records that a place has a token at some time.
func (l *ledger) mark(p petri.Place) {
	if q := l.stateOf[p]; q != noState {
		l.visited.Add(q)
	}
	for _, d := range l.raises[p] {
		l.raised.add(d)
	}
}

func (l *ledger) fire(t petri.Transition) {
	for _, d := range l.serves[t] {
		l.served.add(d)
	}
	for _, a := range l.Net.Transitions[t].Post {
		l.mark(a.Place)
	}
}

// neglects reports whether the loop is unfair if a duty is ever pending.
func (l *ledger) neglects(d duty) bool { return !l.served.has(d) && l.ready[d].Meets(l.visited) }

// debt returns a duty to which the loop is unfair, if there is one.
func (l *ledger) debt() (duty, bool) {
	raised := l.raised.members
	for range raised {
		if l.last %= len(raised); l.neglects(raised[l.last]) {
			return raised[l.last], true
		}
		l.last++
	}
	return 0, false
}
