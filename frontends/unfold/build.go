package unfold

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// Options limit and tune [Build]. The prefix does not depend on them.
type Options struct {
	Threads int   // 0 uses every processor
	Memory  int64 // in bytes; 0 sets no limit

	// ShortestUnsafe makes the trace of an [UnsafeError] a shortest one, which can take much longer.
	ShortestUnsafe bool

	// Watch, if not nil, is called now and then, and may take a partial prefix during the call.
	// Each configuration of that is a safe run, but it is not complete.
	Watch func(partial func() *Prefix)
}

// ErrTooLarge is the error for a prefix that 32-bit indices cannot hold.
var ErrTooLarge = errors.New("the prefix has more than a billion arcs")

// Build returns the canonical complete prefix of a net (Khomenko, Koutny and Vogler, 2003).
// Read arcs are unfolded as loops. The error is an [*UnsafeError], wraps [ErrInhibitor] or [ErrCounters], or says
// which limit was reached; a prefix is never returned incomplete.
func Build(ctx context.Context, net *petri.Net, options Options) (prefix *Prefix, err error) {
	defer stats.Enter(ctx, stats.Unfold).Leave()
	rules, err := newRules(net)
	if err != nil {
		return nil, err
	}
	b := newBuilder(rules, options)
	b.meter.Under(memory.GuardOf(ctx))
	defer b.crew.dismiss()
	ctx, release := memory.Claim(ctx, b.meter.Used)
	defer release()
	defer context.AfterFunc(ctx, func() { b.stop.Store(true) })()
	b.workers[0].spend = func(work pace.Work) {
		if pace.Spend(ctx, work) != nil {
			b.stop.Store(true)
		}
	}
	err = memory.Attempt(func() (err error) {
		prefix, err = b.build(ctx, options)
		return err
	})
	return prefix, err
}

func (b *builder) build(ctx context.Context, options Options) (*Prefix, error) {
	b.workers[0].extend(petri.NoEvent, local{state: b.rules.initial}, nil)
	// Events of one size do not depend on each other (Heljanko, Khomenko and Koutny, 2002).
	for size := int32(1); ; size++ {
		if err := b.interruption(ctx); err != nil {
			return nil, err
		}
		clash, waiting := b.survey()
		if shortest := !waiting || clash != nil && clash.size <= size; clash != nil && (shortest || !options.ShortestUnsafe) {
			unsafe := clash.asError(b.rules.net, &b.prefix.core)
			unsafe.Shortest, unsafe.InitialCode = shortest, b.code.Code(false)
			return nil, unsafe
		}
		stats.NotePrefix(ctx, b.prefix.size(!waiting))
		if !waiting {
			b.prefix.code = b.code
			return b.prefix, nil
		}
		if options.Watch != nil && clash == nil {
			options.Watch(b.partial)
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
	winners []member  // the slice's events that are not cut-offs
	won     []stateID // by member: one more than the state that it is the least to reach, or 0
}

type worker struct {
	*extender
	order *order
	queue queue
	state state
	_     memory.Padding
}

// unpack returns a state that lasts until the next call.
func (w *worker) unpack(packed packedState) state {
	w.rules.packer().unpack(w.state, packed)
	return w.state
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
		w := &worker{order: newOrder(&b.prefix.core, len(r.of), b.meter), queue: queue{packer: r.packer(), meter: b.meter}, state: memory.Private[uint64](len(r.initial))}
		w.extender = newExtender(r, &b.prefix.core, b.meter, &b.stop, func(x *extension) {
			if !w.queue.push(x, w.event, w.cut) {
				b.halt()
			} else if b.meter.Exceeded() {
				b.stop.Store(true)
			}
		})
		b.workers = append(b.workers, w)
		b.tables[i].meter = b.meter
	}
	b.slice.initialCut = slices.Collect(b.prefix.Postset(petri.NoEvent))
	b.tables[0].find(0, make(packedState, r.packer().maskWords()), petri.NoTransition)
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
		b.tables[share].contest(&b.slice, share, len(b.tables), b.workers[worker].order, b.stop.Load)
	}
	if len(b.slice.members) >= fewCandidates {
		b.crew.run(len(b.tables), contest)
		return
	}
	for share := range b.tables {
		contest(0, share)
	}
}

// admit adds the events of the slice that are not cut-offs, and returns the first.
func (b *builder) admit() petri.Event {
	p, s := b.prefix, &b.slice
	first := p.FirstCutoff()
	b.won = memory.Reserve(b.meter, b.won[:0], len(s.members))[:len(s.members)]
	clear(b.won)
	b.winners = b.winners[:0]
	for i := range b.tables {
		table := &b.tables[i]
		for j, at := range table.best {
			b.won[at] = table.firstNew + stateID(j) + 1
		}
	}
	for at, id := range b.won {
		if id == 0 || b.overflows(&p.events) {
			continue
		}
		m := s.members[at]
		t := s.candidate(m).transition
		b.tables[shareOf(m.hash, len(b.tables))].entries[id-1].event = p.addEvent(b.meter, t, s.preset(m), p.net.Transitions[t].Post)
		b.winners = append(memory.Reserve(b.meter, b.winners, 1), m)
	}
	return first
}

func (b *builder) overflows(t *eventTable) bool {
	if t.full() {
		b.halt()
	}
	return t.full()
}

// halt stops a prefix that has outgrown its indices.
func (b *builder) halt() {
	b.full.Store(true)
	b.stop.Store(true)
}

// recordCutoffs adds the rest of the slice. No search reads them, so it can run beside the searches.
func (b *builder) recordCutoffs(w *worker) {
	p, s := b.prefix, &b.slice
	// Local copies keep the writes away from the cache lines that the searches read.
	cutoffs, corresponding := p.cutoffs, memory.Reserve(b.meter, p.corresponding, len(s.members)-len(b.winners))
	var read [maxThreads]int
	for at, m := range s.members {
		t, share := s.candidate(m).transition, shareOf(m.hash, len(b.tables))
		if table := &b.tables[share]; b.won[at] == 0 && !b.overflows(&cutoffs) {
			cutoffs.add(b.meter, t, s.preset(m), len(p.net.Transitions[t].Post))
			corresponding = append(corresponding, table.entries[table.reached[read[share]]].event)
		}
		read[share]++
		if p.net.STG {
			b.rules.observe(b.code, t, s.size, w.unpack(s.state(m)))
		}
	}
	p.cutoffs, p.corresponding = cutoffs, corresponding
}

// extend queues the extensions that follow the slice's events, and then lets go of the slice.
func (b *builder) extend(first petri.Event) {
	s := &b.slice
	// Several tasks for each worker even out their lengths; neighbours in one task share their data.
	perTask := min(len(b.winners)/(8*len(b.workers))+1, 32)
	b.crew.run(max((len(b.winners)+perTask-1)/perTask, 1), func(worker, task int) {
		w := b.workers[worker]
		if task == 0 {
			b.recordCutoffs(w)
		}
		for i := task * perTask; i < min((task+1)*perTask, len(b.winners)) && !b.stop.Load(); i++ {
			m := b.winners[i]
			w.extend(first+petri.Event(i), local{s.size, m.hash, w.unpack(s.state(m))}, s.earlierCut(m))
		}
	})
	for _, w := range b.workers {
		w.queue.release(s.size)
	}
}
