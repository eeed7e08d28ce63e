package petri

// Marking gives each place its tokens.
type Marking []Tokens

// InitialMarking returns a fresh copy of the initial marking.
func (n *Net) InitialMarking() Marking {
	m := make(Marking, len(n.Places))
	for p := range n.Places {
		m[p] = n.Places[p].Initial
	}
	return m
}

// Obstacle returns an arc that keeps t from firing in m. It reports false if t is enabled.
func (n *Net) Obstacle(m Marking, t Transition) (ArcKind, Arc, bool) {
	info := &n.Transitions[t]
	for _, a := range info.In {
		if m[a.Place] < a.Weight {
			return In, a, true
		}
	}
	for _, a := range info.Read {
		if m[a.Place] < a.Weight {
			return Read, a, true
		}
	}
	for _, a := range info.Inhibit {
		if m[a.Place] >= a.Weight {
			return Inhibit, a, true
		}
	}
	return In, Arc{}, false
}

// Enabled reports whether t can fire in m.
func (n *Net) Enabled(m Marking, t Transition) bool {
	_, _, blocked := n.Obstacle(m, t)
	return !blocked
}

// Fire changes m by firing t, which must be enabled.
func (n *Net) Fire(m Marking, t Transition) { n.apply(m, t, 1) }

// Unfire takes back a call of Fire.
func (n *Net) Unfire(m Marking, t Transition) { n.apply(m, t, -1) }

func (n *Net) apply(m Marking, t Transition, times Tokens) {
	for _, a := range n.Transitions[t].In {
		m[a.Place] -= times * a.Weight
	}
	for _, a := range n.Transitions[t].Out {
		m[a.Place] += times * a.Weight
	}
}
