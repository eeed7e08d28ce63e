package petri

import "slices"

// CodeInference works out the initial levels that a file does not declare. The shortest run that
// ends in a rising or falling edge of a signal decides it, and Low wins among runs of one length.
// In a consistent STG all runs agree; the rule makes every engine judge an inconsistent one alike.
type CodeInference struct {
	net    *Net
	code   Code
	length []int // by signal: of the run that decided it; 0 if declared
	open   int   // the undecided signals that have a rising or falling transition

	contradicted bool
}

// NewCodeInference starts from the declared levels.
func NewCodeInference(n *Net) *CodeInference {
	c := &CodeInference{net: n, code: make(Code, len(n.Signals)), length: make([]int, len(n.Signals))}
	for s, info := range n.Signals {
		c.code[s] = info.Declared
		if info.Declared != Unknown || info.Kind == Dummy {
			continue
		}
		c.code[s] = Low
		for _, t := range info.Transitions {
			if n.Transitions[t].Edge != Toggle {
				c.code[s] = Unknown
				c.open++
				break
			}
		}
	}
	return c
}

// Clone returns an inference that goes on by itself.
func (c *CodeInference) Clone() *CodeInference {
	clone := *c
	clone.code, clone.length = slices.Clone(c.code), slices.Clone(c.length)
	return &clone
}

// Observe takes note of a run of some length that ends in t. Before t, the run has inverted t's
// signal an odd number of times if inverted is set.
func (c *CodeInference) Observe(t Transition, inverted bool, length int) {
	info := &c.net.Transitions[t]
	if info.Edge != Rise && info.Edge != Fall {
		return
	}
	s, level := info.Signal, Low
	if (info.Edge == Fall) != inverted {
		level = High
	}
	c.contradicted = c.contradicted || c.code[s] == level.Inverted()
	switch {
	case c.code[s] == Unknown:
		c.open--
	case length > c.length[s], length == c.length[s] && level == High:
		return
	}
	c.code[s], c.length[s] = level, length
}

// Decided reports whether every signal has a level, which only runs no longer than those seen can change.
func (c *CodeInference) Decided() bool { return c.open == 0 }

// Contradicted reports whether the runs so far disagree with each other or with the declared levels.
func (c *CodeInference) Contradicted() bool { return c.contradicted }

// Code returns the levels so far. If all runs were seen, the signals that never rise or fall are Low.
func (c *CodeInference) Code(allRunsSeen bool) Code {
	code := append(Code(nil), c.code...)
	for s, level := range code {
		if allRunsSeen && level == Unknown && c.net.Signals[s].Kind != Dummy {
			code[s] = Low
		}
	}
	return code
}
