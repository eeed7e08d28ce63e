package unfold

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/reachsat/reachsat/internal/memory"
)

// patience is how long an idle helper polls before it sleeps. Waking a thread takes as long as
// a whole slice of a small prefix, so a helper that slept between slices would be of no use.
const patience = 2 * time.Millisecond

// crew shares numbered tasks between the calling goroutine, which is worker 0, and its helpers.
type crew struct {
	size    int
	current atomic.Pointer[job]
	wake    chan struct{}
	helpers sync.WaitGroup
}

type job struct {
	tasks         int64 // negative tells the helpers to leave
	do            func(worker, task int)
	claimed, done atomic.Int64
	refused       atomic.Bool // memory, to some task
}

// run calls do for each task and waits. A worker gets its tasks in increasing order.
func (c *crew) run(tasks int, do func(worker, task int)) {
	j := &job{tasks: int64(tasks), do: do}
	if tasks > 1 && c.size > 1 {
		c.publish(j)
	}
	j.work(0)
	for j.done.Load() < j.tasks {
		runtime.Gosched()
	}
	if j.refused.Load() {
		memory.Refuse()
	}
}

func (j *job) work(worker int) {
	for task := j.claimed.Add(1) - 1; task < j.tasks; task = j.claimed.Add(1) - 1 {
		if !j.refused.Load() && memory.Attempt(func() error { j.do(worker, int(task)); return nil }) != nil {
			j.refused.Store(true)
		}
		j.done.Add(1)
	}
}

func (c *crew) publish(j *job) {
	c.current.Store(j)
	if c.wake == nil {
		c.wake = make(chan struct{}, c.size-1)
		for worker := 1; worker < c.size; worker++ {
			c.helpers.Go(func() { c.help(worker) })
		}
	}
	for len(c.wake) < cap(c.wake) {
		c.wake <- struct{}{}
	}
}

func (c *crew) help(worker int) {
	var last *job
	for idleSince := time.Now(); ; {
		switch j := c.current.Load(); {
		case j.tasks < 0:
			return
		case j != last:
			j.work(worker)
			last, idleSince = j, time.Now()
		case time.Since(idleSince) < patience:
			runtime.Gosched()
		default:
			<-c.wake
		}
	}
}

// dismiss ends the helpers.
func (c *crew) dismiss() {
	if c.wake != nil {
		c.current.Store(&job{tasks: -1})
		close(c.wake)
		c.helpers.Wait()
	}
}
