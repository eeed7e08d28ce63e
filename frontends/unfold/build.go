package unfold

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

// Options limit and tune [Build]. The prefix does not depend on them.
type Options struct {
	Threads int   // 0 uses every processor
	Memory  int64 // in bytes; 0 sets no limit

	// ShortestUnsafe makes the trace of an [UnsafeError] a shortest one, which can take much longer.
	ShortestUnsafe bool
}

// ErrTooLarge is the error for a prefix that 32-bit indices cannot hold.
var ErrTooLarge = errors.New("the prefix has more than a billion arcs")

// Build returns the canonical complete prefix of a net (Khomenko, Koutny and Vogler, 2003).
// Read arcs are unfolded as loops. The error is an [*UnsafeError], wraps [ErrInhibitor], or says
// which limit was reached; a prefix is never returned incomplete.
func Build(ctx context.Context, net *petri.Net, options Options) (*Prefix, error) {
	rules, err := newRules(net)
	if err != nil {
		return nil, err
	}
	b := newBuilder(rules, options)
	defer b.crew.dismiss()
	defer context.AfterFunc(ctx, func() { b.stop.Store(true) })()

	b.workers[0].extendFrom(petri.NoEvent, local{state: rules.initial}, nil)
	// Events of one size do not depend on each other (Heljanko, Khomenko and Koutny, 2002).
	for size := int32(1); ; size++ {
		if err := b.interruption(ctx); err != nil {
			return nil, err
		}
		clash, waiting := b.survey()
		if shortest := !waiting || clash != nil && clash.size <= size; clash != nil && (shortest || !options.ShortestUnsafe) {
			unsafe := clash.asError(net, &b.prefix.core)
			unsafe.Shortest, unsafe.InitialCode = shortest, b.code.Code(false)
			return nil, unsafe
		}
		if !waiting {
			b.prefix.initialCode = b.code.Code(true)
			return b.prefix, nil
		}
		if b.open(size) {
			b.contest()
			if err := b.interruption(ctx); err != nil {
				return nil, err
			}
			b.extend(b.admit())
		}
	}
}

type builder struct {
	rules  *rules
	prefix *Prefix
	code   *petri.CodeInference
	meter  *memory.Meter
	stop   atomic.Bool
	full   atomic.Bool

	crew    crew
	workers []*worker
	tables  []stateTable

	slice   slice
	winners []member // the slice's events that are not cut-offs
	losers  []loser
}

// loser is a cut-off whose corresponding event may not have its number yet.
type loser struct {
	table int32
	state stateID
}

type worker struct {
	*extender
	history *history
	queue   queue
}

func (w *worker) extendFrom(e petri.Event, from local, parentCut []petri.Condition) {
	w.fit()
	w.extend(e, from, parentCut)
}

func newBuilder(r *rules, options Options) *builder {
	threads := runtime.GOMAXPROCS(0)
	if options.Threads > 0 {
		threads = min(options.Threads, maxThreads)
	}
	b := &builder{
		rules: r, prefix: &Prefix{net: r.net, core: newCore(r.net), cutoffs: newEventTable(0)},
		code: petri.NewCodeInference(r.net), meter: memory.NewMeter(options.Memory),
		crew: crew{size: threads}, tables: make([]stateTable, threads), slice: slice{rules: r},
	}
	for i := range threads {
		w := &worker{history: newHistory(&b.prefix.core, b.meter), queue: queue{meter: b.meter}}
		w.extender = newExtender(r, &b.prefix.core, b.meter, &b.stop, func(x *extension) {
			w.queue.push(x, w.event, w.cut)
			if len(w.queue.peek(x.size).conditions) > maxArcs {
				b.full.Store(true)
				b.stop.Store(true)
			} else if b.meter.Exceeded() {
				b.stop.Store(true)
			}
		})
		b.workers = append(b.workers, w)
		b.tables[i].meter = b.meter
	}
	b.tables[0].find(0, r.initial, petri.NoTransition)
	return b
}

