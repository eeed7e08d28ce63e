package check

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/reachsat/reachsat/check/internal/exportfile"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/prefix"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/internal/stats"
)

// Origin identifies the file of a model.
type Origin struct {
	Path   string
	Format string // "" if the extension says it
	Digest string // of its text
}

// ExportFormat is a file format for solvers.
type ExportFormat struct {
	Name string // which is also its extension
}

// ExportFormats lists the formats, each of which holds more than the one before it.
func ExportFormats() (formats []ExportFormat) {
	for _, f := range exportfile.Formats() {
		formats = append(formats, ExportFormat{f.Name})
	}
	return formats
}

// DefaultExportDepth is the depth of an exported unrolling if no bound is given.
const DefaultExportDepth = 10

// Export writes the problem that an engine would solve for a property, in one of [ExportFormats], with a header
// that [ReadExport] reads. "auto" is the prefix engine if the net has a prefix, and otherwise the state equation.
// For bmc and induction, Options.Bound is the depth, or else [DefaultExportDepth] is.
// It returns the warnings about the property's text. An [*UndecidedError] says why there is no such problem.
func Export(ctx context.Context, w io.Writer, formatName string, net *petri.Net, origin Origin, property Property, options Options) ([]*source.Diagnostic, error) {
	x, err := newExporter(formatName, origin, property, options)
	if err != nil {
		return nil, err
	}
	ctx, s, err := openSession(options.monitored(ctx), net, options.forPremises(options.Dummies))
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
	if !property.isSingle() {
		return nil, fmt.Errorf("%s takes many questions, and a file holds one", property.Name)
	}
	declared := declarationsOf(net)
	x.Text, x.Dummies, x.Mutexes, x.Exceptions = property.storedText(), options.Dummies, declared.Mutexes, declared.Exceptions
	if x.Engine, err = s.engineToExport(ctx, options.Engine); err != nil {
		return nil, err
	}
	if err := x.checkEngine(); err != nil {
		return nil, err
	}
	if err := s.complete(ctx, t); err != nil {
		return nil, err
	}
	defer stats.Enter(ctx, stats.Encode).Leave()
	var lowered *lowering.Lowering
	if x.Engine == bmcEngine || x.Engine == inductionEngine {
		lowered, err = x.unroll(ctx, net, t.predicate)
	} else {
		lowered, err = s.lower(ctx, x.Engine, t, x.solving.choices)
	}
	if err != nil {
		return nil, err
	}
	x.Meaning = lowered.Meaning
	if err := s.requireForProof(ctx, property); err != nil {
		if !isUndecided(err) || ctx.Err() != nil {
			return nil, err
		}
		x.Meaning.UnsatProvesUnreachable = false
	}
	return t.notes, x.write(ctx, w, net, lowered)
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
