package program

import (
	"errors"
	"fmt"
	"slices"
)

// stack is a frame and those below it, none of which is finished. Only a thread's top frame changes.
type stack struct {
	frame
	below *stack
	depth int
	id    int // of its contents, if known; otherwise 0
}

type thread struct {
	number int
	top    *stack // nil once it has finished
	turns  int
	kind   kind // while it is pending
}

type kind struct{ stack, turns int }

// queue is what a turn can ask for: the threads with one start that have not run, or those under a label.
type queue struct {
	start string
	label Label
}

// ticket is a thread's place in a queue. It lapses when the thread takes a turn.
type ticket struct {
	*thread
	issued int // its turns at the time
}

type stackKey struct {
	frame string
	below int
}

// pool holds all threads, and counts the pending ones by kind.
type pool struct {
	threads []*thread
	queues  map[queue][]ticket
	counts  map[kind]int
	stacks  map[stackKey]int
}

func newPool() *pool {
	return &pool{queues: map[queue][]ticket{}, counts: map[kind]int{}, stacks: map[stackKey]int{}}
}

// spawn adds a thread and returns its number.
func (p *pool) spawn(start Start) int {
	t := &thread{number: len(p.threads) + 1, top: &stack{frame: start.frame()}}
	p.threads = append(p.threads, t)
	p.leave(t, queue{start: t.top.key()})
	return t.number
}

func (p *pool) leave(t *thread, q queue) {
	t.kind = kind{p.identify(t.top), t.turns}
	p.counts[t.kind]++
	p.queues[q] = append(p.queues[q], ticket{t, t.turns})
}

// identify returns a number that is the same for stacks with the same contents.
func (p *pool) identify(top *stack) int {
	var unknown []*stack
	for s := top; s != nil && s.id == 0; s = s.below {
		unknown = append(unknown, s)
	}
	for _, s := range slices.Backward(unknown) {
		key := stackKey{frame: s.key()}
		if s.below != nil {
			key.below = s.below.id
		}
		if p.stacks[key] == 0 {
			p.stacks[key] = len(p.stacks) + 1
		}
		s.id = p.stacks[key]
	}
	return top.id
}

// take starts the next turn of the thread that a turn names.
func (p *pool) take(turn Turn) (*thread, error) {
	t, err := p.find(turn)
	if err == nil {
		p.counts[t.kind]--
		t.turns++
	}
	return t, err
}

func (p *pool) find(turn Turn) (*thread, error) {
	switch start := turn.Start; {
	case start.Procedure != nil:
		if t := p.oldest(queue{start: start.frame().key()}); t != nil {
			return t, nil
		}
		return nil, fmt.Errorf("no thread %v is waiting to start", start)
	case turn.Resume != 0:
		if t := p.oldest(queue{label: turn.Resume}); t != nil {
			return t, nil
		}
		return nil, fmt.Errorf("no thread is waiting under the label %d", turn.Resume)
	case turn.Thread == 0:
		return nil, errors.New("the turn names no thread")
	case turn.Thread < 0 || turn.Thread > len(p.threads):
		return nil, fmt.Errorf("there is no thread %d: %d have been spawned", turn.Thread, len(p.threads))
	case p.threads[turn.Thread-1].top == nil:
		return nil, fmt.Errorf("thread %d has finished", turn.Thread)
	}
	return p.threads[turn.Thread-1], nil
}

func (p *pool) oldest(q queue) *thread {
	for i, t := range p.queues[q] {
		if t.issued == t.turns {
			p.queues[q] = p.queues[q][i+1:]
			return t.thread
		}
	}
	return nil
}
