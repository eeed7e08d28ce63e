package explicit

import (
	"context"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// explorer is what all orders of search have: the states, and the token game in the current one.
type explorer struct {
	*markings.Set
	game    *game.Game
	state   *game.State
	current markings.ID
	lagging markings.Changes  // where state differs from the current one
	watcher *markings.Changes // if not nil, it is told of changes too
	work    pace.Work         // not yet reported

	peaks     petri.Marking // by place: the most tokens that were visited
	balance   *markings.Balance
	nextLook  markings.ID // how many states it takes to look for a pump again
	unbounded string      // the name of a place that is, if one is known
}

func newExplorer(g *game.Game, first petri.Marking, meter *memory.Meter) *explorer {
	return &explorer{
		Set: markings.New(first, meter), game: g, state: g.Start(nil), lagging: markings.NewChanges(len(g.Net.Places)),
		peaks: g.Net.InitialMarking(), balance: markings.NewBalance(len(g.Net.Places)), work: pace.Work(40 * len(g.Net.Transitions)),
	}
}

// tokens returns the marking of the current state.
func (x *explorer) tokens() petri.Marking { return x.Marking()[:len(x.peaks)] }

// visit makes a state current.
func (x *explorer) visit(id markings.ID) {
	if id == x.current {
		return
	}
	x.current = id
	m, higher := x.Marking(), false
	for _, p := range x.Visit(id) {
		if int(p) >= len(x.peaks) {
			continue
		}
		if x.lagging.Add(p); x.watcher != nil {
			x.watcher.Add(p)
		}
		if x.work += 8; m[p] > x.peaks[p] {
			x.peaks[p], higher = m[p], higher || m[p] > 1
		}
	}
	if higher && x.unbounded == "" && x.Len() >= x.nextLook {
		x.lookForPump()
	}
}

// enabled returns what the current state enables, until the game moves on.
func (x *explorer) enabled() []petri.Transition {
	x.lagging.Copy(x.state, x.Marking())
	return x.state.Enabled()
}

// unboundedStates is how far a search goes in a net that it has shown to be unbounded, where it
// might only end by filling the memory.
const unboundedStates = 1 << 21

// poll reports work now and then, and says whether the search must end. Call it for each state.
func (x *explorer) poll(ctx context.Context) error {
	if x.work += 20 + x.Work() + pace.Work(x.state.Work()); x.work < 10*pace.Microsecond {
		return nil
	}
	work := x.work
	x.work = 0
	stats.Note(ctx, func(s *stats.Stats) { s.States = max(s.States, int(x.Len())) })
	if err := pace.Spend(ctx, work); err != nil {
		return err
	}
	return x.hopeless(unboundedStates)
}

// hopeless returns an error if the net is known to be unbounded and more than so many states were found.
func (x *explorer) hopeless(states markings.ID) error {
	if x.unbounded != "" && x.Len() > states {
		return fmt.Errorf("place %s is unbounded, and the first %d states settle nothing", x.unbounded, states)
	}
	return nil
}

// lookForPump compares the current state with its ancestors. If it covers one, the steps between
// them can repeat for ever, unless a growing place inhibits one.
func (x *explorer) lookForPump() {
	var inhibitors []petri.Arc
	x.balance.Reset()
	// Each look is paid for by as many new states as it takes steps.
	x.nextLook = x.Len()
	for id, t := x.Origin(x.current); t != petri.NoTransition; id, t = x.Origin(id) {
		info := &x.game.Net.Transitions[t]
		if x.nextLook, x.work = x.nextLook+1, x.work+40; len(info.Assign) > 0 {
			return
		}
		inhibitors = append(inhibitors, info.Inhibit...)
		for _, a := range x.game.Effect(t) {
			x.balance.Add(a)
		}
		if x.balance.Grows() {
			if !slices.ContainsFunc(inhibitors, func(a petri.Arc) bool { return x.balance.Gained(a.Place) }) {
				touched := x.balance.Touched()
				x.unbounded = x.game.Net.Places[touched[slices.IndexFunc(touched, x.balance.Gained)]].Name
			}
			return
		}
	}
}
