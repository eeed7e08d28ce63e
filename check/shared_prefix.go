package check

import (
	"context"
	"sync"

	"github.com/reachsat/reachsat/frontends/unfold"
)

// sharedPrefix is built at most once, when it is first wanted. The building belongs to the whole call,
// so it goes on when the property that asked for it runs out of time or is settled by another engine.
type sharedPrefix struct {
	start func()
	stop  context.CancelFunc
	done  chan struct{}
	alive sync.WaitGroup

	prefix *unfold.Prefix
	err    error
}

func newSharedPrefix(call context.Context, build func(context.Context) (*unfold.Prefix, error)) *sharedPrefix {
	ctx, stop := context.WithCancel(call)
	s := &sharedPrefix{stop: stop, done: make(chan struct{})}
	s.start = sync.OnceFunc(func() {
		s.alive.Go(func() {
			defer close(s.done)
			defer recoverInternal(&s.err)
			s.prefix, s.err = build(ctx)
		})
	})
	return s
}

func (s *sharedPrefix) await(ctx context.Context) (*unfold.Prefix, error) {
	s.start()
	select {
	case <-s.done:
		return s.prefix, s.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (s *sharedPrefix) close() {
	s.stop()
	s.alive.Wait()
}
