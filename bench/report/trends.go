package report

import (
	"math"

	"github.com/aclements/go-moremath/stats"
)

// How many standard deviations of the scatter a change must have that CPU time does not share.
const instanceDeviations, columnDeviations = 4, 2

// fromLoad reports whether other work on the machine can explain a change of wall time.
func (c *Comparison) fromLoad(ratio, cpuRatio, deviations float64) bool {
	shared := beyond(cpuRatio, c.thresholds.Tested) && cpuRatio > 1 == (ratio > 1)
	return !shared && !c.a.options.CPU && !beyond(ratio, math.Exp(deviations*c.scatter))
}

func (c *Comparison) significant(t *timing) bool { return t.freedom() == 0 || t.p <= c.cutoff }

func (c *Comparison) changed(t *timing) bool {
	return c.thresholds.exceeded(t) && c.significant(t) && !c.fromLoad(t.ratio(), t.cpuRatio(), instanceDeviations)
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
	switch {
	case !beyond(p.shift.mean, c.thresholds.Tested) || c.fromLoad(p.shift.mean, p.cpuRatio(), columnDeviations):
		return steady
	case p.shift.low > 1:
		return slowedDown
	case p.shift.high < 1:
		return spedUp
	}
	return steady
}
