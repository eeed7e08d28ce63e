// Package replay fires the traces of a file on a model of any kind, by the model's own semantics.
// It touches no file, and may search an STG briefly for its initial levels.
package replay

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/tracefile"
)

// levelsTime limits the search for initial levels, which a replay only displays.
const levelsTime = time.Second

// Outcome is what could be replayed of a file, and why no more could.
type Outcome struct {
	Runs    []check.Witness
	Failure error
	Stopped bool // the failure says nothing about the trace
}

// File replays a list of steps, or results in JSON. The error is for a text that is neither.
func File(ctx context.Context, m *load.Model, text *source.File, options check.Options) (r Outcome, err error) {
	switch m.Kind() {
	case load.Net:
		err = r.net(ctx, m.Net, text, options)
	case load.Balloons:
		err = r.balloons(ctx, m.Balloons, text)
	case load.Program:
		err = r.program(ctx, m.Program, text)
	}
	return r, err
}

func (r *Outcome) net(ctx context.Context, net *petri.Net, text *source.File, options check.Options) error {
	scripts, err := trace.Read(text, net)
	if err != nil {
		return err
	}
	brief, cancel := context.WithTimeout(ctx, levelsTime)
	defer cancel()
	initial, err := check.InitialCode(brief, net, options)
	if _, undecided := errors.AsType[*check.UndecidedError](err); err != nil && !undecided {
		return err
	}
	var runs []*trace.Run
	for i := 0; i < len(scripts) && r.Failure == nil; i++ {
		var run *trace.Run
		run, r.Failure = trace.Play(ctx, net, initial, scripts[i])
		runs = append(runs, run)
	}
	_, blocked := errors.AsType[*trace.BlockedError](r.Failure)
	r.Runs, r.Stopped = []check.Witness{{Runs: runs}}, r.Failure != nil && !blocked
	return nil
}

func (r *Outcome) balloons(ctx context.Context, s *vassb.System, text *source.File) error {
	claims, err := tracefile.Read(text, s)
	for _, claim := range claims {
		var w check.Witness
		if claim.Property == nil {
			w.Balloons, r.Failure = vassb.Play(ctx, s, claim.Stem)
		} else {
			w.Why = []string{fmt.Sprintf("%v: violated", *claim.Property)}
			w.Balloons, r.Failure = vassb.Replay(ctx, s, *claim.Property, claim.Trace)
		}
		if r.Failure != nil {
			break
		}
		r.Runs = append(r.Runs, w)
	}
	return err
}

func (r *Outcome) program(ctx context.Context, p *program.Program, text *source.File) error {
	claims, err := program.ReadClaims(text)
	for _, claim := range claims {
		run, failure := program.Replay(ctx, p, claim.K, claim.Property, claim.Schedule)
		if failure != nil {
			r.Failure = fmt.Errorf("%v: %w", claim.Property, failure)
			break
		}
		r.Runs = append(r.Runs, check.Witness{Program: run, Why: []string{fmt.Sprintf("%v: violated (k = %d)", claim.Property, claim.K)}})
	}
	return err
}