// maxThreads is where more threads only add memory: numbering each slice is sequential.
const maxThreads = 64

// interruption returns why the work must end, if it must. Work that saw the stop flag is incomplete.
func (b *builder) interruption(ctx context.Context) error {
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case b.full.Load():
		return ErrTooLarge
	case b.meter.Exceeded():
		return memory.ErrLimit
	}
	return nil
}

// survey returns the least clash that was found, and whether any candidate is waiting.
func (b *builder) survey() (least *clash, waiting bool) {
	for _, w := range b.workers {
		if w.clash.before(least) {
			least = w.clash
		}
		waiting = waiting || w.queue.waiting > 0
	}
	return least, waiting
}

// open makes the candidates of a size the slice in hand, and reports whether there are any.
func (b *builder) open(size int32) bool {
	b.slice.size, b.slice.batches = size, b.slice.batches[:0]
	for _, w := range b.workers {
		if batch := w.queue.peek(size); batch != nil {
			b.slice.batches = append(b.slice.batches, batch)
		}
	}
	b.slice.merge(b.meter)
	return len(b.slice.members) > 0
}

// fewCandidates is the size of slice below which sharing out the contest costs more than it saves.
const fewCandidates = 64

func (b *builder) contest() {
	contest := func(worker, share int) {
		b.tables[share].contest(&b.slice, share, len(b.tables), b.workers[worker].history, b.stop.Load)
	}
	if len(b.slice.members) >= fewCandidates {
		b.crew.run(len(b.tables), contest)
		return
	}
	for share := range b.tables {
		contest(0, share)
	}
}

// admit adds the slice to the prefix and returns its first event that is not a cut-off.
func (b *builder) admit() petri.Event {
	p, s := b.prefix, &b.slice
	first := p.FirstCutoff()
	b.winners, b.losers = b.winners[:0], b.losers[:0]
	var read [maxThreads]int
	for _, m := range s.members {
		if p.events.full() || p.cutoffs.full() {
			b.full.Store(true)
			break
		}
		c := s.candidate(m)
		share := shareOf(c.hash, len(b.tables))
		table, post := &b.tables[share], p.net.Transitions[c.transition].Post
		id := table.reached[read[share]]
		read[share]++
		if table.wins(m, id) {
			table.entries[id].event = p.addEvent(b.meter, c.transition, s.preset(m), post)
			b.winners = append(memory.Reserve(b.meter, b.winners, 1), m)
		} else {
			p.cutoffs.add(b.meter, c.transition, s.preset(m), len(post))
			b.losers = append(memory.Reserve(b.meter, b.losers, 1), loser{int32(share), id})
		}
		if p.net.STG {
			b.rules.observe(b.code, c.transition, s.size, s.state(m))
		}
	}
	p.corresponding = memory.Reserve(b.meter, p.corresponding, len(b.losers))
	for _, l := range b.losers {
		p.corresponding = append(p.corresponding, b.tables[l.table].entries[l.state].event)
	}
	return first
}

// extend queues the extensions that follow the slice's events, and then lets go of the slice.
func (b *builder) extend(first petri.Event) {
	s := &b.slice
	// Several tasks for each worker even out their lengths; neighbours in one task share their data.
	perTask := min(len(b.winners)/(8*len(b.workers))+1, 32)
	b.crew.run((len(b.winners)+perTask-1)/perTask, func(worker, task int) {
		for i := task * perTask; i < min((task+1)*perTask, len(b.winners)) && !b.stop.Load(); i++ {
			m := b.winners[i]
			from := local{size: s.size, hash: s.candidate(m).hash, state: s.state(m)}
			b.workers[worker].extendFrom(first+petri.Event(i), from, s.parentCut(m))
		}
	})
	for _, w := range b.workers {
		w.queue.release(s.size)
	}
}
