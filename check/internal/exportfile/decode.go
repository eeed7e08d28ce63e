package exportfile

import (
	"context"
	"math/big"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/shift"
)

// Read reads an export of this or an earlier version.
func Read(file *source.File) (*File, error) {
	format, known := formatOf(file.Text)
	if !known {
		return nil, file.Whole("%v", errNoHeader)
	}
	comments, problem, err := format.read(file.Name, file.Text)
	if err != nil {
		return nil, err
	}
	header, err := parseHeader(comments, format)
	if err != nil {
		return nil, file.Whole("%v", err)
	}
	return &File{Header: *header, Problem: problem, format: format, source: file}, nil
}

// ReadAnswer reads a solver's output for the problem. It refuses a model that does not satisfy that.
func (f *File) ReadAnswer(output *source.File) (*cnf.Answer, error) {
	answer, err := f.format.readAnswer(output.Name, output.Text, f.Problem)
	if err != nil || answer.Outcome != cnf.Satisfiable {
		return answer, err
	} else if err := f.Problem.Check(answer); err != nil {
		return nil, output.Whole("this answer does not satisfy %s: %v", f.source.Name, err)
	}
	return answer, nil
}

// Lowering returns as much of the exported lowering as decoding needs, and an answer as a model of it.
func (f *File) Lowering(net *petri.Net, answer *cnf.Answer) (*lowering.Lowering, lowering.Model, error) {
	model := &values{isRun: f.isRun(answer)}
	stored := &lowering.Lowering{Meaning: f.Meaning, States: f.states, Run: logic.NewGraph().NewVar()}
	for _, e := range f.starts {
		places, err := lookUp(f.source, "place", e.names, net.PlaceNamed)
		if err != nil {
			return nil, nil, err
		}
		stored.Starts = append(stored.Starts, lowering.Start{State: e.state, Place: places[0], Tokens: model.add(e.value(answer))})
	}
	var firings []lowering.Firing
	for _, e := range f.firings {
		body, err := lookUp(f.source, "transition", e.names, net.TransitionNamed)
		if err != nil {
			return nil, nil, err
		}
		firings = append(firings, lowering.Firing{State: e.state, Transition: body[0], Then: body[1:], Count: model.add(e.value(answer))})
	}
	stored.Firings = slices.Values(firings)
	return stored, model, nil
}

// DecodeVASSB turns an answer into a run of the VASS with balloons that was exported, which it does not replay.
func (f *File) DecodeVASSB(ctx context.Context, system *vassb.System, answer *cnf.Answer) (vassb.Trace, error) {
	if !f.isRun(answer) {
		return vassb.Trace{}, lowering.ErrStepCase
	}
	firings := make([]shift.Firing, len(f.firings))
	for i, e := range f.firings {
		firings[i] = shift.Firing{Names: e.names, Times: e.value(answer)}
	}
	return shift.Decode(ctx, system, firings, f.Meaning.SatProvesReachable)
}

func (f *File) isRun(answer *cnf.Answer) bool { return f.run == nil || f.run.value(answer).Sign() != 0 }

// values is a model of the variables that a header names, which are numbered as they are added.
type values struct {
	numbers []*big.Rat
	isRun   bool // the value of the one Boolean variable
}

func (v *values) Value(logic.Term) bool { return v.isRun }

func (v *values) Number(n linear.Var) *big.Rat { return v.numbers[n] }

func (v *values) add(value *big.Rat) linear.Var {
	v.numbers = append(v.numbers, value)
	return linear.Var(len(v.numbers) - 1)
}

func lookUp[Node any](export *source.File, kind string, names []string, find func(string) (Node, bool)) ([]Node, error) {
	nodes := make([]Node, len(names))
	for i, name := range names {
		var known bool
		if nodes[i], known = find(name); !known {
			return nil, export.Whole("its header names the %s %q, which the model does not have", kind, name)
		}
	}
	return nodes, nil
}
