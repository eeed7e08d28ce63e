package check

import (
	"context"
	"fmt"
	"io"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/dimacs"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/prefix"
	"github.com/reachsat/reachsat/frontends/source"
)

// ExportDIMACS writes the clauses that the prefix engine would solve for a property. They are
// satisfiable exactly if it is violated. It returns the warnings about the property's text.
// An [*UndecidedError] says that the net has no such clauses, or that a limit was reached.
func ExportDIMACS(ctx context.Context, w io.Writer, net *petri.Net, property Property, options Options) ([]*source.Diagnostic, error) {
	options.Engine = "prefix"
	s, err := openSession(ctx, net, options)
	if err != nil {
		return nil, err
	}
	defer s.close()
	t, err := s.prepare(ctx, property)
	if err != nil {
		return nil, err
	}
	p, err := s.awaitPrefix(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.complete(ctx, t); err != nil {
		return nil, err
	}
	lowered, err := prefix.NewLowerer(p, options.Memory/2).Lower(ctx, t.expansion.Predicate, false)
	if err != nil {
		return nil, &UndecidedError{err}
	}
	lowered.Formula.Add(logic.AtLeastOne, lowered.Goal)
	encoder := cnf.NewEncoder(lowered.Formula, cnf.Options{})
	if err := encoder.Encode(ctx); err != nil {
		return nil, &UndecidedError{err}
	}
	comments := func(yield func(string) bool) {
		for _, line := range []string{
			fmt.Sprintf("reachsat prefix encoding of property %q", property.Name),
			"satisfiable: violated (reachable); unsatisfiable: holds (unreachable)",
			"for each state, the true events below are a trace when fired in this order",
		} {
			if !yield(line) {
				return
			}
		}
		for f := range lowered.Firings {
			if l, mentioned := encoder.LitOf(f.Fired); mentioned && !yield(fmt.Sprintf("var %d state %d %q", l.Var(), f.State+1, net.Transitions[f.Transition].Name)) {
				return
			}
		}
	}
	return t.expansion.Notes, dimacs.Write(w, comments, &encoder.Problem)
}
