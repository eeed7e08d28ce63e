package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vass/unroll"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/shift"
	"github.com/reachsat/reachsat/internal/stats"
)

// ExportVASSB is like [Export] for the targets of a VASS with balloons, by way of the net of [shift.ToNet].
// "auto" is the state equation, with the constraints of [shift.Translation.Equation].
func ExportVASSB(ctx context.Context, w io.Writer, formatName string, system *vassb.System, origin Origin, options Options) error {
	format, err := formatNamed(formatName)
	if err != nil {
		return err
	}
	solving, err := newSolving(options)
	if err != nil {
		return err
	}
	h := &header{Origin: origin, property: vassb.Reachability.String(), language: balloonTarget, engine: options.Engine, states: 1}
	switch h.engine {
	case "", autoEngine:
		h.engine = equationEngine
	case equationEngine, bmcEngine, inductionEngine:
	default:
		return fmt.Errorf("there is no problem of an engine %q to export for a VASS with balloons; the choices are %s, %s and %s",
			h.engine, equationEngine, bmcEngine, inductionEngine)
	}
	if _, err := chooseEngines(Options{Engine: h.engine}, solving); err != nil {
		return err
	}
	ctx = options.monitored(ctx)
	defer stats.Enter(ctx, stats.Encode).Leave()
	t, err := shift.ToNet(ctx, system)
	if err != nil {
		return &UndecidedError{err}
	}
	var lowered *lowering.Lowering
	bound := options.Bound
	if h.engine == equationEngine {
		lowered, err = t.Equation(ctx, true)
	} else {
		lowered, err = unrolling(ctx, t.Net, h.engine, t.Target, cmp.Or(bound, DefaultExportDepth), format, options.Memory)
		bound = unroll.Range(t.Net, t.Target)
	}
	if err != nil {
		return err
	}
	h.meaning = lowered.Meaning
	h.meaning.UnsatProvesUnreachable = h.meaning.UnsatProvesUnreachable && t.Meaning.UnsatProvesUnreachable
	return h.write(ctx, w, format, t.Net, lowered, solving.choices, cnf.Options{Bound: bound, Memory: options.Memory / 2})
}

// DecodeVASSB is like [Exported.Decode] for a file that [ExportVASSB] wrote.
func (x *Exported) DecodeVASSB(ctx context.Context, system *vassb.System, origin Origin, output *source.File) (Result, error) {
	h := x.header
	if h.language != balloonTarget {
		return Result{}, fmt.Errorf("%s was exported from a net, and %s is a VASS with balloons", x.file.Name, origin.Path)
	}
	return x.decode(origin, output, derivedProperty(vassb.Reachability), func(answer *cnf.Answer) (Witness, error) {
		if h.run != nil && h.run.value(answer).Sign() == 0 {
			return Witness{}, &UndecidedError{lowering.ErrStepCase}
		}
		firings := make([]shift.Firing, len(h.firings))
		for i, e := range h.firings {
			firings[i] = shift.Firing{Names: e.names, Times: e.value(answer)}
		}
		decoded, err := shift.Decode(ctx, system, firings, h.meaning.SatProvesReachable)
		if err != nil {
			return Witness{}, &UndecidedError{err}
		}
		run, err := vassb.Replay(ctx, system, vassb.Reachability, decoded)
		if failure, wrong := errors.AsType[*InternalError](replayed(ctx, err)); wrong {
			// The file may have been edited, so this is not known to be a fault of ours.
			return Witness{}, x.file.Whole("a model of this problem is no witness: %v", failure.Cause)
		}
		return Witness{Balloons: run}, replayed(ctx, err)
	})
}
