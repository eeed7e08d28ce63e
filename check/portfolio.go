package check

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/reachsat/reachsat/check/engine"
)

// portfolio is the engines of one call.
type portfolio struct {
	members []member
	threads int
}

type member struct {
	EngineInfo
	engine.Engine
}

// attempt is how one member's turn ended.
type attempt[T any] struct {
	member int
	value  T
	err    error
}

// headStart lets an engine answer small questions alone, and so always in the same way.
const headStart = 25 * time.Millisecond

// race returns the first answer that a member gives, and the member's name. The next member starts
// when one gives up or, while there is a thread to spare, after the last one's head start.
// The error is an [*UndecidedError] or an [*InternalError].
func race[T any](ctx context.Context, p *portfolio, ask func(context.Context, engine.Engine) (T, error)) (T, string, error) {
	var running sync.WaitGroup
	defer running.Wait()
	contest, cancel := context.WithCancel(ctx)
	defer cancel()

	var none T
	attempts, failures := make(chan attempt[T], len(p.members)), make([]error, len(p.members))
	var delay <-chan time.Time
	started, ended := 0, 0
	startNext := func() {
		i := started
		running.Go(func() {
			a := attempt[T]{member: i}
			defer func() { attempts <- a }()
			defer recoverInternal(&a.err)
			a.value, a.err = ask(contest, p.members[i].Engine)
		})
		if started, delay = started+1, nil; started < len(p.members) && started-ended < p.threads {
			delay = time.After(headStart)
		}
	}
	startNext()
	for ended < started {
		select {
		case <-delay:
			startNext()
		case a := <-attempts:
			if _, internal := errors.AsType[*InternalError](a.err); a.err == nil || internal {
				return a.value, p.members[a.member].Name, a.err
			}
			ended, failures[a.member] = ended+1, a.err
			if started < len(p.members) && ctx.Err() == nil {
				startNext()
			}
		}
	}
	if cause := context.Cause(ctx); cause != nil {
		// A member may have added what it had found by then.
		for _, err := range failures {
			if errors.Is(err, context.Cause(ctx)) && len(err.Error()) > len(cause.Error()) {
				cause = err
			}
		}
		return none, "", &UndecidedError{cause}
	}
	return none, "", &UndecidedError{p.summarise(failures)}
}

func (p *portfolio) summarise(failures []error) error {
	if !slices.ContainsFunc(failures, func(err error) bool { return err.Error() != failures[0].Error() }) {
		return failures[0]
	}
	reasons := make([]string, len(failures))
	for i, err := range failures {
		reasons[i] = fmt.Sprintf("%s: %v", p.members[i].Name, err)
	}
	return errors.New(strings.Join(reasons, "; "))
}

// recoverInternal, when deferred, turns a panic into an error: no caller could recover it from our goroutine.
func recoverInternal(err *error) {
	if cause := recover(); cause != nil {
		*err = &InternalError{fmt.Errorf("%v\n%s", cause, debug.Stack())}
	}
}
