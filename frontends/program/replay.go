package program

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// MaxSteps is the length of the longest run that is replayed, which takes some 400 MB.
const MaxSteps = 1 << 21

// ErrTooLarge says that a schedule was neither confirmed nor found wrong.
var ErrTooLarge = errors.New("the run is too large to replay")

// Replay executes a schedule, and returns an error unless it violates the property within k + 1 turns a thread.
//
// A kind of thread is its stack, with the locals in scope, and its turns used. A frame with nothing left to
// do is not on the stack. A loop of turns must restore the shared variables and leave at least as many pending
// threads of each kind. An endless turn must restore them and the top frame, and never return from that frame.
func Replay(ctx context.Context, p *Program, k int, property Property, schedule Schedule) (*Run, error) {
	defer stats.Enter(ctx, stats.Decode).Leave()
	r := &replayer{ctx: ctx, machine: newMachine(p), pool: newPool(), k: k, shared: p.initial(), run: &Run{Program: p}}
	if err := source.Attempt(func() { r.replay(property, schedule) }); err != nil {
		return nil, err
	}
	return r.run, nil
}

// replayer aborts at the first fault.
type replayer struct {
	ctx context.Context
	*machine
	*pool
	k       int
	shared  []Value
	running *thread // until the next turn starts
	label   Label   // under which it will wait
	steps   []Step
	run     *Run
	round   *round // nil in the stem
}

func (r *replayer) replay(property Property, s Schedule) {
	switch loops, endless := len(s.Loop) > 0, len(s.Endless) > 0; {
	case loops && endless:
		reject("the schedule has both a loop of turns and an endless turn")
	case property == Assertions && (loops || endless):
		reject("an infinite run does not violate %v", property)
	case property != Assertions && !loops && !endless:
		reject("a run without a loop does not violate %v", property)
	}
	for _, start := range r.run.Program.Init {
		r.add(start)
	}
	r.turns(s.Stem)
	stem := len(r.steps)
	switch {
	case property == Assertions && r.run.Failed == nil:
		reject("the run does not end in a failure")
	case len(s.Loop) > 0:
		r.loopOfTurns(s.Loop, property == FairTermination)
	case len(s.Endless) > 0:
		r.endlessTurn(s.Endless, property == FairTermination)
	}
	r.run.Stem, r.run.Loop, r.run.Fair = r.steps[:stem:stem], r.steps[stem:], property == FairTermination
}

func reject(format string, args ...any) { source.Abort(fmt.Errorf(format, args...)) }

// rejectStep blames the step that is about to be taken.
func (r *replayer) rejectStep(format string, args ...any) {
	reject("step %d: %s", len(r.steps)+1, fmt.Sprintf(format, args...))
}

func (r *replayer) spend(work pace.Work) {
	if err := pace.Spend(r.ctx, work); err != nil {
		source.Abort(err)
	}
}

func (r *replayer) add(start Start) int {
	r.run.Threads = append(r.run.Threads, start)
	return r.spawn(start)
}

// repeat runs a body so many times, or until a round of it takes no step.
func (r *replayer) repeat(times int64, body func()) {
	for before := -1; times > 0 && before < len(r.steps); times-- {
		before = len(r.steps)
		body()
	}
}

func (r *replayer) turns(turns []Turn) {
	for _, turn := range turns {
		if turn.Repeat != nil {
			r.repeat(turn.Repeat.Times, func() { r.turns(turn.Repeat.Body) })
			continue
		}
		r.endTurn()
		t, err := r.take(turn)
		if err != nil {
			r.rejectStep("%v", err)
		} else if t.turns-1 > r.k {
			r.rejectStep("%s has had all the turns that k = %d allows", r.run.Name(t.number), r.k)
		}
		if r.running, r.label = t, turn.Leave; r.round != nil {
			r.round.served[t.kind] = true
			r.round.judgeAt(r.shared)
		}
		r.moves(turn.Moves)
	}
}

func (r *replayer) endTurn() {
	t := r.running
	if t == nil {
		return
	}
	if last := len(r.steps) - 1; last < 0 || r.steps[last].Thread != t.number || r.steps[last].Turn != t.turns {
		r.rejectStep("a turn of %s has no step", r.run.Name(t.number))
	}
	if r.running = nil; t.top != nil {
		r.leave(t, queue{label: r.label})
	}
}

func (r *replayer) moves(moves []Move) {
	for _, move := range moves {
		if move.Repeat != nil {
			r.repeat(move.Repeat.Times, func() { r.moves(move.Repeat.Body) })
		} else {
			r.move(r.running, move.Choices)
		}
	}
}

func (r *replayer) move(t *thread, choices []Value) {
	switch r.spend(pace.Microsecond / 2); {
	case len(r.steps) == MaxSteps:
		reject("%w: it has more than %d steps", ErrTooLarge, MaxSteps)
	case r.run.Failed != nil:
		r.rejectStep("the run has ended with the failure on line %d", r.run.Failed.Position.Line)
	case t.top == nil:
		r.rejectStep("%s has finished", r.run.Name(t.number))
	case store{r.shared, t.top.locals}.blocks(t.top.at):
		r.rejectStep("%s is blocked on line %d", r.run.Name(t.number), t.top.at.Position.Line)
	}
	step, left := Step{Thread: t.number, Turn: t.turns, Statement: t.top.at, Choices: slices.Clip(choices)}, choices
	a := r.step(r.shared, &t.top.frame, func(allowed Type) (choice Value) {
		if len(left) == 0 || !allowed.Has(left[0]) {
			r.rejectStep("line %d needs a choice from %d to %d", step.Statement.Position.Line, allowed.Min, allowed.Max)
		}
		choice, left = left[0], left[1:]
		return choice
	})
	if len(left) > 0 {
		r.rejectStep("it has more choices than %s makes", r.run.Name(t.number))
	}
	for _, start := range a.spawned {
		step.Spawned = append(step.Spawned, r.add(start))
	}
	if a.failed != nil {
		r.run.Failed, r.run.Failure = a.failed, a.cause.Error()
	} else {
		t.top = t.top.after(a.callee)
	}
	step.Changes, step.Holds, step.Finishes = a.changes, a.holds, t.top == nil
	if r.steps = append(r.steps, step); r.round != nil {
		r.stepInRound(t)
	}
}

// after returns what becomes of a stack whose top frame has taken a step, which may have been a call.
func (s *stack) after(callee Start) *stack {
	depth := s.depth + 1
	if s.id = 0; s.at == nil {
		s, depth = s.below, s.depth
	}
	if callee.Procedure == nil || len(callee.Procedure.Body) == 0 {
		return s
	}
	return &stack{frame: callee.frame(), below: s, depth: depth}
}
