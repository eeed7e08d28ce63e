package portfolio

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// Goal is a question that was put to the portfolio. Its outcome may be read once it has ended.
type Goal struct {
	// Answer is in terms of the original net. With Err, it is nil or has the witnesses of an unfinished list.
	Answer *engine.Answer
	Engine string
	Err    error // a [*Fault], or else why the question stays open

	question
	shared question // the same, for the net of the shared arena
	known  Range
	levels bool // the question is the initial code
	plain  bool
	group  *Group

	ended    atomic.Bool
	hopes    int // attempts that have not given up, and private arenas to come
	stops    []context.CancelFunc
	failures []failure
	rounds   int      // of private arenas
	doubled  []string // the members that work on it in a private arena
}

type failure struct {
	engine string
	err    error
}

// end settles or abandons a goal.
func (p *Portfolio) end(g *Goal, answer *engine.Answer, name string, err error) {
	if g.ended.Load() {
		return
	}
	if answer != nil {
		g.Answer, g.Engine = answer, name
	}
	g.Err = err
	g.ended.Store(true)
	for _, stop := range g.stops {
		stop()
	}
	g.group.finished = append(g.group.finished, g)
	g.group.ready.Store(true)
	if p.open--; len(p.goals) > 2*p.open {
		p.goals = slices.DeleteFunc(p.goals, func(g *Goal) bool { return g.ended.Load() })
	}
	p.spareTheLast()
}

// loseHope records that an attempt has given up, and why, if that is of interest.
func (p *Portfolio) loseHope(g *Goal, name string, err error) {
	if _, fault := errors.AsType[*Fault](err); fault {
		p.end(g, nil, "", err)
	}
	g.note(name, err)
	if g.hopes--; g.hopes == 0 && p.call.Err() == nil {
		p.end(g, nil, "", g.summary())
	}
}

func (g *Goal) note(name string, err error) {
	if err != nil {
		g.failures = append(slices.DeleteFunc(g.failures, func(f failure) bool { return f.engine == name }), failure{name, err})
	}
}

// summary leaves out the engines that were not made for the question, unless that is all of them.
func (g *Goal) summary() error {
	failures := slices.DeleteFunc(slices.Clone(g.failures), func(f failure) bool {
		return slices.Contains([]error{predicate.ErrNotPlain, engine.ErrListing, engine.ErrNotShortest, engine.ErrUnsuited}, f.err)
	})
	if len(failures) == 0 {
		failures = append(g.failures, failure{err: predicate.ErrNotPlain})[:1]
	}
	if !slices.ContainsFunc(failures, func(f failure) bool { return f.err.Error() != failures[0].err.Error() }) {
		return failures[0].err
	}
	reasons := make([]string, len(failures))
	for i, f := range failures {
		reasons[i] = fmt.Sprintf("%s: %v", f.engine, f.err)
	}
	slices.Sort(reasons)
	return errors.New(strings.Join(reasons, "; "))
}

// interruption returns the cause with which the call has ended, and what an engine may have added to it.
func (g *Goal) interruption(cause error) error {
	fullest := cause
	for _, f := range g.failures {
		if errors.Is(f.err, cause) && len(f.err.Error()) > len(fullest.Error()) {
			fullest = f.err
		}
	}
	return fullest
}
