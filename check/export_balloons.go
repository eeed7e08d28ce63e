package check

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/shift"
	"github.com/reachsat/reachsat/internal/stats"
)

// ExportVASSB is like [Export] for the targets of a VASS with balloons, by way of the net of [shift.ToNet].
// "auto" is the state equation, with the constraints of [shift.Translation.Equation].
func ExportVASSB(ctx context.Context, w io.Writer, formatName string, system *vassb.System, origin Origin, options Options) error {
	x, err := newExporter(formatName, origin, derivedProperty(vassb.Reachability), options)
	if err != nil {
		return err
	}
	switch x.Engine = options.Engine; x.Engine {
	case "", autoEngine:
		x.Engine = equationEngine
	case equationEngine, bmcEngine, inductionEngine:
	default:
		return fmt.Errorf("there is no problem of an engine %q to export for a VASS with balloons; the choices are %s, %s and %s",
			x.Engine, equationEngine, bmcEngine, inductionEngine)
	}
	if err := x.checkEngine(); err != nil {
		return err
	}
	ctx = options.monitored(ctx)
	defer stats.Enter(ctx, stats.Encode).Leave()
	t, err := shift.ToNet(ctx, system)
	if err != nil {
		return &UndecidedError{err}
	}
	var lowered *lowering.Lowering
	if x.Engine == equationEngine {
		lowered, err = t.Equation(ctx, true)
	} else {
		lowered, err = x.unroll(ctx, t.Net, t.Target)
	}
	if err != nil {
		return err
	}
	x.Meaning = lowered.Meaning
	x.Meaning.UnsatProvesUnreachable = x.Meaning.UnsatProvesUnreachable && t.Meaning.UnsatProvesUnreachable
	return x.write(ctx, w, t.Net, lowered)
}

// DecodeVASSB is like [Exported.Decode] for a file that [ExportVASSB] wrote.
func (x *Exported) DecodeVASSB(ctx context.Context, system *vassb.System, origin Origin, output *source.File) (Result, error) {
	if !x.isOfBalloons() {
		return Result{}, fmt.Errorf("%s was exported from a net, and %s is a VASS with balloons", x.file.Name, origin.Path)
	}
	return x.decode(origin, output, derivedProperty(vassb.Reachability), func(answer *cnf.Answer) (Witness, error) {
		decoded, err := x.stored.DecodeVASSB(ctx, system, answer)
		if err != nil {
			return Witness{}, &UndecidedError{err}
		}
		run, err := vassb.Replay(ctx, system, vassb.Reachability, decoded)
		return Witness{Balloons: run}, x.blame(replayed(ctx, err))
	})
}

// replayed classifies the error of a replay: unless a limit has stopped that, the witness is wrong.
func replayed(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, semilinear.ErrOverflow) || ctx.Err() != nil:
		return &UndecidedError{fmt.Errorf("a violation was found, but not confirmed: %w", err)}
	}
	return &InternalError{fmt.Errorf("a witness does not replay: %w", err)}
}
