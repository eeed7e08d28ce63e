package check

import (
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// Trace is a run as plain names: those of transitions in a net, of edges in a VASS with balloons,
// and in a program the thread, the line and the statement, as in "left#1 8: a := false".
type Trace struct {
	Steps []string
	Loop  []string // repeats for ever after the steps; empty unless the run is infinite
}

// maxTraceNames takes 256 MiB. A few repetitions in a witness can stand for more than any memory holds.
const maxTraceNames = 1 << 24

// ErrTraceTooLong says that a witness is too long to be written out. Its fields have it with its repetitions.
var ErrTraceTooLong = errors.New("the trace is too long to write out")

// Traces returns those of the first witness, or none if there is no witness.
func (r Result) Traces() ([]Trace, error) {
	if len(r.Witnesses) == 0 {
		return nil, nil
	}
	return r.Witnesses[0].Traces()
}

// Traces returns a trace for each state that the property speaks of. The only error is [ErrTraceTooLong].
func (w Witness) Traces() ([]Trace, error) {
	if run := w.Program; run != nil {
		return []Trace{{statementNames(run, run.Stem), statementNames(run, run.Loop)}}, nil
	} else if run := w.Balloons; run != nil {
		steps, stemErr := appendEdgeNames(nil, run.System, run.Stem)
		loop, loopErr := appendEdgeNames(nil, run.System, run.Loop)
		if stemErr != nil || loopErr != nil {
			return nil, ErrTraceTooLong
		}
		return []Trace{{steps, loop}}, nil
	}
	traces := make([]Trace, len(w.Runs))
	for i, run := range w.Runs {
		if run.Steps.Len() > maxTraceNames {
			return nil, ErrTraceTooLong
		}
		traces[i].Steps = run.Steps.Names(run.Net)
	}
	return traces, nil
}

func statementNames(run *program.Run, steps []program.Step) (names []string) {
	for _, step := range steps {
		line, text := run.Source(step.Thread, step.Statement)
		names = append(names, fmt.Sprintf("%s %d: %s", run.Name(step.Thread), line, text))
	}
	return names
}

func appendEdgeNames(names []string, s *vassb.System, events []vassb.Event) ([]string, error) {
	for _, e := range events {
		if e.Block == nil {
			names = append(names, s.Edges[e.Edge].Name)
			continue
		}
		round, err := appendEdgeNames(nil, s, e.Block)
		if err != nil || len(round) > 0 && e.Times > int64((maxTraceNames-len(names))/len(round)) {
			return nil, ErrTraceTooLong
		}
		for i := int64(0); i < e.Times && len(round) > 0; i++ {
			names = append(names, round...)
		}
	}
	return names, nil
}
