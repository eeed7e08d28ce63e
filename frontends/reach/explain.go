package reach

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/stats"
)

// An explanation is for reading, so it fits on a screen.
const (
	maxLines      = 12
	maxLineLength = 400
	maxReasons    = 100 * maxLines // many may read alike
)

// Explain says in a few lines why the predicate is true of a witness whose atoms holds evaluates.
// The lines are the sentences of `because` and the bindings that decide the value or, failing
// those, the deciding atoms. There may be none; if ctx ends, there may be fewer.
// Explain leaves the predicate unchanged, and may be called concurrently.
func (e *Expansion) Explain(ctx context.Context, holds func(predicate.Atom) bool) []string {
	defer stats.Enter(ctx, stats.Decode).Leave()
	if e.spec.dialect == assertionDialect {
		return e.signalValues(holds)
	}
	w := explainer{expander: newExpander(ctx, e.spec, e.model), explained: make([]bool, e.spec.variables)}
	w.derived = e.known
	w.witness = logic.NewEvaluator(w.graph, func(v logic.Var) bool { return holds(w.builder.AtomOf(v)) })
	// Running out of time or memory only cuts the explanation short.
	_ = w.run(func() {
		if w.holds(e.spec.root) {
			w.explain(e.spec.root, true)
		}
	})
	return w.lines()
}

func (e *Expansion) signalValues(holds func(predicate.Atom) bool) []string {
	var values []string
	for _, atom := range e.Predicate.Atoms {
		if atom.Kind != predicate.High {
			continue
		}
		level := " = 0"
		if holds(atom) {
			level = " = 1"
		}
		values = append(values, e.model.Net.Signals[atom.Signal].Name+level)
	}
	if values == nil {
		return nil
	}
	return []string{shorten(strings.Join(values, ", "), maxLineLength)}
}

// explainer walks the parts of the tree that decide its value. Its expander has a witness, so every
// formula evaluates to a constant.
type explainer struct {
	*expander
	reasons   []reason
	atoms     []string
	explained []bool // by variable: has its current definition been walked?
	depth     int
}

// reason is the sentence of a `because`, or bindings from the outermost to the innermost.
type reason struct {
	text     string
	sentence bool
}

func (w *explainer) lines() []string {
	var lines []string
	for _, r := range w.reasons {
		lines = appendLine(lines, r.text)
	}
	if lines == nil {
		lines = w.atoms
	}
	if len(lines) > maxLines {
		lines = append(lines[:maxLines], "...")
	}
	return lines
}

// appendLine adds a new line, up to one more than can be shown.
func appendLine(lines []string, line string) []string {
	if line = shorten(line, maxLineLength); len(lines) > maxLines || slices.Contains(lines, line) {
		return lines
	}
	return append(lines, line)
}

func (w *explainer) holds(n *node) bool { return w.term(n) == logic.True }

// explain records why a Boolean node has the given value.
func (w *explainer) explain(n *node, value bool) {
	// Following definitions can lead deeper than the text is nested.
	if w.depth > 2*maxDepth {
		return
	}
	w.depth++
	switch n.op {
	case opVariable:
		w.explainDefinition(n.variable, value)
	case opNot:
		w.explain(n.operands[0], !value)
	case opAnd, opOr, opImplies:
		w.explainJunction(n, value)
	case opParity:
		for _, o := range n.operands {
			w.explain(o, w.holds(o))
		}
	case opAtLeast:
		for _, o := range n.operands[1:] {
			if w.holds(o) == value {
				w.explain(o, value)
			}
		}
	case opConditional:
		condition, branch := w.holds(n.operands[0]), n.operands[2]
		if condition {
			branch = n.operands[1]
		}
		w.explain(n.operands[0], condition)
		w.explain(branch, value)
	case opLet:
		w.define(n)
		for _, b := range n.binders {
			w.explained[b.target.variable.slot] = false
		}
		w.explain(n.body(), value)
	case opForall, opExists, opXorsum, opThreshold:
		if value == (n.op != opForall) {
			w.explainInstances(n)
		}
	case opAfter:
		w.explainAfter(n, value)
	case opBecause:
		if value {
			w.reasons = append(w.reasons, reason{w.sentence(n.operands[1]), true})
		} else {
			w.explain(n.body(), false)
		}
	default:
		if n.stateful && len(w.atoms) <= maxLines {
			w.atoms = appendLine(w.atoms, w.describeAtom(n, value))
		}
	}
	w.depth--
}

