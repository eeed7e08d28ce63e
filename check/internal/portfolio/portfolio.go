// Package portfolio has engines share threads, time and memory to answer the questions of one call.
// It knows engines only by their interface.
//
// A question is put in two arenas. In the shared one, each engine serves all questions of the call, on a net that
// is reduced for all of them, and keeps what it learns. If that does not settle it soon, the question gets an
// arena of its own, on a net that is reduced for it alone.
package portfolio

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/reduce"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// Member is an engine, with its place in the schedule.
type Member struct {
	Name string
	Open func(Site) engine.Engine

	// Its terms in each kind of arena. With a share of 0 it is not there.
	Shared, Private Terms

	OneStart bool // it needs one initial marking
	Unfolds  bool // it needs a safe net
	Sweeps   bool // it works in another way for one question than for many, so a private arena is never a repetition
}

// Terms say how an engine competes within an arena.
type Terms struct {
	Share int
	Delay int       // in readings of the net, since every engine's set-up grows with that
	Fade  pace.Work // as in [pace.Terms]; only in the shared arena
}

// Site is what an engine is opened with.
type Site struct {
	Net     *petri.Net
	Private bool
	Memory  *memory.Meter
	Lemmas  *engine.Lemmas

	Terms pace.Terms // the engine's own, without its delay

	// Go starts a job that lasts as long as the arena.
	Go func(pace.Terms, func(context.Context))
}

// Config says how a portfolio works.
type Config struct {
	Members   []Member
	Memory    *memory.Meter // of which each engine gets a part
	HeadStart pace.Work     // of an engine that unfolds, on a net that may be safe
	Reduce    bool

	// Shortcut lets reductions settle a question by themselves, under the name [Reduction].
	Shortcut bool
}

// Reduction stands in for the name of an engine where the reductions left nothing to ask.
const Reduction = "reduction"

// Portfolio is safe for concurrent use by the jobs of its scheduler.
type Portfolio struct {
	Config
	scheduler *pace.Scheduler
	call      context.Context

	mu       sync.Mutex // guards all goals, groups, arenas and workers too
	shared   *arena
	goals    []*Goal // includes the open ones
	open     int
	waiting  [][]*Goal    // for a private arena, by how many they have had
	queued   atomic.Int64 // the length of all those lists
	private  atomic.Int64 // arenas
	capacity int64        // for those
	original view
}

// New returns a portfolio whose jobs end with the context.
func New(call context.Context, scheduler *pace.Scheduler, net *petri.Net, config Config) *Portfolio {
	stats.Note(call, func(s *stats.Stats) {
		if size := measure(net); size.Arcs >= s.Net.Arcs {
			s.Net, s.Reduced = size, nil
		}
	})
	return &Portfolio{Config: config, scheduler: scheduler, call: call, capacity: maxPrivate, original: view{net: net}}
}

// Plan reduces the net of the shared arena, where only questions that the wishes cover may then be asked.
// It comes before the first question, or not at all.
func (p *Portfolio) Plan(ctx context.Context, wishes reduce.Wishes) (err error) {
	defer Recover(&err)
	shared := p.original
	if p.Reduce {
		bytes := arenaBytes * int64(size(shared.net))
		ctx, release := memory.Claim(ctx, func() int64 { return bytes })
		defer release()
		if shared, err = p.reduced(ctx, shared, wishes, false); err != nil {
			return err
		}
		stats.Note(ctx, func(s *stats.Stats) {
			if s.Net == measure(p.original.net) {
				s.Reduced = new(measure(shared.net))
			}
		})
	}
	p.shared = p.sharedArena(shared)
	return nil
}

// Fault is a panic in an engine.
type Fault struct{ Cause error }

func (f *Fault) Error() string { return f.Cause.Error() }

// Recover turns a panic into a [*Fault] when it is deferred: no caller could recover it from our goroutine.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = &Fault{fmt.Errorf("%v\n%s", cause, debug.Stack())}
	}
}
