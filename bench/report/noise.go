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

// freedom is 0 without repeats.
func (t *timing) freedom() float64 { return float64(len(t.a.times) + len(t.b.times) - 2) }

// variance is that of the logarithms of the times, pooled over both campaigns.
func (t *timing) variance() float64 {
	squares := func(c cell) float64 { return stats.Variance(vec.Map(math.Log, c.times)) * float64(len(c.times)-1) }
	return (squares(t.a) + squares(t.b)) / t.freedom()
}

func beyond(ratio, factor float64) bool { return max(ratio, 1/ratio) >= factor }

// exceeded reports whether the medians are far enough apart.
func (th Thresholds) exceeded(t *timing) bool {
	factor := th.Tested
	if t.freedom() == 0 {
		factor = th.Untested
	}
	return beyond(t.ratio(), factor) && math.Abs(t.b.seconds-t.a.seconds) >= th.Absolute.Seconds()
}

// test sets the p-values by a t-test on the logarithms of the times, and returns the largest that is significant.
//
// A rank test cannot reach significance with three repeats, and a plain t-test rarely does. So each variance is
// moderated by the median of all, after Smyth. Instances that are too short to exceed the absolute threshold are not tested.
func (th Thresholds) test(all []*timing) (cutoff float64) {
	tested := slices.DeleteFunc(slices.Clone(all), func(t *timing) bool {
		return t.freedom() == 0 || max(t.a.seconds, t.b.seconds) < th.Absolute.Seconds()
	})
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

// shift is the geometric mean of some ratios, with a confidence interval that is unbounded for only one.
type shift struct{ mean, low, high float64 }

// newShift widens the interval so that those of several columns hold together.
func newShift(ratios []float64, columns int) shift {
	mean, low, high := stats.MeanCI(vec.Map(math.Log, ratios), 1-alpha/float64(columns))
	return shift{math.Exp(mean), math.Exp(low), math.Exp(high)}
}

func (s shift) slower(factor float64) bool { return s.low > 1 && s.mean >= factor }
func (s shift) faster(factor float64) bool { return s.high < 1 && s.mean <= 1/factor }
