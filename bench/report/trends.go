package report

import (
	"math"

	"github.com/aclements/go-moremath/stats"
)

// How many standard deviations of the scatter a change must have that CPU time does not share.
const instanceDeviations, columnDeviations = 4, 2

// loadFactor is the change of wall time that other work on the machine can explain.
func (c *Comparison) loadFactor(deviations float64) float64 {
	if c.a.options.CPU {
		return 1
	}
	return math.Exp(deviations * c.scatter)
}

func (c *Comparison) exceeded(t *timing) bool {
	return c.thresholds.exceeded(t, t.a.seconds, t.b.seconds)
}

func (c *Comparison) significant(t *timing) bool { return t.freedom() == 0 || t.p <= c.cutoff }

func (c *Comparison) changed(t *timing) bool {
	shared := c.thresholds.exceeded(t, t.a.cpuSeconds, t.b.cpuSeconds) && t.cpuRatio() > 1 == (t.ratio() > 1)
	return c.exceeded(t) && c.significant(t) && (shared || beyond(t.ratio(), c.loadFactor(instanceDeviations)))
}

func (p *pairing) cpuRatio() float64 { return stats.GeoMean(each(p.timings, (*timing).cpuRatio)) }

// trend is how a column has changed on the whole.
type trend string

const (
	steady     trend = none
	slowedDown trend = "slower"
	spedUp     trend = "faster"
)

func (c *Comparison) trend(p *pairing) trend {
	shared := beyond(p.cpuRatio(), c.thresholds.Tested) && p.cpuRatio() > 1 == (p.shift.mean > 1)
	switch {
	case !beyond(p.shift.mean, c.thresholds.Tested), !shared && !beyond(p.shift.mean, c.loadFactor(columnDeviations)):
		return steady
	case p.shift.low > 1:
		return slowedDown
	case p.shift.high < 1:
		return spedUp
	}
	return steady
}
