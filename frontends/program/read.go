package program

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/reachsat/reachsat/frontends/source"
)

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

// ReadClaims reads the results that have a trace from the output of 'check --json'.
func ReadClaims(file *source.File) (claims []Claim, err error) {
	for decoder := json.NewDecoder(strings.NewReader(file.Text)); ; {
		var result struct {
			Property string
			K        *int
			Traces   []struct {
				Steps, Loop []storedStep
				Endless     bool
			}
		}
		start := source.Offset(len(file.Text) - len(strings.TrimLeft(file.Text[decoder.InputOffset():], " \t\r\n")))
		if err := decoder.Decode(&result); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, file.At(start, "expected what 'check --json' prints for a program: %v", err)
		}
		for _, trace := range result.Traces {
			property, err := PropertyNamed(result.Property)
			if err != nil {
				return nil, file.At(start, "%v", err)
			} else if result.K == nil || *result.K < 0 {
				return nil, file.At(start, `this result needs a "k" of at least 0`)
			}
			claims = append(claims, Claim{property, *result.K, scheduleOf(trace.Steps, trace.Loop, trace.Endless)})
		}
	}
	if claims == nil {
		return nil, file.Whole("no result in it has a trace")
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
