package cdcl

// schedule says when to restart, to reduce the learnt clauses, and to change the way of deciding.
type schedule struct {
	conflicts        uint64
	callStart        uint64 // the conflicts before this call of Solve
	lastRestart      uint64
	lastReduction    uint64
	reductions       uint64
	recent, longTerm float64 // moving averages of the glue
}

func (c *schedule) note(glue uint32) {
	c.conflicts++
	c.recent += (float64(glue) - c.recent) / float64(min(c.conflicts, 32))
	c.longTerm += (float64(glue) - c.longTerm) / float64(min(c.conflicts, 8192))
}

// restartDue holds when the learnt clauses are getting worse (Biere and Fröhlich, 2015), or have long been no better.
func (c *schedule) restartDue() bool {
	since := c.conflicts - c.lastRestart
	return since >= 20 && c.recent > 1.1*c.longTerm || since >= 200+(c.conflicts-c.callStart)/16
}

func (c *schedule) reductionDue() bool { return c.conflicts-c.lastReduction >= 2000+300*c.reductions }

// byRecency reports whether to decide every variable in the order of the queue, which suits refutations, or only
// what the clauses need, which suits models. The two take turns.
func (c *schedule) byRecency() bool { return (c.lastRestart-c.callStart)/300%2 == 1 }
