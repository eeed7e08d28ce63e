package memory

import (
	"cmp"
	"context"
	"slices"
	"time"
)

// claim is a piece of work that can give up without the rest.
type claim struct {
	end      context.CancelCauseFunc
	estimate func() int64
	released chan struct{}

	bytes int64     // as of the eviction in progress
	ended time.Time // by an eviction
}

type claimKey struct{}

// Claim returns a context that the guard, if there is one, ends with [ErrLimit] when it needs the memory that
// is held under it. The estimate of that only ranks the claims; it must be quick, and safe for concurrent use.
// Release ends the context, and is to be called when the memory is no longer held.
func Claim(ctx context.Context, estimate func() int64) (_ context.Context, release func()) {
	g := GuardOf(ctx)
	if g == nil {
		return ctx, func() {}
	}
	c := &claim{estimate: estimate, released: make(chan struct{})}
	ctx, c.end = context.WithCancelCause(ctx)
	leave := enlist(g, &g.claims, c)
	return context.WithValue(ctx, claimKey{}, c), func() {
		leave()
		c.end(nil)
		close(c.released)
	}
}

func enlist[T comparable](g *Guard, list *[]T, member T) (leave func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	*list = append(*list, member)
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		*list = slices.DeleteFunc(*list, func(other T) bool { return other == member })
	}
}

// stuck is how long after its end a claim is no longer expected to be released.
const stuck = time.Second

// evict ends the largest claims, as many as should make room, and returns them.
func (g *Guard) evict(resident int64) (ended []*claim) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, c := range g.claims {
		c.bytes = c.estimate()
	}
	for _, c := range g.children {
		if c.owner != nil {
			c.owner.bytes += c.bytes.Load()
		}
	}
	ranked := slices.SortedStableFunc(slices.Values(g.claims), func(a, b *claim) int { return cmp.Compare(b.bytes, a.bytes) })
	for _, c := range ranked {
		if resident <= g.percent(crowded) || resident <= g.percent(critical) && c.bytes < g.percent(large) {
			break
		}
		if c.end(ErrLimit); c.ended.IsZero() {
			c.ended = time.Now()
		}
		if time.Since(c.ended) < stuck {
			// A small estimate may be far too small, so each counts for something.
			ended, resident = append(ended, c), resident-max(c.bytes, g.percent(1))
		}
	}
	return ended
}
