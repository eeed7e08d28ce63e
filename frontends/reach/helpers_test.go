package reach

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/astg"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/unfold"
)

// handshake is one cycle: req+ ack+ busy~ req- ack- busy~/1.
const handshake = `.inputs req
.outputs ack
.internal busy
.graph
idle req+
req+ asked
asked ack+
ack+ served
served busy~
busy~ done
done req-
req- released
released ack-
ack- closing
closing busy~/1
busy~/1 idle
.marking {idle}
.end
`

// silent has the dummy tau between a+ and x+.
const silent = `.inputs a
.outputs x
.dummy tau
.graph
p0 a+
a+ p1
p1 tau
tau p2
p2 x+
x+ p3
p3 a-
a- p4
p4 x-
x- p0
.marking {p0}
.end
`

func file(text string) *source.File { return &source.File{Name: "test", Text: text} }

func modelOf(tb testing.TB, net *petri.Net) Model {
	prefix := func() (*unfold.Prefix, error) { return unfold.Build(tb.Context(), net, unfold.Options{}) }
	return Model{Net: net, Prefix: prefix, InitialCode: func() (petri.Code, error) {
		p, err := prefix()
		if err != nil {
			return nil, err
		}
		return p.InitialCode(), nil
	}}
}

func must[T any](result T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return result
	}
}

func stg(tb testing.TB, text string) Model {
	tb.Helper()
	net, _, err := astg.Read(file(text))
	return modelOf(tb, must(net, err)(tb))
}

// weighted is a plain net: `take` moves two tokens of `stock` to one of `out` while it reads `key`,
// and `refill` adds a token to `stock` unless `out` has three.
func weighted(tb testing.TB) Model {
	b := petri.NewBuilder("weighted")
	stock, out, key := b.Place("stock", 2), b.Place("out", 0), b.Place("key", 1)
	take, refill := b.Transition("take"), b.Transition("refill")
	b.Arc(petri.In, take, stock, 2)
	b.Arc(petri.Read, take, key, 1)
	b.Arc(petri.Out, take, out, 1)
	b.Arc(petri.Out, refill, stock, 1)
	b.Arc(petri.Inhibit, refill, out, 3)
	return Model{Net: must(b.Build())(tb)}
}

func tryExpand(tb testing.TB, model Model, text string) (*Expansion, error) {
	spec, err := Parse(file(text))
	if err != nil {
		return nil, err
	}
	return spec.Expand(tb.Context(), model)
}

func expand(tb testing.TB, model Model, text string) *Expansion {
	tb.Helper()
	return must(tryExpand(tb, model, text))(tb)
}

// wantDiagnostic checks that err is a diagnostic whose "line:column: message" contains want.
func wantDiagnostic(tb testing.TB, text string, err error, want string) {
	tb.Helper()
	d, ok := errors.AsType[*source.Diagnostic](err)
	if !ok || !strings.Contains(fmt.Sprintf("%d:%d: %s", d.Line, d.Column, d.Message), want) {
		tb.Errorf("%s\n got: %v\nwant: %s", shorten(text, maxQuoted), err, want)
	}
}

func showAtom(net *petri.Net, a predicate.Atom) string {
	var text string
	switch a.Kind {
	case predicate.Marked:
		if text = net.Places[a.Place].Name; a.Tokens != 1 {
			text += fmt.Sprintf(">=%d", a.Tokens)
		}
	case predicate.Linear:
		for _, term := range *a.Sum {
			text += fmt.Sprintf("%+d%s", term.Weight, net.Places[term.Place].Name)
		}
		text += fmt.Sprintf(">=%d", a.Tokens)
	case predicate.High:
		text = net.Signals[a.Signal].Name
	case predicate.Excited:
		if text = "excited:" + net.Transitions[a.Transition].Name; a.After != petri.NoTransition {
			text += ":after:" + net.Transitions[a.After].Name
		}
	case predicate.InCut:
		text = fmt.Sprint("cut:", a.Condition)
	case predicate.Fired:
		text = fmt.Sprint("fired:", a.Event)
	case predicate.EventEnabled:
		text = fmt.Sprint("enabled:", a.Event)
	case predicate.EventExcited:
		text = fmt.Sprint("excited:", a.Event)
	}
	return text + strings.Repeat("'", int(a.State))
}

// showTerm dumps a term with its operands sorted, so that the order of creation does not show.
func showTerm(net *petri.Net, p *predicate.Predicate, t logic.Term) string {
	if t.IsConstant() {
		return fmt.Sprint(t == logic.True)
	}
	op := p.Graph.Op(t)
	isOr := op == logic.OpAnd && t.Negated()
	var operands []string
	for _, o := range p.Graph.Operands(t) {
		operands = append(operands, showTerm(net, p, o.NotIf(isOr)))
	}
	slices.Sort(operands)
	list, sign := "("+strings.Join(operands, " ")+")", ""
	if t.Negated() {
		sign = "~"
	}
	switch {
	case isOr:
		return "or" + list
	case op == logic.OpAnd:
		return "and" + list
	case op == logic.OpXor:
		return sign + "xor" + list
	case op == logic.OpAtLeast:
		return fmt.Sprintf("%satleast%d%s", sign, p.Graph.Bound(t), list)
	}
	return sign + showAtom(net, p.Atoms[p.Graph.Var(t)])
}

func show(e *Expansion) string { return showTerm(e.model.Net, e.Predicate, e.Predicate.Root) }

// wantTerms checks the dump of each text's expansion.
func wantTerms(t *testing.T, model Model, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := show(expand(t, model, c[0])); got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

// wantValues checks the value of each constant text.
func wantValues(t *testing.T, model Model, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got, _, err := Evaluate(t.Context(), file(c[0]), model); err != nil || got != c[1] {
			t.Errorf("%s\n got: %s (error: %v)\nwant: %s", shorten(c[0], maxQuoted), got, err, c[1])
		}
	}
}

// wantErrors checks the diagnostic of each text.
func wantErrors(t *testing.T, try func(string) error, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		wantDiagnostic(t, c[0], try(c[0]), c[1])
	}
}
