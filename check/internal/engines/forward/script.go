package forward

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/bitset"
	"github.com/reachsat/reachsat/internal/pace"
)

// scribe turns the path to a node into a real run. It goes backwards, and gives each pump just the rounds that
// the rest of the run needs.
type scribe struct {
	*search
	need    petri.Marking // the least tokens from which the rest fires; only places with omega are kept up
	endless placeSet      // the places that an earlier loop must be shown to pump
	steps   trace.Steps   // in reverse
	fits    bool
}

// script returns a run that ends with the true counts of a node, and at least some demands on its places with omega.
// Those that are to be endless get loops that [trace.Pumped] accepts.
func (s *search) script(n *node, demands petri.Marking, endless ...petri.Place) (trace.Script, error) {
	w := scribe{search: s, need: demands, endless: bitset.New[petri.Place](len(demands)), fits: true}
	for _, p := range endless {
		w.endless.Add(p)
	}
	net := s.library.game.Net
	for ; w.fits; n = s.nodes[n.parent] {
		if len(n.pumps) > 0 {
			w.unpump(n)
		}
		if n.step != petri.NoTransition {
			w.unfire(n.step, s.nodes[n.parent].stratum.omegas)
		}
		if n.depth == 0 {
			break
		}
	}
	if !w.fits {
		return trace.Script{}, petri.ErrOverflow
	}
	slices.Reverse(w.steps)
	script := trace.Script{Steps: w.steps}
	if net.OpenStart {
		script.Start = net.InitialMarking()
		for p, info := range net.Places {
			if info.Extra > 0 {
				script.Start[p] = max(info.Initial, w.need[p])
			}
		}
	}
	return script, nil
}

func (w *scribe) mulAdd(a, b, c petri.Tokens) petri.Tokens {
	total, fits := petri.MulAdd(a, b, c)
	w.fits = w.fits && fits
	return total
}

func (w *scribe) unfire(t petri.Transition, omegas placeSet) {
	g := w.library.game
	for _, a := range g.Effect(t) {
		if omegas.Has(a.Place) {
			w.need[a.Place] = max(w.mulAdd(-1, a.Weight, w.need[a.Place]), 0)
		}
	}
	for _, a := range g.Net.Transitions[t].Pre {
		w.need[a.Place] = max(w.need[a.Place], a.Weight)
	}
	w.steps = append(w.steps, trace.Step{Transition: t})
	w.work += 60
}

// unpump writes the loops of a node. Each place is filled by the first pump that gave it omega.
func (w *scribe) unpump(n *node) {
	before := w.beforePumps(n)
	filler := map[petri.Place]int{}
	for i, p := range slices.Backward(n.pumps) {
		for _, a := range p.effect {
			if before[a.Place] != omega {
				filler[a.Place] = i
			}
		}
	}
	for i, p := range slices.Backward(n.pumps) {
		var rounds petri.Tokens
		var pumps bool
		for _, a := range p.effect {
			if first, filled := filler[a.Place]; filled && first == i {
				rounds = max(rounds, (w.need[a.Place]-before[a.Place]+a.Weight-1)/a.Weight)
				pumps = pumps || w.endless.Has(a.Place)
			}
		}
		if pumps {
			rounds = max(rounds, 1)
		}
		if w.work += pace.Work(100 * len(p.effect)); rounds > 0 {
			w.repeat(p, rounds, pumps)
		}
	}
}

// beforePumps returns the omega-marking that a node had before its pumps, until the cursor moves.
func (w *scribe) beforePumps(n *node) petri.Marking {
	if n.depth == 0 {
		return start(w.library.game.Net)
	}
	parent := w.nodes[n.parent]
	if w.moveTo(parent.stratum.omegas, parent.finite); n.step != petri.NoTransition {
		w.fits = w.fire(w.library.game, n.step) == nil && w.fits
	}
	return w.tokens
}

func (w *scribe) repeat(p *pump, rounds petri.Tokens, pumps bool) {
	for _, a := range p.effect {
		w.need[a.Place] = max(w.mulAdd(-rounds, a.Weight, w.need[a.Place]), 0)
		if pumps && a.Weight < 0 {
			w.endless.Add(a.Place)
		}
	}
	// The hurdle is highest before the last round where the body drains, and elsewhere before the first.
	for _, a := range p.hurdle {
		drained := max(-petri.Weight(p.effect, a.Place), 0)
		w.need[a.Place] = max(w.need[a.Place], w.mulAdd(rounds-1, drained, a.Weight))
	}
	body := p.body.Steps()
	if rounds > 1 || pumps {
		body = trace.Steps{{Loop: &trace.Loop{Times: int64(rounds), Body: body, Pump: pumps}}}
	}
	slices.Reverse(body)
	w.steps = append(w.steps, body...)
}
