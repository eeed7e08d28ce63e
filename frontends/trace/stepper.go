package trace

import "context"

// Stepper fires steps in parts, so that a caller can look at the states on the way.
type Stepper struct{ p *player }

// NewStepper starts where a run ends. It will change the run's Marking and Code, and nothing else.
func NewStepper(ctx context.Context, run *Run) Stepper {
	return Stepper{&player{Run: *run, ctx: ctx}}
}

// Advance fires more steps. Its errors are those of [Play].
func (s Stepper) Advance(steps Steps) error {
	_, err := s.p.play(steps)
	return err
}
