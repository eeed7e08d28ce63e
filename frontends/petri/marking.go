package petri

// Marking gives each place its tokens.
type Marking []Tokens

// InitialMarking returns a fresh copy of the initial marking, or of the least one if the start is open.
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
	for _, a := range info.Assign {
		if !a.Sum.AtLeast(m, -a.Constant) {
			return Assign, Arc{a.Place, -a.Constant}, true
		}
	}
	return In, Arc{}, false
}

// Enabled reports whether t can fire in m.
func (n *Net) Enabled(m Marking, t Transition) bool {
	_, _, blocked := n.Obstacle(m, t)
	return !blocked
}

// Fire changes m by firing t, which must be enabled. It reports false if a count now exceeds [MaxTokens],
// and then m must not be fired further.
func (n *Net) Fire(m Marking, t Transition) (fits bool) {
	info := &n.Transitions[t]
	fits = true
	values := make([]Tokens, 0, 8)
	for _, a := range info.Assign {
		value, ok := a.Sum.Plus(m, a.Constant)
		values, fits = append(values, value), fits && ok
	}
	for i, a := range info.Assign {
		m[a.Place] = values[i]
	}
	for _, a := range info.In {
		m[a.Place] -= a.Weight
	}
	for _, a := range info.Out {
		m[a.Place] += a.Weight
		fits = fits && m[a.Place] <= MaxTokens
	}
	return fits
}

// Unfire takes back a call of Fire for a transition with no assignments.
func (n *Net) Unfire(m Marking, t Transition) {
	for _, a := range n.Transitions[t].Out {
		m[a.Place] -= a.Weight
	}
	for _, a := range n.Transitions[t].In {
		m[a.Place] += a.Weight
	}
}
