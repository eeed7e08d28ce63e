package program

import (
	"maps"
	"slices"

	"github.com/reachsat/reachsat/internal/pace"
)

// round is what the first round of a loop has to show.
type round struct {
	stem    int // its length
	shared  []Value
	counts  map[kind]int
	served  map[kind]bool
	judged  map[string][]Value // the shared states in which readiness is judged
	endless bool
	floor   int // the depth below which an endless turn must not return
}

func (o *round) judgeAt(shared []Value) {
	if key := pack(shared); o.judged[key] == nil {
		o.judged[key] = slices.Clone(shared)
	}
}

func (r *replayer) startRound() {
	r.round = &round{
		stem: len(r.steps), shared: slices.Clone(r.shared), counts: maps.Clone(r.counts),
		served: map[kind]bool{}, judged: map[string][]Value{},
	}
}

func (r *replayer) stepInRound(t *thread) {
	if r.run.Failed != nil {
		reject("step %d: the loop fails on line %d", len(r.steps), r.run.Failed.Position.Line)
	}
	if !r.round.endless {
		return
	}
	if r.round.judgeAt(r.shared); t.top == nil || t.top.depth < r.round.floor {
		reject("step %d: the endless turn returns from the frame in which its loop starts", len(r.steps))
	}
}

func (r *replayer) endRound() {
	if len(r.steps) == r.round.stem {
		reject("the loop has no step")
	}
	for i, v := range r.run.Program.Shared {
		if before := r.round.shared[i]; before != r.shared[i] {
			reject("the loop cannot repeat: it changes %s from %d to %d", v.Name, before, r.shared[i])
		}
	}
}

func (r *replayer) loopOfTurns(loop []Turn, fair bool) {
	r.endTurn()
	r.startRound()
	before := make([]thread, len(r.threads))
	for i, t := range r.threads {
		before[i] = *t
	}
	r.turns(loop)
	r.endTurn()
	r.endRound()
	for _, t := range before {
		if had, has := r.round.counts[t.kind], r.counts[t.kind]; t.top != nil && has < had {
			reject("the loop cannot repeat: it starts with %d pending threads like %s and leaves %d", had, r.run.Name(t.number), has)
		}
	}
	r.account(fair)
}

func (r *replayer) endlessTurn(loop []Move, fair bool) {
	t := r.running
	if t == nil || t.top == nil {
		reject("no turn is under way at the end of the stem")
	}
	r.startRound()
	r.round.endless, r.round.floor, r.run.Endless = true, t.top.depth, true
	top := t.top.key()
	r.moves(loop)
	if r.endRound(); t.top.key() != top {
		reject("the loop cannot repeat: it does not bring %s back to the same statement and locals", r.run.Name(t.number))
	}
	r.run.Deepens = t.top.depth - r.round.floor
	if r.account(fair); fair {
		if how := r.wayOut(t.top, r.run.Deepens); how != "" {
			reject("the endless turn is not fair: on its own, %s could always %s", r.run.Name(t.number), how)
		}
	}
}

// account describes the threads that are pending after the first round. Those of a kind that the loop never
// runs are pending throughout every later round, even if this one spawned them, so they must never be ready.
// Those of the other kinds all get their turn, if each round takes the ones that have waited longest.
func (r *replayer) account(fair bool) {
	seen := map[kind]bool{}
	for _, t := range r.threads {
		if t.top == nil || t == r.running || seen[t.kind] {
			continue
		}
		seen[t.kind] = true
		count := r.counts[t.kind]
		g := Group{
			Thread: t.number, At: t.top.at, Turns: t.turns,
			Count: count, Growth: count - r.round.counts[t.kind], Served: r.round.served[t.kind],
		}
		r.spend(pace.Work(20 * len(r.round.judged)))
		for _, shared := range r.round.judged {
			g.Ready = g.Ready || !store{shared, t.top.locals}.blocks(g.At)
		}
		if fair && g.Ready && !g.Served {
			reject("the loop is not fair: %s is ready in it, and no thread of its kind runs", r.run.Name(t.number))
		}
		r.run.Waiting = append(r.run.Waiting, g)
	}
}
