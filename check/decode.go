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
	return &Exported{file, format, header, problem}, nil
}

// Origin says which model the problem is about.
func (x *Exported) Origin() Origin { return x.header.Origin }

// Decode turns a solver's output for the problem into a result. It refuses a model of another origin, and an answer
// that does not satisfy the problem. A witness is replayed; "unsatisfiable" is taken on the solver's word.
// Of the options, only the limits and the prefix count.
func (x *Exported) Decode(ctx context.Context, net *petri.Net, origin Origin, output *source.File, options Options) (Result, error) {
	start, h := time.Now(), x.header
	if origin.Digest != h.Digest {
		return Result{}, fmt.Errorf("%s is not the model that %s was exported from, or has changed since", origin.Path, x.file.Name)
	}
	answer, err := x.format.readAnswer(output.Name, output.Text, x.problem)
	if err != nil {
		return Result{}, err
	}
	property, err := parseProperty(h.language, h.property, &source.File{Name: h.property, Text: h.text})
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
		witness, err := x.witness(ctx, net, property, answer, Options{Dummies: h.dummies, Threads: options.Threads, Memory: options.Memory, Prefix: options.Prefix})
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
	if failure, internal := errors.AsType[*InternalError](err); internal {
		// The file may have been edited, so this is not known to be a fault of ours.
		return Witness{}, x.file.Whole("a model of this problem is no witness: %v", failure.Cause)
	}
	return witness, err
}

// counts is a model in which numeric variable i is the count of the header's firing i.
type counts struct {
	firings []storedFiring
	answer  *cnf.Answer
}

func (c counts) Value(logic.Term) bool        { return false }
func (c counts) Number(v linear.Var) *big.Rat { return c.firings[v].count(c.answer) }

func (x *Exported) traces(ctx context.Context, net *petri.Net, answer *cnf.Answer, settled bool) ([]trace.Script, error) {
	h := x.header
	firings := make([]lowering.Firing, len(h.firings))
	for i, f := range h.firings {
		t, known := net.TransitionNamed(f.transition)
		if !known {
			return nil, x.file.Whole("its header names the transition %q, which the model does not have", f.transition)
		}
		firings[i] = lowering.Firing{State: f.state, Transition: t, Count: linear.Var(i)}
	}
	stored := lowering.Lowering{Meaning: h.meaning, States: h.states, Settled: settled, Firings: slices.Values(firings)}
	traces, err := stored.Decode(ctx, net, counts{h.firings, answer})
	if err != nil {
		return nil, &UndecidedError{err}
	}
	return traces, nil
}
