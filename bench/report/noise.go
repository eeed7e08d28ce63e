package report

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/aclements/go-moremath/stats"
	"github.com/aclements/go-moremath/vec"
)

// Thresholds say how much a time must change to count. They apply along with any test, because repeats
// within a campaign do not show how the machine's speed drifts between two.
type Thresholds struct {
	// Tested is the least factor where a test backs it, and Untested that between two single runs.
	Tested, Untested float64
	// Absolute is the least difference on one instance.
	Absolute time.Duration
}

// DefaultThresholds suit a shared virtual machine, where runs of one command differ by a third.
func DefaultThresholds() Thresholds {
	return Thresholds{Tested: 1.25, Untested: 1.5, Absolute: 50 * time.Millisecond}
}

const (
	// alpha is the chance of a false alarm by each of the two tests, over all instances and columns.
	alpha = 0.05
	// priorWeight is how many degrees of freedom an instance borrows from the others.
	priorWeight = 4
)

// timing is an instance that a column solves in both campaigns.
type timing struct {
	instance string
	a, b     cell
	p        float64 // of the test, if there is one
}

func (t *timing) ratio() float64 { return t.b.seconds / t.a.seconds }

// cpuRatio is no number if CPU time was not measured.
func (t *timing) cpuRatio() float64 { return t.b.cpuSeconds / t.a.cpuSeconds }

// freedom is 0 without repeats.
func (t *timing) freedom() float64 { return float64(len(t.a.times) + len(t.b.times) - 2) }

// variance is that of the logarithms of the times, pooled over both campaigns.
func (t *timing) variance() float64 {
	squares := func(c cell) float64 { return stats.Variance(vec.Map(math.Log, c.times)) * float64(len(c.times)-1) }
	return (squares(t.a) + squares(t.b)) / t.freedom()
}

func beyond(ratio, factor float64) bool { return max(ratio, 1/ratio) >= factor }

// exceeded reports whether two medians of an instance are far enough apart.
func (th Thresholds) exceeded(t *timing, a, b float64) bool {
	factor := th.Tested
	if t.freedom() == 0 {
		factor = th.Untested
	}
	return beyond(b/a, factor) && math.Abs(b-a) >= th.Absolute.Seconds()
}

// test sets the p-values by a t-test on the logarithms of the times, and returns the largest that is significant.
//
// A rank test cannot reach significance with three repeats, and a plain t-test rarely does. So each variance is
// moderated by the median of all, after Smyth.
func test(all []*timing) (cutoff float64) {
	tested := slices.DeleteFunc(slices.Clone(all), func(t *timing) bool { return t.freedom() == 0 })
	if len(tested) == 0 {
		return 0
	}
	prior, available := median(each(tested, (*timing).variance)), vec.Sum(each(tested, (*timing).freedom))
	for _, t := range tested {
		borrowed := min(priorWeight, available-t.freedom())
		freedom := t.freedom() + borrowed
		variance := (t.freedom()*t.variance() + borrowed*prior) / freedom * (1/float64(len(t.a.times)) + 1/float64(len(t.b.times)))
		shift := math.Abs(math.Log(stats.GeoMean(t.b.times) / stats.GeoMean(t.a.times)))
		t.p = 2 * stats.TDist{V: freedom}.CDF(-shift/max(math.Sqrt(variance), 1e-9))
	}
	// Benjamini and Hochberg's correction for the number of tests.
	slices.SortFunc(tested, func(a, b *timing) int { return cmp.Compare(a.p, b.p) })
	for rank, t := range tested {
		if t.p <= alpha*float64(rank+1)/float64(len(tested)) {
			cutoff = t.p
		}
	}
	return cutoff
}

// scatter estimates the standard deviation of the logarithms of the ratios, from the third of them that lie closest
// together. So it stays small however many times have changed by one factor. It is 0 if there are too few to tell.
func scatter(all []*timing) float64 {
	const (
		fewest     = 12
		thirdWidth = 0.861 // of the middle third of a standard normal distribution
	)
	if len(all) < fewest {
		return 0
	}
	logs := vec.Map(math.Log, each(all, (*timing).ratio))
	slices.Sort(logs)
	width := math.Inf(1)
	for i, high := range logs[len(logs)/3:] {
		width = min(width, high-logs[i])
	}
	return width / thirdWidth
}

// shift is the geometric mean of some ratios, with a confidence interval that is unbounded for only one.
type shift struct{ mean, low, high float64 }

// newShift widens the interval so that those of several columns hold together.
func newShift(ratios []float64, columns int) shift {
	mean, low, high := stats.MeanCI(vec.Map(math.Log, ratios), 1-alpha/float64(columns))
	return shift{math.Exp(mean), math.Exp(low), math.Exp(high)}
}
