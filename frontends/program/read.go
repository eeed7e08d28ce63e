package program

import "github.com/reachsat/reachsat/frontends/source"

// Claim says that a schedule violates a property.
type Claim struct {
	Property Property
	K        int
	Schedule Schedule
}

// storedStep is the part of a step in JSON that determines it. The rest is for people.
type storedStep struct {
	Thread, Turn int
	Choices      []Value
}

type storedResult struct {
	Property string
	K        *int
	Traces   []struct {
		Steps, Loop []storedStep
		Endless     bool
	}
}

// ReadClaims reads the results that have a trace from the output of 'check --json'.
func ReadClaims(file *source.File) (claims []Claim, err error) {
	err = source.Attempt(func() {
		for at, result := range source.Results[storedResult](file) {
			for _, trace := range result.Traces {
				property, err := PropertyNamed(result.Property)
				switch {
				case err != nil:
					file.AbortAt(at, "%v", err)
				case result.K == nil || *result.K < 0:
					file.AbortAt(at, `this result needs a "k" of at least 0`)
				case len(trace.Steps)+len(trace.Loop) > MaxSteps:
					file.AbortAt(at, "this trace has more than the limit of %d steps", MaxSteps)
				}
				claims = append(claims, Claim{property, *result.K, scheduleOf(trace.Steps, trace.Loop, trace.Endless)})
			}
		}
		if claims == nil {
			source.Abort(file.Whole("none of the results has a trace"))
		}
	})
	if err != nil {
		return nil, err
	}
	return claims, nil
}

func scheduleOf(stem, loop []storedStep, endless bool) Schedule {
	if !endless || len(loop) == 0 {
		return Schedule{Stem: turnsOf(stem), Loop: turnsOf(loop)}
	}
	// The last turn has the whole loop, unless that is not one turn, which a replay then finds.
	turns := turnsOf(append(stem, loop...))
	last := &turns[len(turns)-1]
	split := len(last.Moves) - len(loop)
	if split < 0 {
		return Schedule{Stem: turnsOf(stem), Loop: turnsOf(loop), Endless: last.Moves}
	}
	moves := last.Moves[split:]
	last.Moves = last.Moves[:split]
	return Schedule{Stem: turns, Endless: moves}
}

func turnsOf(steps []storedStep) (turns []Turn) {
	for i, s := range steps {
		if i == 0 || s.Thread != steps[i-1].Thread || s.Turn != steps[i-1].Turn {
			turns = append(turns, Turn{Thread: s.Thread})
		}
		turn := &turns[len(turns)-1]
		turn.Moves = append(turn.Moves, Move{Choices: s.Choices})
	}
	return turns
}
