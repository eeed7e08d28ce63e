package memory

import (
	"context"
	"sync/atomic"
)

// child is a process that was started under a guard.
type child struct {
	kill  func()
	owner *claim // or nil
	bytes atomic.Int64
}

// Adopt counts a child process and its descendants towards the limit and the claim of a context, until it has ended.
func Adopt(ctx context.Context, pid int, kill func(), ended <-chan struct{}) {
	g := GuardOf(ctx)
	if g == nil {
		return
	}
	c := &child{kill: kill}
	c.owner, _ = ctx.Value(claimKey{}).(*claim)
	leave := enlist(g, &g.children, c)
	count := func(bytes int64) { g.outside.Add(bytes - c.bytes.Swap(bytes)) }
	go func() {
		g.repeat(ended, func() { count(familyResident(pid)) })
		count(0)
		leave()
	}()
}

// KillChildren is for a process that is about to exit without waiting for its work.
func (g *Guard) KillChildren() {
	if g == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, c := range g.children {
		c.kill()
	}
}
