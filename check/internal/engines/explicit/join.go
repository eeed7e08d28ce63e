package explicit

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// join takes the states in order of depth, and tries each in every role with the states before it.
type join struct {
	query   engine.Query
	plan    *plan
	space   *space
	initial petri.Code

	known   []map[string][]candidate // by role, then by the values of its keys
	alike   []map[string]struct{}    // by role: the values of keys and leaves that are known
	charged int64

	rest  *logic.Evaluator
	tuple []candidate
	found []tuple // in order of steps
}

// candidate is a state that passes the filters of a role.
type candidate struct {
	id          markings.ID
	key, leaves string // a byte for each value
}

type tuple struct {
	states []markings.ID
	steps  int
}

func newJoin(query engine.Query, s *space, initial petri.Code) *join {
	j := &join{
		query: query, plan: newPlan(query.Predicate), space: s, initial: initial,
		rest: logic.NewEvaluator(query.Predicate.Graph, nil), tuple: make([]candidate, query.Predicate.States),
	}
	for range j.tuple {
		j.known, j.alike = append(j.known, map[string][]candidate{}), append(j.alike, map[string]struct{}{})
	}
	return j
}

func (j *join) charge(bytes int) {
	j.charged += int64(bytes)
	j.space.Meter().Charge(int64(bytes))
}

func (j *join) release() { j.space.Meter().Charge(-j.charged) }

func (j *join) run(ctx context.Context) error {
	v := newView(ctx, j.query.Predicate, j.space, j.initial)
	var values []byte
	for id := markings.ID(0); ; id++ {
		if exists, err := j.space.reach(ctx, id); !exists {
			return j.keepProven(id-1, err)
		}
		if j.enough(id) {
			return nil
		}
		if err := j.space.poll(ctx); err != nil {
			return j.keepProven(id, err)
		}
		if v.moveTo(id); !j.space.settled(j.space.Marking()) {
			continue
		}
		for r := range j.plan.roles {
			role := &j.plan.roles[r]
			passes := v.holdsAll(role.filters)
			if passes {
				values = v.appendValues(v.appendValues(values[:0], role.keys), role.leaves)
			}
			err := v.err
			if j.space.stroll != nil && errors.Is(err, petri.ErrSilentLimit) {
				v.err = nil // a sample can do without this state
				break
			}
			if passes && err == nil {
				err = j.offer(ctx, r, id, values)
			}
			if err != nil {
				return j.keepProven(id, err)
			}
		}
		// With one state, nothing later is shorter, and finding the next state may be out of reach.
		if j.enough(id) {
			return nil
		}
	}
}

// enough reports whether the tuples that involve this state or a later one can be left untried.
func (j *join) enough(id markings.ID) bool {
	wanted := j.query.Witnesses
	return len(j.found) >= wanted && (!j.query.Shortest || j.found[wanted-1].steps <= j.space.depth(id))
}

// keepProven drops, after an error, the tuples that an untried one might beat.
func (j *join) keepProven(id markings.ID, err error) error {
	if err != nil && j.query.Shortest {
		j.found = slices.DeleteFunc(j.found, func(t tuple) bool { return t.steps > j.space.depth(id) })
	}
	return err
}

func (j *join) offer(ctx context.Context, r int, id markings.ID, values []byte) error {
	// An earlier state with the same values is as good, unless every state is wanted.
	if _, alike := j.alike[r][string(values)]; alike && j.query.Witnesses == 1 {
		return nil
	}
	text, keys := string(values), len(j.plan.roles[r].keys)
	c := candidate{id, text[:keys], text[keys:]}
	j.alike[r][text] = struct{}{}
	j.known[r][c.key] = append(j.known[r][c.key], c)
	const overhead = 200 // of two map entries and a candidate
	j.charge(len(text) + overhead)
	j.tuple[r] = c
	return j.complete(ctx, 0, r)
}

// complete tries the known candidates in the roles from r on, but for the one that is fixed.
func (j *join) complete(ctx context.Context, r, fixed int) error {
	if r == len(j.tuple) {
		return j.test(ctx)
	}
	if r == fixed {
		return j.complete(ctx, r+1, fixed)
	}
	try := func(candidates []candidate) error {
		for _, j.tuple[r] = range candidates {
			if err := j.complete(ctx, r+1, fixed); err != nil || !j.query.Shortest && j.enough(0) {
				return err
			}
		}
		return nil
	}
	switch {
	case r > 1:
		return try(j.known[r][""])
	case r == 1 || fixed == 1:
		return try(j.known[r][j.tuple[1-r].key])
	}
	// Maps have no order, and the output must be repeatable.
	var all []candidate
	for _, candidates := range j.known[0] {
		all = append(all, candidates...)
	}
	slices.SortFunc(all, func(a, b candidate) int { return cmp.Compare(a.id, b.id) })
	return try(all)
}

func (j *join) test(ctx context.Context) error {
	j.space.work += pace.Work(30 + 30*len(j.plan.rest))
	if err := j.space.poll(ctx); err != nil {
		return err
	}
	if j.space.Meter().Exceeded() {
		return memory.ErrLimit
	}
	j.rest.Reset()
	for r, c := range j.tuple {
		for i, leaf := range j.plan.roles[r].leaves {
			j.rest.Assume(leaf, c.leaves[i] == 1)
		}
	}
	if slices.ContainsFunc(j.plan.rest, func(t logic.Term) bool { return !j.rest.Holds(t) }) {
		return nil
	}
	var t tuple
	for _, c := range j.tuple {
		t.states, t.steps = append(t.states, c.id), t.steps+j.space.depth(c.id)
	}
	at, _ := slices.BinarySearchFunc(j.found, t.steps+1, func(t tuple, steps int) int { return cmp.Compare(t.steps, steps) })
	if j.found = slices.Insert(j.found, at, t); len(j.found) > j.query.Witnesses {
		j.found = j.found[:j.query.Witnesses]
	} else {
		// A witness will be spelled out, and replayed to a marking for each state.
		j.charge(8*t.steps + len(t.states)*(8*len(j.space.net.Places)+200))
	}
	return nil
}

func (j *join) witnesses() []engine.Witness {
	witnesses := make([]engine.Witness, len(j.found))
	for i, t := range j.found {
		for _, id := range t.states {
			witnesses[i] = append(witnesses[i], j.space.TraceTo(id).Script())
		}
	}
	return witnesses
}
