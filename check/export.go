package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/prefix"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/frontends/vass"
)

// Export writes the problem that an engine would solve for a property, in one of [ExportFormats], with a header
// that [ReadExport] reads. "auto" is the prefix engine if the net has a prefix, and otherwise the state equation.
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
	ctx, s, err := openSession(ctx, net, Options{Dummies: options.Dummies, Threads: options.Threads, Memory: options.Memory, Prefix: options.Prefix})
	if err != nil {
		return nil, err
	}
	defer s.close()
	t, err := s.prepare(ctx, property)
	if err != nil {
		return nil, err
	}
	if !property.IsSingle() {
		return nil, fmt.Errorf("%s takes many questions, and a file holds one", property.Name)
	}
	h := &header{Origin: origin, property: property.Name, language: property.language, text: property.storedText(), dummies: options.Dummies}
	if h.engine, err = s.engineToExport(ctx, options.Engine); err != nil {
		return nil, err
	}
	if _, err := chooseEngines(Options{Engine: h.engine}, solving); err != nil {
		return nil, err
	}
	if err := s.complete(ctx, t); err != nil {
		return nil, err
	}
	lowered, err := s.lower(ctx, h.engine, t.predicate, solving.choices)
	if err != nil {
		return nil, err
	}
	h.states, h.meaning = lowered.States, lowered.Meaning
	if err := s.requireForProof(ctx, property); err != nil {
		if _, undecided := errors.AsType[*UndecidedError](err); !undecided || ctx.Err() != nil {
			return nil, err
		}
		h.meaning.UnsatProvesUnreachable = false
	}

	lowered.Formula.Add(logic.AtLeastOne, lowered.Goal)
	encoder := cnf.NewEncoder(lowered.Formula, cnf.Options{
		Choices: solving.choices, Weighted: format.weighted, Numbers: format.numbers, Bound: options.Bound, Memory: options.Memory / 2,
	})
	if err := encoder.Encode(ctx); err != nil {
		return nil, &UndecidedError{err}
	}
	h.describe(net, lowered, encoder, format, solving.choices)
	return t.notes, format.write(w, slices.Values(h.lines(format)), &encoder.Problem)
}

func (s *session) engineToExport(ctx context.Context, name string) (string, error) {
	switch name {
	case prefixEngine, equationEngine:
		return name, nil
	case "", autoEngine:
		_, err := s.awaitPrefix(ctx)
		if _, unsafe := errors.AsType[*unfold.UnsafeError](err); unsafe || errors.Is(err, unfold.ErrInhibitor) || errors.Is(err, unfold.ErrCounters) {
			return equationEngine, nil
		}
		return prefixEngine, err
	}
	return "", fmt.Errorf("there is no problem of an engine %q to export; the choices are %s and %s", name, prefixEngine, equationEngine)
}

func (s *session) lower(ctx context.Context, engine string, p *predicate.Predicate, choices encodings.Choices) (*lowering.Lowering, error) {
	if engine == prefixEngine {
		unfolded, err := s.awaitPrefix(ctx)
		if err != nil {
			return nil, err
		}
		lowered, err := prefix.NewLowerer(unfolded, choices, s.options.Memory/2).Lower(ctx, p, false)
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
	once := []int64{1}
	for f := range lowered.Firings {
		stored := storedFiring{state: f.State, transition: net.Transitions[f.Transition].Name}
		switch {
		case !f.Counted():
			l, mentioned := encoder.LitOf(f.Fired)
			if !mentioned {
				continue
			}
			stored.digits = cnf.Digits{Lits: []cnf.Lit{l}, Weights: once}
		case format.numbers:
			stored.numeric, stored.number = true, f.Count
		default:
			stored.digits = encoder.DigitsOf(f.Count)
		}
		h.firings = append(h.firings, stored)
	}
}
