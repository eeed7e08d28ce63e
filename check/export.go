package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/prefix"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/frontends/vass/unroll"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/stats"
)

// DefaultExportDepth is the depth of an exported unrolling if no bound is given.
const DefaultExportDepth = 10

// Export writes the problem that an engine would solve for a property, in one of [ExportFormats], with a header
// that [ReadExport] reads. "auto" is the prefix engine if the net has a prefix, and otherwise the state equation.
// For bmc and induction, Options.Bound is the depth, or else [DefaultExportDepth] is.
// It returns the warnings about the property's text. An [*UndecidedError] says why there is no such problem.
func Export(ctx context.Context, w io.Writer, formatName string, net *petri.Net, origin Origin, property Property, options Options) ([]*source.Diagnostic, error) {
	format, err := formatNamed(formatName)
	if err != nil {
		return nil, err
	}
	solving, err := newSolving(options)
	if err != nil {
		return nil, err
	}
	// What must be known beforehand, such as consistency, any engine may find out.
	ctx, s, err := openSession(options.monitored(ctx), net, Options{Dummies: options.Dummies, Threads: options.Threads, Memory: options.Memory, Prefix: options.Prefix})
	if err != nil {
		return nil, err
	}
	defer s.close()
	if property.isPaired() {
		return nil, fmt.Errorf("%s is a question about a parallel composition, and an export is about the model itself", property.Name)
	}
	t, err := s.prepare(ctx, property)
	if err != nil {
		return nil, err
	}
	if !property.IsSingle() {
		return nil, fmt.Errorf("%s takes many questions, and a file holds one", property.Name)
	}
	h := &header{Origin: origin, property: property.Name, language: property.language, text: property.storedText(), dummies: options.Dummies}
	h.declared = DeclarationsOf(net)
	if h.engine, err = s.engineToExport(ctx, options.Engine); err != nil {
		return nil, err
	}
	if _, err := chooseEngines(Options{Engine: h.engine}, solving); err != nil {
		return nil, err
	}
	if err := s.complete(ctx, t); err != nil {
		return nil, err
	}
	defer stats.Enter(ctx, stats.Encode).Leave()
	var lowered *lowering.Lowering
	bound := options.Bound
	if h.engine == bmcEngine || h.engine == inductionEngine {
		lowered, err = unrolling(ctx, net, h.engine, t.predicate, cmp.Or(bound, DefaultExportDepth), format, options.Memory)
		bound = unroll.Range(net, t.predicate)
	} else {
		lowered, err = s.lower(ctx, h.engine, t, solving.choices)
	}
	if err != nil {
		return nil, err
	}
	h.states, h.meaning, h.sought = lowered.States, lowered.Meaning, property.verdict(true) == Holds
	if err := s.requireForProof(ctx, property); err != nil {
		if _, undecided := errors.AsType[*UndecidedError](err); !undecided || ctx.Err() != nil {
			return nil, err
		}
		h.meaning.UnsatProvesUnreachable = false
	}
	return t.notes, h.write(ctx, w, format, net, lowered, solving.choices, cnf.Options{Bound: bound, Memory: options.Memory / 2})
}

// write encodes a lowering, completes the header, and writes both.
func (h *header) write(ctx context.Context, w io.Writer, format ExportFormat, net *petri.Net, lowered *lowering.Lowering,
	choices encodings.Choices, options cnf.Options,
) error {
	lowered.Formula.Add(logic.AtLeastOne, lowered.Goal)
	options.Choices, options.Weighted, options.Numbers = choices.Clauses, format.weighted, format.numbers
	encoder := cnf.NewEncoder(lowered.Formula, options)
	if err := encoder.Encode(ctx); err != nil {
		return &UndecidedError{err}
	}
	p := &encoder.Problem
	stats.NoteFormula(ctx, stats.FormulaSize{Variables: int(p.Vars) + len(p.Numbers), Clauses: p.Len(), Constraints: len(p.Weighted) + len(p.Linear)})
	h.describe(net, lowered, encoder, format, choices)
	return format.write(w, slices.Values(h.lines(format)), p)
}

func (s *session) engineToExport(ctx context.Context, name string) (string, error) {
	switch name {
	case prefixEngine, equationEngine, bmcEngine, inductionEngine:
		return name, nil
	case "", autoEngine:
		_, err := s.awaitPrefix(ctx)
		if _, unsafe := errors.AsType[*unfold.UnsafeError](err); unsafe || errors.Is(err, unfold.ErrInhibitor) || errors.Is(err, unfold.ErrCounters) {
			return equationEngine, nil
		}
		return prefixEngine, err
	}
	return "", fmt.Errorf("there is no problem of an engine %q to export; the choices are %s, %s, %s and %s",
		name, prefixEngine, equationEngine, bmcEngine, inductionEngine)
}

func (s *session) lower(ctx context.Context, engine string, t *task, choices encodings.Choices) (*lowering.Lowering, error) {
	p := t.predicate
	if engine == prefixEngine {
		unfolded, err := s.awaitPrefix(ctx)
		if err != nil {
			return nil, err
		}
		lowerer := prefix.NewLowerer(unfolded, choices, s.options.Memory/2)
		lower := lowerer.Lower
		if t.is(deadlockFreeness) {
			lower = lowerer.LowerDeadlock
		}
		lowered, err := lower(ctx, p, false)
		if err != nil {
			return nil, &UndecidedError{err}
		}
		return &lowered.Lowering, nil
	}
	initial, err := s.levelsFor(ctx, p)
	if err != nil {
		return nil, err
	}
	lowered, err := vass.NewLowerer(s.net).Lower(p, initial)
	if err != nil {
		return nil, &UndecidedError{err}
	}
	return lowered, nil
}

func unrolling(ctx context.Context, net *petri.Net, engine string, p *predicate.Predicate, depth int64, format ExportFormat, bytes int64,
) (*lowering.Lowering, error) {
	if !p.Plain() { // known at once, while a plan may take long
		return nil, &UndecidedError{fmt.Errorf("%s: %w", engine, predicate.ErrNotPlain)}
	}
	var lowered *lowering.Lowering
	plan, err := unroll.NewPlan(ctx, net, memory.NewMeter(bytes/2))
	if depth := int(min(depth, math.MaxInt32)); err == nil && engine == bmcEngine {
		lowered, err = plan.NewPath(logic.NewFormula(), unroll.Layers).Lower(ctx, p, depth)
	} else if err == nil {
		lowered, err = plan.LowerInduction(ctx, p, depth, format.numbers)
	}
	if err != nil {
		return nil, &UndecidedError{fmt.Errorf("%s: %w", engine, err)}
	}
	return lowered, nil
}

// describe adds what only the finished encoding knows.
func (h *header) describe(net *petri.Net, lowered *lowering.Lowering, encoder *cnf.Encoder, format ExportFormat, choices encodings.Choices) {
	h.meaning.UnsatProvesUnreachable = h.meaning.UnsatProvesUnreachable && (lowered.Goal == logic.False || !encoder.Restricted())
	var settings []string
	for _, key := range encodings.Table() {
		if key.Engine == "" || key.Engine == h.engine {
			settings = append(settings, key.Name+"="+key.Of(choices))
		}
	}
	h.encoding = strings.Join(settings, " ")
	number := func(v linear.Var) quantity {
		if format.numbers {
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
