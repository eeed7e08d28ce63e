package reach

import (
	"math/bits"

	"github.com/reachsat/reachsat/frontends/predicate"
)

// An expansion avoids repeating work in two ways. An expression that does not mention the
// innermost loop around it has a memo, which lasts until a loop that it does mention moves on. And
// the costly operators on places, transitions and signals have a table of their results. Both are
// filled on first use, so neither changes what is evaluated first or which error is met.

// loopLevel counts the binders of iterators around a point of the text. An `after` counts as one,
// since it binds the moment. All levels from deepestLevel on are treated as one.
type loopLevel uint8

const deepestLevel loopLevel = 63

func (l loopLevel) inner() loopLevel { return min(l+1, deepestLevel) }

// loopSet has the bit of each level that a value depends on.
type loopSet uint64

func (s loopSet) innermost() loopLevel { return loopLevel(bits.Len64(uint64(s|1)) - 1) }

// upTo drops the levels inside l.
func (s loopSet) upTo(l loopLevel) loopSet { return s & (2<<l - 1) }

// memoPlan says where the value of a node is remembered, and for how long.
type memoPlan struct {
	id    int32     // from 1; 0 for no memo
	level loopLevel // the memo is stale once this level binds anew
}

// tableID numbers the tables from 1; 0 is none.
type tableID int32

type tableKey struct {
	meaning    *meaning
	argument   kind
	state      predicate.State
	predefined *predefinedSet
}

type planner struct {
	spec   *Spec
	tables map[tableKey]tableID
	moment loopSet // the level of the enclosing `after`, if any
}

func planReuse(spec *Spec) {
	p := planner{spec: spec, tables: map[tableKey]tableID{}}
	p.plan(spec.root, 0)
	spec.tables = len(p.tables)
}

// plan returns the loops on which a node at that level depends.
func (p *planner) plan(n *node, level loopLevel) loopSet {
	var loops loopSet
	switch n.op {
	case opLiteral:
		return 0
	case opVariable:
		return n.variable.loops
	case opPredefined:
		n.table = p.table(tableKey{predefined: n.predefined})
		return 0
	case opLet:
		for _, b := range n.binders {
			b.target.variable.loops = p.plan(b.source, level)
			loops |= b.target.variable.loops
		}
		loops |= p.plan(n.body(), level)
	case opForall, opExists, opXorsum, opThreshold, opSum, opGather:
		loops = p.planIterator(n, level)
	case opAfter:
		loops = p.plan(n.operands[1], level)
		n.level = level.inner()
		p.moment = 1 << n.level
		loops |= p.plan(n.body(), n.level).upTo(level)
		p.moment = 0
	default:
		for _, o := range n.operands {
			loops |= p.plan(o, level)
		}
		if n.isAtom() && n.state == 0 {
			loops |= p.moment
		}
	}
	if needs := loops.innermost(); needs < level {
		p.spec.memos++
		n.memo = memoPlan{int32(p.spec.memos), needs}
	}
	if n.op == opPrefix && loops != 0 && n.worthTabulating() {
		n.table = p.table(tableKey{meaning: n.meaning, argument: n.operands[0].typ.kind, state: n.state})
	}
	return loops
}

func (p *planner) planIterator(n *node, level loopLevel) (loops loopSet) {
	inner := level
	for i := range n.binders {
		b := &n.binders[i]
		loops |= p.plan(b.source, inner)
		inner = inner.inner()
		b.level = inner
		for _, t := range b.target.variables(nil) {
			t.variable.loops = 1 << inner
		}
	}
	loops |= p.plan(n.filter(), inner) | p.plan(n.body(), inner)
	if n.op == opThreshold {
		loops |= p.plan(n.operands[2], level)
	}
	return loops.upTo(level)
}

func (p *planner) table(key tableKey) tableID {
	if p.tables[key] == 0 {
		p.tables[key] = tableID(len(p.tables) + 1)
	}
	return p.tables[key]
}

// isAtom reports whether the node itself reads a state.
func (n *node) isAtom() bool { return n.op == opTokens || n.op == opPrefix && n.stateful }

func (n *node) worthTabulating() bool {
	return n.operands[0].typ.kind.among(netKinds) && (n.stateful || n.typ.kind.among(kindSet|kindString))
}

// remembered is a memo or a cell of a table.
type remembered struct {
	value value
	stamp uint64 // 0 while it is empty; in a memo, that of the binding under which it was computed
}

type memo struct {
	remembered
	bytes int64
}

// recall evaluates a node that has a memo.
func (x *expander) recall(n *node) value {
	m := &x.memos[n.memo.id-1]
	if stamp := x.stamps[n.memo.level]; m.stamp != stamp {
		before := x.temporary
		m.remembered = remembered{x.compute(n), stamp}
		bytes := x.temporary - before
		if m.value.parts == nil {
			bytes = 0
		}
		x.lasting += bytes - m.bytes
		m.bytes = bytes
	}
	return m.value
}

// rebind makes stale the memos that depend on a level.
func (x *expander) rebind(level loopLevel) {
	x.spend(1)
	x.clock++
	x.stamps[level] = x.clock
}

// cell returns where the result of n for a node of the net is kept.
func (x *expander) cell(n *node, id int64) *remembered {
	table := &x.tables[n.table-1]
	if *table == nil {
		size := 1
		if n.op == opPrefix {
			size = x.count(n, n.operands[0].typ.kind)
		}
		x.lasting += int64(size) * cellBytes
		*table = make([]remembered, size)
	}
	return &(*table)[id]
}

// fill computes the value of a cell, whose memory is then never given back.
func (x *expander) fill(cell *remembered, compute func() value) {
	before := x.temporary
	*cell = remembered{compute(), 1}
	x.lasting += x.temporary - before
	x.temporary = before
}
