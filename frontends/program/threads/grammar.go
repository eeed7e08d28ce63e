package threads

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
	"github.com/reachsat/reachsat/frontends/semilinear"
)

// history is what a thread has seen of the others: the states in which its turns began and ended.
type history struct {
	before *history // up to the turn before
	ended  pushdown.State
	began  pushdown.State
	turn   int // counting from 0
}

// moment is a control state of a thread on its own, which guesses what the others do between its turns.
type moment struct {
	*history
	state pushdown.State
	moved bool // in this turn
}

// level is where a path starts that does not return from its frame before its end. That is a call that will
// return, or else the start of the thread, and then the path may enter calls that will not.
type level struct {
	moment // of the call; zero for the start of the thread
	entry  pushdown.Frame
	nested bool   // there are frames below
	exits  string // by position in derivation.states: from there, the frames below offer a way out
}

// item is a symbol of the grammar. It derives the spawns of the paths from a level to a frame, or to the return.
type item struct {
	level *level
	moment
	frame pushdown.Frame
}

// derivation builds the grammar of a thread, on the variables that the thread can touch.
type derivation struct {
	*summariser
	footprint []bool
	resumes   []pushdown.State       // in which a turn can begin
	states    []pushdown.State       // all that can occur, if fairness asks for ways out
	begins    map[pushdown.Head]bool // of turns
	loops     map[pushdown.Head]bool // of endless turns

	grammar   semilinear.Grammar
	items     numbering[item, int32]
	symbols   []int // by item
	histories map[history]*history
	levels    map[level]*level
	callers   map[*level][]caller
	returns   map[*level][]int32
	fates     numbering[fate, int32]
	outcomes  []int // the symbol of each fate
}

type caller struct {
	item  int32
	below pushdown.Frame
}

// canonical returns the one pointer for a value.
func canonical[T comparable](known map[T]*T, value T) *T {
	if known[value] == nil {
		known[value] = &value
	}
	return known[value]
}

func (d *derivation) project(state pushdown.State) pushdown.State {
	return d.system.Merge(pushdown.Initial, state, d.footprint)
}

// derive adds a rule for an item.
func (d *derivation) derive(head item, spawns []pushdown.Frame, body ...int32) {
	d.budget.Use(800, 600)
	id, isNew := d.items.number(head)
	if isNew {
		d.symbols = append(d.symbols, d.grammar.Symbol())
	}
	var entries []semilinear.Entry
	for _, entry := range spawns {
		axis, _ := d.axes.number(offspring{head.turn, entry})
		entries = append(entries, semilinear.Entry{Axis: int(axis), Count: 1})
	}
	yield, err := semilinear.Gather(entries...)
	d.budget.Check(err)
	var symbols []int
	for _, part := range body {
		symbols = append(symbols, d.symbols[part])
	}
	d.grammar.Add(d.symbols[id], yield, symbols...)
}

// run builds the grammar of a thread that starts in a frame.
func (d *derivation) run(entry pushdown.Frame) {
	start := &level{entry: pushdown.NoFrame, exits: string(slices.Repeat([]byte{1}, len(d.states)))}
	for _, state := range d.resumes {
		if d.begins[pushdown.Head{State: state, Frame: entry}] {
			d.derive(item{start, moment{history: &history{began: state}, state: state}, entry}, nil)
		}
	}
	for id, it := range d.items.growing() {
		switch {
		case it.frame != pushdown.NoFrame:
			d.preempt(id, it)
			d.step(id, it)
		case it.level.history != nil:
			d.returns[it.level] = append(d.returns[it.level], id)
			for _, c := range d.callers[it.level] {
				d.resume(c, id)
			}
		case !it.level.nested:
			d.end(id, finishes, pushdown.NoFrame)
		}
	}
}

// preempt adds the ways in which a turn can end at an item, or go on for ever.
func (d *derivation) preempt(id int32, it item) {
	head, outermost := pushdown.Head{State: it.state, Frame: it.frame}, it.level.history == nil
	if outermost && d.loops[head] && (!d.fair() || !d.wayOut(head, it.level)) {
		d.end(id, spins, it.frame)
	}
	if !it.moved || !d.mayStop(it.frame) {
		return
	}
	switch {
	case outermost && !d.fair():
		d.end(id, finishes, pushdown.NoFrame)
	case outermost && d.system.Awaits(it.frame):
		d.end(id, sleeps, it.frame)
	}
	for _, state := range d.resumes {
		if it.turn < d.k && d.begins[pushdown.Head{State: state, Frame: it.frame}] {
			next := canonical(d.histories, history{it.history, it.state, state, it.turn + 1})
			d.derive(item{it.level, moment{history: next, state: state}, it.frame}, nil, id)
		}
	}
}

func (d *derivation) step(id int32, it item) {
	for _, step := range d.system.Steps(pushdown.Head{State: it.state, Frame: it.frame}) {
		after, outermost := moment{it.history, step.State, true}, it.level.history == nil
		switch {
		case step.Fails && outermost && d.property == assertions:
			d.end(id, fails, pushdown.NoFrame)
		case step.Fails:
		case step.Below == pushdown.NoFrame:
			d.derive(item{it.level, after, step.Top}, step.Spawns, id)
		default:
			if outermost {
				d.derive(item{d.under(step.Below, it.level), after, step.Top}, nil, id)
			}
			callee, c := canonical(d.levels, level{moment: after, entry: step.Top}), caller{id, step.Below}
			if d.callers[callee] = append(d.callers[callee], c); len(d.callers[callee]) == 1 {
				d.derive(item{callee, after, step.Top}, nil)
			}
			for _, exit := range d.returns[callee] {
				d.resume(c, exit)
			}
		}
	}
}

func (d *derivation) resume(c caller, exit int32) {
	d.derive(item{d.items.values[c.item].level, d.items.values[exit].moment, c.below}, nil, c.item, exit)
}

// under returns the level inside a call that will not return to a frame.
func (d *derivation) under(frame pushdown.Frame, outer *level) *level {
	exits := make([]byte, len(d.states))
	for i, state := range d.states {
		if d.wayOut(pushdown.Head{State: state, Frame: frame}, outer) {
			exits[i] = 1
		}
	}
	return canonical(d.levels, level{entry: pushdown.NoFrame, nested: true, exits: string(exits)})
}

// wayOut reports whether the thread could finish, fail or block on its own.
func (d *derivation) wayOut(h pushdown.Head, at *level) bool {
	exits, escapes := d.solo.Exits(h)
	return escapes || slices.ContainsFunc(exits, func(state pushdown.State) bool {
		i, occurs := slices.BinarySearch(d.states, state)
		return occurs && at.exits[i] == 1
	})
}

// end lets the thread's last turn end at an item.
func (d *derivation) end(id int32, how ending, frame pushdown.Frame) {
	it := d.items.values[id]
	f, isNew := d.fates.number(fate{it.history, it.state, how, frame})
	if isNew {
		d.outcomes = append(d.outcomes, d.grammar.Symbol())
	}
	d.grammar.Add(d.outcomes[f], nil, d.symbols[id])
}
