// Package exportfile writes and reads the files of "reachsat export": a problem for a solver, under a header that
// says what its variables mean. An answer is decoded from the file alone, so no later change to an encoding can strand
// a stored export. It knows no engine, runs no solver and opens no file.
package exportfile

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/stats"
)

// File is an export.
type File struct {
	Header
	Problem *cnf.Problem

	format Format
	source *source.File // if it was read
}

// Encode asserts the goal of a lowering, encodes it for a format, and completes the header.
// Of the options, only the bound and the memory count.
func Encode(ctx context.Context, h Header, format Format, net *petri.Net, lowered *lowering.Lowering, choices encodings.Choices, options cnf.Options) (*File, error) {
	lowered.Formula.Add(logic.AtLeastOne, lowered.Goal)
	options.Choices, options.Weighted, options.Numbers = choices.Clauses, format.Weighted, format.Numbers
	encoder := cnf.NewEncoder(lowered.Formula, options)
	if err := encoder.Encode(ctx); err != nil {
		return nil, err
	}
	p := &encoder.Problem
	stats.NoteFormula(ctx, stats.FormulaSize{Variables: int(p.Vars) + len(p.Numbers), Clauses: p.Len(), Constraints: len(p.Weighted) + len(p.Linear)})
	h.describe(net, lowered, encoder, format, choices)
	return &File{Header: h, Problem: p, format: format}, nil
}

// Write writes the header and the problem.
func (f *File) Write(w io.Writer) error {
	return f.format.Write(w, slices.Values(f.lines(f.format)), f.Problem)
}

// describe adds what only the finished encoding knows.
func (h *Header) describe(net *petri.Net, lowered *lowering.Lowering, encoder *cnf.Encoder, format Format, choices encodings.Choices) {
	h.Meaning.UnsatProvesUnreachable = h.Meaning.UnsatProvesUnreachable && (lowered.Goal == logic.False || !encoder.Restricted())
	var settings []string
	for _, key := range encodings.Table() {
		if key.Engine == "" || key.Engine == h.Engine {
			settings = append(settings, key.Name+"="+key.Of(choices))
		}
	}
	h.states, h.encoding = lowered.States, strings.Join(settings, " ")
	number := func(v linear.Var) quantity {
		if format.Numbers {
			return quantity{numeric: true, number: v}
		}
		return quantity{digits: encoder.DigitsOf(v)}
	}
	// A variable that the problem does not mention may as well be false.
	truth := func(variable logic.Term) (q quantity) {
		if l, mentioned := encoder.LitOf(variable); mentioned {
			q.digits = cnf.Digits{Lits: []cnf.Lit{l}, Weights: []int64{1}}
		}
		return q
	}
	if lowered.Run != logic.True {
		h.run = new(truth(lowered.Run))
	}
	for _, start := range lowered.Starts {
		h.starts = append(h.starts, entry{start.State, number(start.Tokens), []string{net.Places[start.Place].Name}})
	}
	for f := range lowered.Firings {
		var times quantity
		if f.Counted() {
			times = number(f.Count)
		} else if times = truth(f.Fired); times.digits.Lits == nil {
			continue
		}
		h.firings = append(h.firings, entry{f.State, times, append(trace.Trace{f.Transition}, f.Then...).Names(net)})
	}
}
