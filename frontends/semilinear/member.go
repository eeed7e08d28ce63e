package semilinear

import (
	"slices"

	"github.com/reachsat/reachsat/internal/arith"
)

const (
	glance    = 300     // steps of the greedy search for coefficients
	maxFailed = 1 << 20 // dead ends that the thorough one remembers: some 100 MB
)

// locate returns the coefficients with which a linear set has a vector, if it does.
func (a *algebra) locate(l Linear, v Vector) ([]int64, bool) {
	if v.times(l.Base) == 0 {
		return nil, false
	}
	k, rest := knapsack{a, l.Periods, make([]int64, len(l.Periods)), glance}, v.less(1, l.Base)
	if found := k.fill(0, rest); found || k.steps >= 0 || a.err != nil {
		return k.times, found
	}
	clear(k.times)
	return k.times, k.digits(0, 1, rest, map[deadEnd]bool{})
}

// spans reports whether a glance shows a vector to be a sum of periods.
func (a *algebra) spans(periods []Vector, v Vector) bool {
	var smaller []Vector
	for _, p := range periods {
		if len(p) > 0 && v.times(p) > 0 {
			if slices.Equal(p, v) {
				return true
			}
			smaller = append(smaller, p)
		}
	}
	a.spend(20 * len(periods))
	k := knapsack{a, smaller, make([]int64, len(smaller)), glance}
	return k.fill(0, v)
}

// knapsack looks for the coefficients of some periods.
type knapsack struct {
	*algebra
	periods []Vector
	times   []int64
	steps   int // negative once the search has given up
}

// fill writes a vector as a sum of the periods from the i-th on, depth first and from the largest coefficient down.
func (k *knapsack) fill(i int, v Vector) bool {
	if len(v) == 0 {
		clear(k.times[i:])
		return true
	}
	if k.steps--; k.steps < 0 || !k.spend(50+15*len(v)*(len(k.periods)-i)) || !divisible(v, k.periods[i:]) {
		return false
	}
	p := k.periods[i]
	least, most := choices(v, p, k.periods[i+1:])
	for n := most; n >= least && k.steps >= 0; n-- {
		if k.times[i] = n; k.fill(i+1, v.less(n, p)) {
			return true
		}
	}
	return false
}

type deadEnd struct {
	period int
	rest   string
}

// digits finds the coefficients one binary digit at a time, from the lowest: once each period has its digit,
// the rest must be even, and is halved. The rests at one digit differ by less than the sum of the periods,
// so the work grows only with the length of the counts.
func (k *knapsack) digits(i int, digit int64, v Vector, failed map[deadEnd]bool) bool {
	if len(v) == 0 {
		return true
	}
	stuck := func(e Entry) bool {
		return e.Count%2 == 1 && !slices.ContainsFunc(k.periods[i:], func(p Vector) bool { return p.At(e.Axis)%2 == 1 })
	}
	here := deadEnd{i, v.Key()}
	if !k.spend(300+10*len(v)*len(k.periods)) || slices.ContainsFunc(v, stuck) || failed[here] {
		return false
	}
	if i == len(k.periods) {
		half := slices.Clone(v)
		for j := range half {
			half[j].Count /= 2
		}
		return divisible(half, k.periods) && k.digits(0, 2*digit, half, failed)
	}
	if p := k.periods[i]; len(p) > 0 && v.times(p) > 0 && k.digits(i+1, digit, v.less(1, p), failed) {
		k.times[i] += digit
		return true
	}
	found := k.digits(i+1, digit, v, failed)
	if !found && len(failed) < maxFailed {
		failed[here] = true
	}
	return found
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
			divisor = arith.GCD(divisor, periods[i].At(e.Axis))
		}
		if divisor == 0 || e.Count%divisor != 0 {
			return false
		}
	}
	return true
}
