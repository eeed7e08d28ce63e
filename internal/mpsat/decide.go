package mpsat

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/unfold"
)

// findings are the results of one run of the checks. Those that were not asked for are nil.
type findings struct {
	safeness, consistency, question *check.Result

	clash *clash // if consistency is violated
}

// decide settles the question, if there is one, side by side with safeness and consistency, without which
// MPSAT gives no verdict. A net that lacks both is always reported as unsafe, as only that is sure to be found.
func (c *call) decide(ctx context.Context, question []check.Property) (*check.Result, error) {
	f, err := c.runChecks(ctx, question)
	if err != nil {
		return nil, err
	}
	switch {
	case f.safeness != nil && f.safeness.Verdict == check.Violated:
		return nil, c.unsafe(f.safeness)
	case f.safeness != nil && f.safeness.Verdict == check.Unknown:
		return nil, undecided(f.safeness)
	case f.consistency != nil && f.consistency.Verdict == check.Unknown:
		return nil, undecided(f.consistency)
	case f.clash != nil && !c.tolerates(ctx, f):
		return nil, c.inconsistent(ctx, f.clash)
	case f.question != nil && f.question.Verdict == check.Unknown:
		return nil, undecided(f.question)
	}
	c.vetted = f.clash == nil
	return f.question, nil
}

func (c *call) runChecks(ctx context.Context, question []check.Property) (f findings, err error) {
	properties := question
	if !c.vetted {
		premises, err := check.Named("safeness", "consistency")
		if err != nil {
			return f, err
		}
		properties = slices.Concat(premises, question)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	options := c.options
	if c.mode.flag == unfoldFlag || c.mode.flag == compositionFlag {
		options.Dead = func(dead check.Dead) {
			for _, s := range dead.Signals {
				c.warn("signal %s is dead", c.net.Signals[s].Name)
			}
		}
	}
	err = check.Run(ctx, c.net, properties, options, func(r check.Result) {
		switch {
		case r.Property.IsStandard() && r.Property.Name == "safeness":
			f.safeness = &r
		case r.Property.IsStandard() && r.Property.Name == "consistency":
			if f.consistency = &r; r.Verdict == check.Violated {
				f.clash = newClash(c.net, r.Witnesses[0].Runs[0])
			}
		default:
			f.question = &r
		}
		if f.safeness != nil && (f.safeness.Verdict != check.Holds || f.clash != nil && f.clash.causal) {
			stop()
		}
	})
	if fault, ok := errors.AsType[*source.Diagnostic](err); ok {
		err = fmt.Errorf("failed to expand reachability expression:\n%s", located(fault))
	}
	return f, err
}

// tolerates reports whether there is an answer for an inconsistent STG. MPSAT compares an edge only with its causes,
// and leaves concurrent edges to a Reach text. Workcraft's compositions may have those in states that mean nothing.
func (c *call) tolerates(ctx context.Context, f findings) bool {
	answered := c.mode.flag == unfoldFlag || f.question != nil && f.question.Verdict != check.Unknown
	if f.clash.causal || !answered {
		return false
	}
	prefix, err := unfold.Build(ctx, c.net, unfold.Options{Threads: c.options.Threads, Memory: c.options.Memory / 2})
	return err == nil && prefix.LocallyConsistent()
}

func undecided(r *check.Result) error {
	return fmt.Errorf("no verdict on %s: %s", r.Property.Name, r.Reason)
}

func (c *call) unsafe(r *check.Result) error {
	steps, m := r.Witnesses[0].Runs[0].Steps.Flat(), c.net.InitialMarking()
	for i, t := range steps {
		c.net.Fire(m, t)
		out := c.net.Transitions[t].Out
		if j := slices.IndexFunc(out, func(a petri.Arc) bool { return m[a.Place] > 1 }); j >= 0 {
			return fmt.Errorf("the net is not safe, place %s; trace:\n%s", c.net.Places[out[j].Place].Name, c.spell(steps[:i+1]))
		}
	}
	return &check.InternalError{Cause: errors.New("a witness against safeness has no second token")}
}
