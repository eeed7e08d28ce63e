package balloons

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// gathered moves all equal steps to where the last of them is. That has the same effect, and is often a run too:
// the last balloon of a kind leaves after the last one came. If a count overflows, it returns the steps as they are.
func gathered(steps []vassb.Step) (all []vassb.Step) {
	type key struct {
		edge  int
		holds string
	}
	position := map[key]int{}
	var collect func(steps []vassb.Step, times petri.Tokens) bool
	collect = func(steps []vassb.Step, times petri.Tokens) (fits bool) {
		for _, step := range slices.Backward(steps) {
			if step.Block != nil {
				if rounds, fits := petri.MulAdd(times, petri.Tokens(step.Times), 0); !fits || !collect(step.Block, rounds) {
					return false
				}
				continue
			}
			k := key{step.Edge, step.Holds.Key()}
			if _, seen := position[k]; !seen {
				position[k], all = len(all), append(all, vassb.Step{Block: []vassb.Step{step}})
			}
			if all[position[k]].Times += int64(times); all[position[k]].Times > int64(petri.MaxTokens) {
				return false
			}
		}
		return true
	}
	if !collect(steps, 1) {
		return steps
	}
	slices.Reverse(all)
	for i, step := range all {
		if step.Times == 1 {
			all[i] = step.Block[0]
		}
	}
	return all
}

// lines returns how many it takes to show some steps.
func lines(steps []vassb.Step) int {
	n := len(steps)
	for _, step := range steps {
		n += lines(step.Block)
	}
	return n
}