func (w *explainer) explainDefinition(v *variable, value bool) {
	if v.definition == nil || w.explained[v.slot] {
		return
	}
	w.explained[v.slot] = true
	after := w.after
	if !v.inAfter {
		w.after = petri.NoTransition
	}
	w.explain(v.definition, value)
	w.after = after
}

func (w *explainer) explainJunction(n *node, value bool) {
	settled := value == (n.op != opAnd)
	for i, o := range n.operands {
		if deciding := n.decidedBy(i); !settled {
			w.explain(o, !deciding)
		} else if w.holds(o) == deciding {
			w.explain(o, deciding)
			return
		}
	}
}

// explainInstances explains the first binding that counts or, where several are needed, all of them.
func (w *explainer) explainInstances(n *node) {
	w.each(n, func() bool {
		if w.instance(n) == logic.False {
			return true
		}
		first := len(w.reasons)
		w.explain(n.filter(), true)
		w.explain(n.body(), n.op != opForall)
		w.attributeTo(w.bindings(n), first)
		return (n.op == opThreshold || n.op == opXorsum) && len(w.reasons) < maxReasons
	})
}

// attributeTo puts bindings before the reasons from first on, unless a sentence speaks for them.
func (w *explainer) attributeTo(bindings string, first int) {
	inner := w.reasons[first:]
	switch {
	case bindings == "" || slices.ContainsFunc(inner, func(r reason) bool { return r.sentence }):
	case len(inner) == 0:
		w.reasons = append(w.reasons, reason{text: bindings})
	default:
		for i := range inner {
			inner[i].text = shorten(bindings+", "+inner[i].text, maxLineLength)
		}
	}
}

func (w *explainer) bindings(n *node) string {
	var bindings []string
	for _, b := range n.binders {
		for _, t := range b.target.variables(nil) {
			v := t.variable
			bindings = append(bindings, v.name+" = "+w.mention(w.variables[v.slot], v.typ))
		}
	}
	return strings.Join(bindings, ", ")
}

func (w *explainer) explainAfter(n *node, value bool) {
	t := petri.Transition(w.eval(n.operands[1]).number)
	if w.enabledNow(t) == logic.False {
		w.atoms = appendLine(w.atoms, w.mentionTransition(t)+" is not enabled")
		return
	}
	w.enterAfter(n, t)
	w.explain(n.body(), value)
	w.after = petri.NoTransition
}

func (w *explainer) mentionTransition(t petri.Transition) string {
	return w.mention(scalar(t), simpleType(kindTransition))
}

// sentence returns the text of a `because`, or the reason why it has none.
func (w *explainer) sentence(n *node) (text string) {
	terms, items, after, temporary := len(w.terms), len(w.items), w.after, w.temporary
	err := source.Attempt(func() { text = w.eval(n).text() })
	w.terms, w.items, w.after, w.temporary = w.terms[:terms], w.items[:items], after, temporary
	if diagnostic, ok := errors.AsType[*source.Diagnostic](err); ok {
		return diagnostic.Message
	}
	if err != nil {
		return err.Error()
	}
	return text
}

func (w *explainer) describeAtom(n *node, value bool) string {
	if n.op == opCompare {
		return fmt.Sprintf("%s is %t", w.spellLinear(n), value)
	}
	text := fmt.Sprintf("%s%s is %t", spellingAt(w.spec.file, n.at), w.mention(w.eval(n.operands[0]), n.operands[0].typ), value)
	if after := w.moment(n).After; after != petri.NoTransition {
		text += " after " + w.mentionTransition(after)
	}
	return text
}
