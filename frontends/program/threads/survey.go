package threads

// survey grows the graph as far as runs may go, finds the goals in it, and returns what can occur there.
func (t *turns) survey() *census {
	if valuations := t.valuations(); valuations > fewValuations && t.enumerate(int(min(valuations, maxConfigurations))) {
		t.freeze()
	}
	c := takeCensus(t)
	for t.stale {
		t.stale = false
		c = takeCensus(t)
	}
	t.freeze()
	t.findGoals()
	if t.k > 0 { // or else the census knows nothing of the threads that have run
		t.movers = c.movers()
		clear(t.junctions) // turns now have fewer effects
	}
	return takeCensus(t)
}

// Limits on enumerating. A census alone is quicker if there are few states, or fewer than configurations,
// but may count a wide variable up to its end.
const (
	fewValuations     = 1 << 10
	maxConfigurations = 1 << 19
)

func (q question) valuations() (count float64) {
	count = 1
	for _, v := range q.program.Shared {
		count *= float64(v.Type.Max) - float64(v.Type.Min) + 1
	}
	return count
}
