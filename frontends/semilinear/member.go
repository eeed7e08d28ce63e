package semilinear

import (
	"math"
	"slices"
)

// Limits on the steps of a search for coefficients.
const (
	unlimited = math.MaxInt
	glance    = 200     // in a simplification, which may overlook a member
	maxFailed = 1 << 18 // dead ends that are remembered
)

// locate returns the coefficients with which a linear set has a vector, if so many steps find them.
func (a *algebra) locate(l Linear, v Vector, steps int) ([]int64, bool) {
	if v.times(l.Base) == 0 {
		return nil, false
	}
	k := knapsack{algebra: a, periods: l.Periods, times: make([]int64, len(l.Periods)), steps: steps}
	return k.times, k.fill(0, v.less(1, l.Base))
}

// spans reports whether a glance shows a vector to be a sum of periods.
func (a *algebra) spans(periods []Vector, v Vector) bool {
	if len(v) == 0 || slices.ContainsFunc(periods, func(p Vector) bool { return slices.Equal(p, v) }) {
		return true
	}
	_, found := a.locate(Linear{Periods: periods}, v, glance)
	return found
}

// knapsack searches depth first for the coefficient of each period in turn, from the largest down.
type knapsack struct {
	*algebra
	periods []Vector
	times   []int64
	steps   int
	failed  map[deadEnd]bool
}

type deadEnd struct {
	period int
	rest   string
}

// fill writes a vector as a sum of the periods from the i-th on.
func (k *knapsack) fill(i int, v Vector) bool {
	if len(v) == 0 {
		clear(k.times[i:])
		return true
	}
	if k.steps--; k.steps < 0 || !k.spend(100+10*len(v)*(len(k.periods)-i)) || !divisible(v, k.periods[i:]) {
		return false
	}
	p := k.periods[i]
	least, most := choices(v, p, k.periods[i+1:])
	var here deadEnd
	if least < most {
		if here = (deadEnd{i, v.Key()}); k.failed[here] {
			return false
		}
	}
	for n := most; n >= least && k.steps >= 0 && k.err == nil; n-- {
		if k.times[i] = n; k.fill(i+1, v.less(n, p)) {
			return true
		}
	}
	if least < most && len(k.failed) < maxFailed {
		if k.failed == nil {
			k.failed = map[deadEnd]bool{}
		}
		k.failed[here] = true
	}
	return false
}

// choices bounds the coefficient of p: on each axis it must supply what the later periods cannot.
func choices(v, p Vector, later []Vector) (least, most int64) {
	if len(p) == 0 {
		return 0, 0
	}
	most = v.times(p)
	for _, e := range p {
		missing := v.At(e.Axis)
		for _, q := range later {
			if count := q.At(e.Axis); count > 0 && missing > 0 {
				missing -= count * v.times(q)
			}
		}
		least = max(least, (missing+e.Count-1)/e.Count)
	}
	return least, most
}

// divisible reports whether each count is a multiple of the greatest common divisor of the periods on its axis.
func divisible(v Vector, periods []Vector) bool {
	for _, e := range v {
		var divisor int64
		for i := 0; i < len(periods) && divisor != 1; i++ {
			for rest := periods[i].At(e.Axis); rest != 0; {
				divisor, rest = rest, divisor%rest
			}
		}
		if divisor == 0 || e.Count%divisor != 0 {
			return false
		}
	}
	return true
}
