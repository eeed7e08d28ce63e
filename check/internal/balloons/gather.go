package balloons

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// gathered returns steps with the same effect, which are often a run too: equal steps come together, where the first
// of them was, but after all that bring their balloons.
func gathered(s *vassb.System, steps []vassb.Step) (ordered []vassb.Step) {
	type kind struct {
		state vassb.BalloonState
		holds string
	}
	all, bringers := totals(steps), map[kind][]int{}
	for i, total := range all {
		step := total.Block[0]
		if e := &s.Edges[step.Edge]; e.Action == vassb.Inflate || e.Action == vassb.Deflate {
			if e.Action == vassb.Deflate {
				step.Holds = step.Holds.Without(e.Source)
			}
			k := kind{e.After, step.Holds.Key()}
			bringers[k] = append(bringers[k], i)
		}
	}
	placed := make([]bool, len(all))
	var place func(i int)
	place = func(i int) {
		if placed[i] {
			return
		}
		placed[i] = true
		step := all[i].Block[0]
		if e := &s.Edges[step.Edge]; e.Action == vassb.Deflate || e.Action == vassb.Burst {
			for _, j := range bringers[kind{e.Before, step.Holds.Key()}] {
				place(j)
			}
		}
		if all[i].Times > 1 {
			step = all[i]
		}
		ordered = append(ordered, step)
	}
	for i := range all {
		place(i)
	}
	return ordered
}

// totals returns a repetition for each different step, or nil if a count overflows.
func totals(steps []vassb.Step) (all []vassb.Step) {
	type key struct {
		edge  int
		holds string
	}
	position := map[key]int{}
	var collect func(steps []vassb.Step, times petri.Tokens) bool
	collect = func(steps []vassb.Step, times petri.Tokens) (fits bool) {
		for _, step := range steps {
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
		return nil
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
