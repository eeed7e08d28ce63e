package lasso

import (
	"context"
	"math"
	"slices"

	"github.com/reachsat/reachsat/check/internal/simplex"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// terrain is a strongly connected graph whose slopes change some counters. It looks for weights of the counters
// such that no cycle raises the weighted total. The weights are made of multiples, none negative, of some directions.
//
// A linear program in floating point proposes them. It has a column for each direction, and a row only for each
// cycle that has spoilt an earlier proposal. What is returned has been confirmed in integers.
type terrain struct {
	nodes      int
	slopes     []slope
	counters   int
	directions []petri.Sum
}

type slope struct {
	from, to int32
	effect   []petri.Arc
}

// survey gives weights to the counters and heights to the nodes, such that no slope raises the total
// by more than it climbs. Node 0 has the height 0.
type survey struct {
	weights, heights []petri.Tokens
	rises            []petri.Tokens // by slope
}

// Proposals are rounded to so many units, and slopes get a discount that hides the errors.
const (
	resolution = 1 << 30
	discount   = 1 << 6
)

// weigh returns a survey under which some changes of the counters lower the total, or nil if it finds none.
func (t *terrain) weigh(ctx context.Context, changes []float64) (*survey, error) {
	program := simplex.New(slices.Repeat([]float64{1}, len(t.directions)))
	limit := func(changes []float64, bound float64) {
		var row []simplex.Entry
		for i, direction := range t.directions {
			var value float64
			for _, a := range direction {
				value += float64(a.Weight) * changes[a.Place]
			}
			if value != 0 {
				row = append(row, simplex.Entry{Index: int32(i), Value: value})
			}
		}
		program.Bound(program.AddRow(row), math.Inf(-1), bound)
	}
	limit(changes, -1)
	for {
		if status, err := program.Solve(ctx); status != simplex.Optimal || err != nil {
			return nil, err
		}
		proposal := t.proposal(program)
		s, rising, err := t.climb(ctx, rounded(proposal, resolution), discount)
		if s != nil {
			s, _, err = t.climb(ctx, rounded(proposal, denominator(proposal)), 0)
			return s, err
		} else if rising == nil {
			return nil, err
		}
		for _, cycle := range rising {
			limit(t.changes(cycle), 0)
		}
		if err := pace.Spend(ctx, pace.Work(len(rising)*(500+10*len(t.directions)+t.counters))); err != nil {
			return nil, err
		}
	}
}

// proposal returns the weights of a solution, with 1 as the greatest in size.
func (t *terrain) proposal(program *simplex.Program) []float64 {
	weights := make([]float64, t.counters)
	for i, multiple := range program.Solution() {
		for _, a := range t.directions[i] {
			weights[a.Place] += multiple * float64(a.Weight)
		}
	}
	greatest := max(slices.Max(weights), -slices.Min(weights), math.SmallestNonzeroFloat64)
	for i := range weights {
		weights[i] /= greatest
	}
	return weights
}

func rounded(values []float64, factor float64) []petri.Tokens {
	numbers := make([]petri.Tokens, len(values))
	for i, value := range values {
		numbers[i] = petri.Tokens(math.Round(value * factor))
	}
	return numbers
}

// denominator guesses a factor that makes some values whole, by continued fractions.
func denominator(values []float64) float64 {
	factor := 1.0
	for _, value := range values {
		value = math.Abs(value) * factor
		before, now := 0.0, 1.0
		for rest := value; math.Abs(value*now-math.Round(value*now)) > 1e-9*factor*now; {
			rest = 1 / (rest - math.Floor(rest))
			before, now = now, math.Floor(rest)*now+before
		}
		if factor *= now; !(factor < resolution) {
			return resolution
		}
	}
	return factor
}

func (t *terrain) changes(slopes []int32) []float64 {
	changes := make([]float64, t.counters)
	for _, i := range slopes {
		for _, a := range t.slopes[i].effect {
			changes[a.Place] += float64(a.Weight)
		}
	}
	return changes
}

// climb finds the least heights under some weights (Bellman and Ford), or else cycles that raise the total.
// It returns neither if the numbers grow too large.
func (t *terrain) climb(ctx context.Context, weights []petri.Tokens, discount petri.Tokens) (_ *survey, rising [][]int32, _ error) {
	const unseen = math.MinInt64
	s := &survey{weights, slices.Repeat([]petri.Tokens{unseen}, t.nodes), make([]petri.Tokens, len(t.slopes))}
	for i, slope := range t.slopes {
		var fits bool
		if s.rises[i], fits = petri.Sum(slope.effect).Plus(weights, -discount); !fits {
			return nil, nil, nil
		}
	}
	arrivals := slices.Repeat([]int32{-1}, t.nodes)
	s.heights[0] = 0
	for work, level := 15*len(t.slopes), false; !level; work = 0 {
		if err := pace.Spend(ctx, pace.Work(work+4*len(t.slopes)+10*t.nodes)); err != nil {
			return nil, nil, err
		}
		level = true
		for i, slope := range t.slopes {
			if height := s.heights[slope.from] + s.rises[i]; s.heights[slope.from] != unseen && height > s.heights[slope.to] {
				if s.heights[slope.to], arrivals[slope.to], level = height, int32(i), false; max(height, -height) > petri.MaxTokens {
					return nil, nil, nil
				}
			}
		}
		if rising = t.cyclesAmong(arrivals); rising != nil {
			return nil, rising, nil
		}
	}
	return s, nil, nil
}

// cyclesAmong returns the cycles that some slopes form, given the one that leads to each node, or -1.
func (t *terrain) cyclesAmong(arrivals []int32) (cycles [][]int32) {
	seenFrom := make([]int32, t.nodes)
	for start := range int32(t.nodes) {
		n := start
		for ; arrivals[n] >= 0 && seenFrom[n] == 0; n = t.slopes[arrivals[n]].from {
			seenFrom[n] = start + 1
		}
		if seenFrom[n] == start+1 {
			cycle := []int32{arrivals[n]}
			for at := t.slopes[arrivals[n]].from; at != n; at = t.slopes[arrivals[at]].from {
				cycle = append(cycle, arrivals[at])
			}
			cycles = append(cycles, cycle)
		}
	}
	return cycles
}
