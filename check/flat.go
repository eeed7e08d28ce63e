package check

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/flatten"
	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// detouring is the terms of a job that flattens a question. The engines that take it as it is come first.
func detouring() pace.Terms { return pace.Terms{Share: deriving().Share, Delay: 2 * longHeadStart} }

// mayFlatten reports whether a query is worth putting to the engines that know only the tokens of one marking.
func (s *session) mayFlatten(query engine.Query) bool {
	p := query.Predicate
	onTokens := func(e EngineInfo) bool {
		return !slices.Contains([]string{prefixEngine, equationEngine, explicitEngine, simulationEngine}, e.Name)
	}
	// Where an inconsistent edge can fire, the flat net is right only up to the first.
	levelled := query.Inconsistency || !p.ReadsSignals() || s.levels.Load() != nil
	return p.Root != logic.False && !p.Plain() && levelled && slices.ContainsFunc(s.engines, onTokens)
}

var errNoUse = errors.New("the witness in the flat net is not of the kind that is wanted")

// askFlat is a [portfolio.Detour].
func (s *session) askFlat(ctx context.Context, query engine.Query) (answer *engine.Answer, name string, err error) {
	if query.Initial == nil && query.Inconsistency {
		answer, name, err = s.guessLevels(ctx, query.Predicate)
	} else {
		answer, name, err = s.reachUnrivalled(ctx, query.Predicate, query.Initial)
	}
	if internal, ok := errors.AsType[*InternalError](err); ok {
		return nil, "", &portfolio.Fault{Cause: internal.Cause}
	} else if err != nil || len(answer.Witnesses) == 0 {
		return answer, name, err
	}
	unsettled := func(script trace.Script) bool {
		run, err := trace.Play(ctx, s.net, nil, script)
		return err != nil || !run.Settled
	}
	if query.Shortest || query.Witnesses > 1 || query.Predicate.Settled && slices.ContainsFunc(answer.Witnesses[0], unsettled) {
		return nil, "", errNoUse
	}
	return answer, name, nil
}

// reachUnrivalled first tries to do without what dummies can enable after a step, which may be too much to spell out.
func (s *session) reachUnrivalled(ctx context.Context, p *predicate.Predicate, levels petri.Code) (*engine.Answer, string, error) {
	if conflict, simpler, err := flatten.Unrivalled(s.net, p); err == nil && conflict != nil {
		refuted := func(answer *engine.Answer, err error) bool { return err == nil && len(answer.Witnesses) == 0 }
		answer, name, err := s.reachFlat(ctx, conflict, levels)
		if refuted(answer, err) && simpler.Root != logic.False {
			answer, name, err = s.reachFlat(ctx, simpler, levels)
		}
		if refuted(answer, err) || isInternal(err) {
			return answer, name, err
		}
	}
	return s.reachFlat(ctx, p, levels)
}

func (s *session) reachFlat(ctx context.Context, p *predicate.Predicate, levels petri.Code) (*engine.Answer, string, error) {
	flat, err := flatten.New(ctx, s.net, p, levels)
	if err != nil {
		return nil, "", err
	}
	// Several questions may be flat at once, each with a prefix and solvers of its own.
	inner := *s.workshop
	inner.options.Memory, inner.options.Shortest, inner.options.Witnesses, inner.options.Certify = (s.options.Memory+3)/4, false, 1, false
	finding, err := inner.Reach(ctx, flat.Net, flat.Predicate, 0)
	answer := &engine.Answer{Initial: levels, Solver: finding.Solver}
	if finding.Run != nil {
		answer.Witnesses = []engine.Witness{flat.Lift(finding.Run.Steps)}
	}
	return answer, finding.Engine, err
}

// longestGuess limits the runs that are written out to tell levels.
const longestGuess = 1 << 22

// guessLevels decides consistency without knowing the initial levels. It takes a signal that no run has shown to start
// low. If no edge is then inconsistent, the guess was right. Otherwise the witness tells another level, or shows an
// inconsistency that no choice of levels would avoid.
func (s *session) guessLevels(ctx context.Context, p *predicate.Predicate) (*engine.Answer, string, error) {
	inference := petri.NewCodeInference(s.net)
	if err := flatten.Sample(ctx, s.net, inference); err != nil {
		return nil, "", err
	}
	for {
		seen := inference.Code(false)
		answer, name, err := s.reachFlat(ctx, p, inference.Code(true))
		if err != nil || len(answer.Witnesses) == 0 {
			return answer, name, err
		} else if answer.Witnesses[0].Steps() > longestGuess {
			return nil, "", errNoUse
		}
		own := petri.NewCodeInference(s.net)
		flatten.Follow(s.net, answer.Witnesses[0][0].Steps.Flat(), own, inference)
		if own.Contradicted() {
			answer.Initial = own.Code(false)
			for signal, level := range inference.Code(false) {
				answer.Initial[signal] = cmp.Or(answer.Initial[signal], level)
			}
			return answer, name, nil
		} else if slices.Equal(seen, inference.Code(false)) {
			// Which of two runs is at fault depends on the shortest one, and that takes another engine.
			return nil, "", errNoUse
		}
	}
}
