package check

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"

	"github.com/reachsat/reachsat/check/internal/exportfile"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/vass/unroll"
	"github.com/reachsat/reachsat/internal/memory"
)

// exporter has the steps that the exports of all kinds of model share.
type exporter struct {
	exportfile.Header
	format  exportfile.Format
	solving *solving
	limits  cnf.Options // the bound and the memory
}

func newExporter(formatName string, origin Origin, property Property, options Options) (*exporter, error) {
	format, err := exportfile.FormatNamed(formatName)
	if err != nil {
		return nil, err
	}
	solving, err := newSolving(options)
	if err != nil {
		return nil, err
	}
	header := exportfile.Header{
		Path: origin.Path, Format: origin.Format, Digest: origin.Digest,
		Property: property.Name, Language: string(property.language), Sought: property.verdict(true) == Holds,
	}
	return &exporter{header, format, solving, cnf.Options{Bound: options.Bound, Memory: options.Memory / 2}}, nil
}

// checkEngine refuses an encoding that the engine has no use for.
func (x *exporter) checkEngine() error {
	_, err := chooseEngines(Options{Engine: x.Engine}, x.solving)
	return err
}

// unroll takes the bound for the depth, and then sets it to the range that the numbers need.
func (x *exporter) unroll(ctx context.Context, net *petri.Net, p *predicate.Predicate) (*lowering.Lowering, error) {
	if !p.Plain() { // known at once, while a plan may take long
		return nil, &UndecidedError{fmt.Errorf("%s: %w", x.Engine, predicate.ErrNotPlain)}
	}
	var lowered *lowering.Lowering
	depth := int(min(cmp.Or(x.limits.Bound, DefaultExportDepth), math.MaxInt32))
	plan, err := unroll.NewPlan(ctx, net, memory.NewMeter(x.limits.Memory))
	if err == nil && x.Engine == bmcEngine {
		lowered, err = plan.NewPath(logic.NewFormula(), unroll.Layers).Lower(ctx, p, depth)
	} else if err == nil {
		lowered, err = plan.LowerInduction(ctx, p, depth, x.format.Numbers)
	}
	if err != nil {
		return nil, &UndecidedError{fmt.Errorf("%s: %w", x.Engine, err)}
	}
	x.limits.Bound = unroll.Range(net, p)
	return lowered, nil
}

func (x *exporter) write(ctx context.Context, w io.Writer, net *petri.Net, lowered *lowering.Lowering) error {
	file, err := exportfile.Encode(ctx, x.Header, x.format, net, lowered, x.solving.choices, x.limits)
	if err != nil {
		return &UndecidedError{err}
	}
	return file.Write(w)
}
