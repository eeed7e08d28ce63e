package program

// Stepper takes the steps of a run again, so that a caller can look at the states on the way.
type Stepper struct {
	Shared []Value // the values of Program.Shared

	machine *machine
	run     *Run
	stacks  map[int]*stack // of the threads that have taken a step
}

// NewStepper starts before the first step of a run.
func NewStepper(run *Run) *Stepper {
	return &Stepper{Shared: run.Program.initial(), machine: newMachine(run.Program), run: run, stacks: map[int]*stack{}}
}

func (s *Stepper) top(thread int) *stack {
	if top, started := s.stacks[thread]; started {
		return top
	}
	return &stack{frame: s.run.Threads[thread-1].frame()}
}

// Advance takes a step, which must be the run's next. A thread stays at a step that fails.
func (s *Stepper) Advance(step Step) {
	top, choices := s.top(step.Thread), step.Choices
	a := s.machine.step(s.Shared, &top.frame, func(Type) (choice Value) {
		choice, choices = choices[0], choices[1:]
		return choice
	})
	if a.failed != nil {
		top.at = step.Statement
	} else {
		top = top.after(a.callee)
	}
	s.stacks[step.Thread] = top
}

// Thread returns a thread's next statement, which is nil for an empty body, and the values of the locals in scope there.
func (s *Stepper) Thread(thread int) (at *Statement, locals []Change, finished bool) {
	top := s.top(thread)
	if top == nil || top.at == nil {
		return nil, nil, top == nil
	}
	for _, v := range top.at.Scope {
		locals = append(locals, Change{v, top.locals[v.Index]})
	}
	return top.at, locals, false
}
