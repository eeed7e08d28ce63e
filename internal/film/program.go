package film

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/internal/render"
)

// Move is what a frame of a program has besides its shared variables.
type Move struct {
	Thread  int      `json:"thread,omitempty"` // that takes the step; 0 for the start and for a leap
	Turn    int      `json:"turn,omitempty"`
	Line    int      `json:"line,omitempty"`
	Fails   bool     `json:"fails,omitempty"`
	Threads []Thread `json:"threads,omitempty"` // those that it may have moved
}

// Thread is where a thread stands after a frame.
type Thread struct {
	Number int    `json:"number"`
	Name   string `json:"name"`
	Line   int    `json:"line,omitempty"` // of its next step; 0 once it has finished
	Locals string `json:"locals,omitempty"`
}

func ofProgram(ctx context.Context, run *program.Run, detail Detail) ([]*Film, error) {
	shots, loop := editor[program.Step]{
		Detail: detail, open: func(program.Step) ([]program.Step, int64) { return nil, 0 },
	}.abridgeLasso(run.Stem, run.Loop)
	c := programCamera{camera: newCamera(), run: run, stepper: program.NewStepper(run), born: len(run.Program.Init)}
	for i, v := range run.Program.Shared {
		c.track(Track{Group: Shared, Name: v.Name, Index: i})
	}
	// After a leap, the film knows the threads that it shows elsewhere, and not all that were spawned.
	var cast []int
	for thread := range c.born {
		cast = append(cast, thread+1)
	}
	c.observe(Move{}, cast)
	for _, s := range shots {
		if !s.leap {
			cast = append(append(cast, s.steps[0].Thread), s.steps[0].Spawned...)
		}
	}
	slices.Sort(cast)
	cast = slices.Compact(cast)
	for _, s := range shots {
		for _, step := range s.steps {
			if ctx.Err() != nil {
				return nil, context.Cause(ctx)
			}
			c.stepper.Advance(step)
			c.born += len(step.Spawned)
		}
		frame, step := c.next(s.cut), s.steps[0]
		if s.leap {
			c.observe(Move{}, cast)
			continue
		}
		move := Move{Thread: step.Thread, Turn: step.Turn}
		move.Line, frame.Label = run.Source(step.Thread, step.Statement)
		frame.Effect = render.Effect(run, step)
		c.observe(move, append([]int{step.Thread}, step.Spawned...))
	}
	if c.Loop = loop; run.Failed != nil {
		c.last().Move.Fails, c.last().Move.Line, c.last().Effect = true, run.Failed.Position.Line, run.Failure
	}
	return []*Film{&c.Film}, nil
}

type programCamera struct {
	*camera
	run     *program.Run
	stepper *program.Stepper
	born    int // threads so far, which are numbered as they are spawned
}

func (c *programCamera) observe(move Move, threads []int) {
	for i, value := range c.stepper.Shared {
		c.set(i, value)
	}
	for _, number := range threads {
		if number <= c.born {
			move.Threads = append(move.Threads, c.thread(number))
		}
	}
	c.last().Move = &move
}

func (c *programCamera) thread(number int) Thread {
	thread := Thread{Number: number, Name: c.run.Name(number)}
	if at, locals, finished := c.stepper.Thread(number); !finished {
		thread.Line, _ = c.run.Source(number, at)
		spelled := make([]string, len(locals))
		for i, local := range locals {
			spelled[i] = fmt.Sprintf("%s=%d", local.Variable.Name, local.Value)
		}
		thread.Locals = strings.Join(spelled, " ")
	}
	return thread
}
