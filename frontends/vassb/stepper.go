package vassb

import "context"

// Stepper takes a run in parts, so that a caller can look at the configurations on the way.
type Stepper struct{ m *machine }

// NewStepper starts in the system's initial configuration.
func NewStepper(ctx context.Context, s *System) Stepper { return Stepper{newMachine(ctx, s)} }

// Advance takes more steps.
func (s Stepper) Advance(steps []Step) error {
	_, err := s.m.play(steps)
	return err
}

// Configuration returns the one that the steps so far lead to.
func (s Stepper) Configuration() Configuration { return s.m.configuration() }

// Steps returns the steps that some events record.
func Steps(events []Event) []Step {
	var steps []Step
	for _, e := range events {
		steps = append(steps, Step{Edge: e.Edge, Holds: e.Holds, Block: Steps(e.Block), Times: e.Times})
	}
	return steps
}
