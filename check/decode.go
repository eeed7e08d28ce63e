package check

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Exported is a file that [Export] wrote.
type Exported struct {
	file    *source.File
	format  ExportFormat
	header  *header
	problem *cnf.Problem
	built   Property // see [Exported.About]
}

// ReadExport reads a file that [Export] wrote, in this or an earlier version.
func ReadExport(file *source.File) (*Exported, error) {
	format, known := formatOf(file.Text)
	if !known {
		return nil, file.Whole("it has no header of 'reachsat export'")
	}
	comments, problem, err := format.read(file.Name, file.Text)
	if err != nil {
		return nil, err
	}
	header, err := parseHeader(comments, format)
	if err != nil {
		return nil, file.Whole("%v", err)
	}
	return &Exported{file: file, format: format, header: header, problem: problem}, nil
}

// Origin says which model the problem is about.
func (x *Exported) Origin() Origin { return x.header.Origin }

// About supplies the property from [Never] that was exported. A file holds only the name of such a one.
func (x *Exported) About(p Property) *Exported {
	with := *x
	with.built = p
	return &with
}

func (x *Exported) property() (Property, error) {
	h := x.header
	if h.language != goPredicate {
		return parseProperty(h.language, h.property, &source.File{Name: h.property, Text: h.text})
	} else if x.built.situation == nil || x.built.Name != h.property {
		return Property{}, x.file.Whole("its property %q was built in Go, and must be given to Exported.About", h.property)
	}
	return x.built, nil
}

// Decode turns a solver's output for the problem into a result. It refuses a model of another origin, and an answer
// that does not satisfy the problem. A witness is replayed; "unsatisfiable" is taken on the solver's word.
// Of the options, only the limits and the prefix count.
func (x *Exported) Decode(ctx context.Context, net *petri.Net, origin Origin, output *source.File, options Options) (Result, error) {
	h := x.header
	if h.language == balloonTarget {
		return Result{}, fmt.Errorf("%s was exported from a VASS with balloons, and %s is a net", x.file.Name, origin.Path)
	}
	property, err := x.property()
	if err != nil {
		return Result{}, err
	} else if !property.IsSingle() {
		return Result{}, x.file.Whole("its header names %s, which cannot be exported", property.Name)
	}
	return x.decode(origin, output, property, func(answer *cnf.Answer) (Witness, error) {
		if property.situation != nil { // its net has the declarations already
			return x.witness(ctx, net, property, answer, Options{Threads: options.Threads, Memory: options.Memory, Prefix: options.Prefix})
		}
		declared, err := h.declared.Apply(net)
		if err != nil {
			return Witness{}, x.file.Whole("its header does not fit the model: %v", err)
		}
		return x.witness(ctx, declared, property, answer, Options{Dummies: h.dummies, Threads: options.Threads, Memory: options.Memory, Prefix: options.Prefix})
	})
}

func (x *Exported) decode(origin Origin, output *source.File, property Property, confirm func(*cnf.Answer) (Witness, error)) (Result, error) {
	start, h := time.Now(), x.header
	if origin.Digest != h.Digest {
		return Result{}, fmt.Errorf("%s is not the model that %s was exported from, or has changed since", origin.Path, x.file.Name)
	}
	answer, err := x.format.readAnswer(output.Name, output.Text, x.problem)
	if err != nil {
		return Result{}, err
	}
	result := Result{Property: property, Engine: h.engine}
	switch {
	case answer.Outcome == cnf.Unknown:
		result.Reason = "the solver gave up"
	case answer.Outcome == cnf.Unsatisfiable && h.meaning.UnsatProvesUnreachable:
		result.Verdict, result.Unchecked = property.verdict(false), true
	case answer.Outcome == cnf.Unsatisfiable:
		result.Reason = "the problem is unsatisfiable, but leaves some runs out"
	default:
		if err := x.problem.Check(answer); err != nil {
			return Result{}, output.Whole("this answer does not satisfy %s: %v", x.file.Name, err)
		}
		witness, err := confirm(answer)
		if undecided, ok := errors.AsType[*UndecidedError](err); ok {
			result.Reason = undecided.Error()
		} else if err != nil {
			return Result{}, err
		} else {
			result.Verdict, result.Reachable, result.Witnesses = property.verdict(true), true, []Witness{witness}
		}
	}
	result.Elapsed = time.Since(start)
	return result, nil
}

func (x *Exported) witness(ctx context.Context, net *petri.Net, property Property, answer *cnf.Answer, options Options) (Witness, error) {
	ctx, s, err := openSession(ctx, net, options)
	if err != nil {
		return Witness{}, err
	}
	defer s.close()
	t, err := s.prepare(ctx, property)
	if err == nil {
		err = s.complete(ctx, t)
	}
	if err != nil {
		return Witness{}, err
	}
	p := t.predicate
	initial, err := s.levelsFor(ctx, p)
	if err != nil {
		return Witness{}, err
	}
	traces, err := x.traces(ctx, net, answer, p.Settled)
	if err != nil {
		return Witness{}, err
	}
	witness, err := s.confirm(ctx, t, traces, initial)
	if failure, internal := errors.AsType[*InternalError](err); internal && net.Assignments && !x.header.meaning.SatProvesReachable {
		// With assignments, where some firings end depends on their order.
		return Witness{}, &UndecidedError{errors.New("the run that was found for the solution does not end in the situation")}
	} else if internal {
		// The file may have been edited, so this is not known to be a fault of ours.
		return Witness{}, x.file.Whole("a model of this problem is no witness: %v", failure.Cause)
	}
	return witness, err
}

// values is a model of the variables that a header names, which are numbered as they are added.
type values struct {
	numbers []*big.Rat
	isRun   bool // the value of the one Boolean variable
}

func (v *values) Value(logic.Term) bool        { return v.isRun }
func (v *values) Number(n linear.Var) *big.Rat { return v.numbers[n] }

func (v *values) add(value *big.Rat) linear.Var {
	v.numbers = append(v.numbers, value)
	return linear.Var(len(v.numbers) - 1)
}

func (x *Exported) traces(ctx context.Context, net *petri.Net, answer *cnf.Answer, settled bool) ([]trace.Script, error) {
	h := x.header
	model := &values{isRun: h.run == nil || h.run.value(answer).Sign() != 0}
	stored := lowering.Lowering{Meaning: h.meaning, States: h.states, Settled: settled, Run: logic.NewGraph().NewVar()}
	for _, e := range h.starts {
		places, err := lookUp(x.file, "place", e.names, net.PlaceNamed)
		if err != nil {
			return nil, err
		}
		stored.Starts = append(stored.Starts, lowering.Start{State: e.state, Place: places[0], Tokens: model.add(e.value(answer))})
	}
	var firings []lowering.Firing
	for _, e := range h.firings {
		body, err := lookUp(x.file, "transition", e.names, net.TransitionNamed)
		if err != nil {
			return nil, err
		}
		firings = append(firings, lowering.Firing{State: e.state, Transition: body[0], Then: body[1:], Count: model.add(e.value(answer))})
	}
	stored.Firings = slices.Values(firings)
	traces, err := stored.Decode(ctx, net, model)
	if err != nil {
		return nil, &UndecidedError{err}
	}
	return traces, nil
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
