package reach

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// state is a marking and the values of the signals.
type state struct {
	marking petri.Marking
	high    []bool
}

func (s state) fire(net *petri.Net, t petri.Transition) state {
	next := state{slices.Clone(s.marking), slices.Clone(s.high)}
	net.Fire(next.marking, t)
	next.high[net.Transitions[t].Signal] = !s.high[net.Transitions[t].Signal]
	return next
}

func (s state) excites(tb testing.TB, net *petri.Net, t petri.Transition) bool {
	return must(petri.NewSilentSearch(net).ExcitedAfter(tb.Context(), s.marking, petri.NoTransition, t))(tb)
}

func atomValues(tb testing.TB, net *petri.Net, states ...state) func(predicate.Atom) bool {
	return func(a predicate.Atom) bool {
		s := states[a.State]
		switch {
		case a.OnMarking():
			return a.HoldsIn(s.marking)
		case a.Kind == predicate.High:
			return s.high[a.Signal]
		case a.After != petri.NoTransition && net.Enabled(s.marking, a.After):
			s = s.fire(net, a.After)
		}
		return s.excites(tb, net, a.Transition)
	}
}

func satisfies(e *Expansion, holds func(predicate.Atom) bool) bool {
	p := e.Predicate
	return logic.NewEvaluator(p.Graph, func(v logic.Var) bool { return holds(p.Atoms[v]) }).Holds(p.Root)
}

// The oracle draws a text together with a function that computes its value from scratch, in given
// states. Its values are sorted lists of numbers: a scalar is a list of one, and a Boolean is 0 or 1.

type world struct {
	states    [2]state
	variables map[string][]int
}

func (w world) with(name string, v []int) world {
	w.variables = maps.Clone(w.variables)
	w.variables[name] = v
	return w
}

type sample struct {
	text  string
	value func(world) []int
}

func (s sample) number(w world) int { return s.value(w)[0] }
func (s sample) holds(w world) bool { return s.number(w) == 1 }

func truth(b bool) []int {
	if b {
		return []int{1}
	}
	return []int{0}
}

func formula(holds func(world) bool, format string, args ...any) sample {
	return sample{"(" + fmt.Sprintf(format, args...) + ")", func(w world) []int { return truth(holds(w)) }}
}

func (s sample) String() string { return s.text }

// sort is a type of the oracle, and whether a value may depend on the state.
type sort struct {
	kind          kind
	set, stateful bool
}

const oracleNodes = 5 // places, and transitions

type oracle struct {
	tb      testing.TB
	t       *rapid.T
	net     *petri.Net
	reading Reading
	scope   map[string]sort
	inAfter bool
	depth   int
}

func (o oracle) below(n int) int { return rapid.IntRange(0, n-1).Draw(o.t, "choice") }

func oneOf[T any](o oracle, choices ...T) T { return choices[o.below(len(choices))] }

// drawNet has the signals 0 and 1. Its last transition may be a dummy, which always loses tokens.
func (o oracle) drawNet() *petri.Net {
	b := petri.NewSTGBuilder("random")
	b.Signal("a", petri.Output, petri.Low)
	b.Signal("b", petri.Output, petri.Low)
	for i := range oracleNodes {
		b.Place(fmt.Sprint("p", i), 0)
	}
	for i := range oracleNodes {
		if i == oracleNodes-1 && oneOf(o, true, false) {
			t := b.SignalTransition("tau", b.Signal("tau", petri.Dummy, petri.Unknown), petri.NoEdge)
			b.Arc(petri.In, t, 0, 1)
			b.Arc(petri.Out, t, 1, 1)
			break
		}
		t := b.SignalTransition(fmt.Sprint("t", i), petri.Signal(i%2), petri.Toggle)
		for range 1 + o.below(4) {
			b.Arc(oneOf(o, petri.In, petri.Out, petri.In, petri.Read), t, petri.Place(o.below(oracleNodes)), oneOf[petri.Tokens](o, 1, 1, 2))
		}
	}
	return must(b.Build())(o.tb)
}

func (o oracle) drawState() state {
	s := state{high: []bool{oneOf(o, true, false), oneOf(o, true, false), false}}
	for range oracleNodes {
		s.marking = append(s.marking, oneOf[petri.Tokens](o, 1, 0, 2, 3))
	}
	return s
}

func (o oracle) declare(s sort) (oracle, string) {
	name := oneOf(o, "x", "y", "z", "sig")
	o.scope = maps.Clone(o.scope)
	o.scope[name] = s
	return o, name
}

func (o oracle) elementKind() kind {
	return oneOf(o, kindTransition, kindPlace, kindSignal, kindInteger)
}

func (o oracle) draw(s sort) sample {
	o.depth--
	for _, name := range slices.Sorted(maps.Keys(o.scope)) {
		if v := o.scope[name]; v.kind == s.kind && v.set == s.set && (s.stateful || !v.stateful) && o.below(3) < 2 {
			return sample{name, func(w world) []int { return w.variables[name] }}
		}
	}
	switch choice := o.below(10); {
	case o.depth > 0 && choice == 8:
		bound := oneOf(o, sort{kind: kindBoolean, stateful: true}, sort{kind: o.elementKind(), set: oneOf(o, true, false)})
		definition := o.draw(bound)
		inner, name := o.declare(bound)
		body := inner.draw(s)
		return sample{fmt.Sprintf("let %s = %v {%v}", name, definition, body), func(w world) []int { return body.value(w.with(name, definition.value(w))) }}
	case o.depth > 0 && choice == 9:
		condition, then, otherwise := o.draw(sort{kind: kindBoolean, stateful: s.stateful}), o.draw(s), o.draw(s)
		return sample{fmt.Sprintf("(%v ? %v : %v)", condition, then, otherwise), func(w world) []int {
			if condition.holds(w) {
				return then.value(w)
			}
			return otherwise.value(w)
		}}
	case s.set:
		return o.drawSet(s.kind)
	case s.kind != kindBoolean:
		return o.drawScalar(s.kind)
	case o.depth > 0 && choice < 4:
		return o.drawIterator(s)
	case o.depth > 0 && choice < 6:
		return o.drawConnective(s)
	case s.stateful:
		return o.drawAtom()
	}
	return o.drawTest()
}

func (o oracle) drawScalar(k kind) sample {
	if k == kindInteger && o.depth > 0 && oneOf(o, true, false) {
		set, node := o.draw(sort{kind: o.elementKind(), set: true}), o.draw(sort{kind: kindPlace})
		return sample{fmt.Sprintf("(card %v - #%v)", set, node), func(w world) []int { return []int{len(set.value(w)) - node.number(w)} }}
	}
	n := o.below(oracleNodes)
	if k == kindSignal {
		n %= 2
	}
	return sample{fmt.Sprintf("(%s %d)", k.letter(), n), func(world) []int { return []int{n} }}
}

func setSample(elements func(world) []int, format string, args ...any) sample {
	return sample{"(" + fmt.Sprintf(format, args...) + ")", func(w world) []int {
		return slices.Compact(slices.Sorted(slices.Values(elements(w))))
	}}
}

func (o oracle) drawSet(k kind) sample {
	choice := o.below(5)
	switch {
	case o.depth > 0 && choice == 2:
		a, b, operator := o.draw(sort{kind: k, set: true}), o.draw(sort{kind: k, set: true}), oneOf(o, "+", "*", `\`)
		return setSample(func(w world) []int {
			if operator == "+" {
				return slices.Concat(a.value(w), b.value(w))
			}
			return slices.DeleteFunc(slices.Clone(a.value(w)), func(e int) bool { return slices.Contains(b.value(w), e) != (operator == "*") })
		}, "%v %s %v", a, operator, b)
	case o.depth > 0 && choice == 3:
		inner, head, bindings := o.drawBinder(false)
		body := inner.draw(sort{kind: k})
		return setSample(func(w world) (elements []int) {
			for _, bound := range bindings(w) {
				elements = append(elements, body.number(bound))
			}
			return elements
		}, "gather %s {%v}", head, body)
	case choice == 1 && k == kindPlace:
		from := o.draw(sort{kind: kindTransition, set: oneOf(o, false, true)})
		return setSample(func(w world) (places []int) {
			for _, t := range from.value(w) {
				for _, a := range slices.Concat(o.net.Transitions[t].In, o.net.Transitions[t].Read) {
					places = append(places, int(a.Place))
				}
			}
			return places
		}, "pre %v", from)
	case choice == 0 && k.among(kindPlace|kindTransition):
		return setSample(func(world) []int { return []int{0, 1, 2, 3, 4} }, "%s", map[kind]string{kindPlace: "PLACES", kindTransition: "TRANSITIONS"}[k])
	}
	a, b := o.draw(sort{kind: k}), o.draw(sort{kind: k})
	return setSample(func(w world) []int { return []int{a.number(w), b.number(w)} }, "{%v, %v}", a, b)
}

// drawBinder returns the scope inside `x in X s.t. f`, that text, and the bindings that pass the filter.
func (o oracle) drawBinder(stateful bool) (oracle, string, func(world) []world) {
	k := o.elementKind()
	set := o.draw(sort{kind: k, set: true})
	inner, name := o.declare(sort{kind: k})
	head, filter := fmt.Sprintf("%s in %v", name, set), formula(func(world) bool { return true }, "true")
	if o.below(3) == 2 {
		filter = inner.draw(sort{kind: kindBoolean, stateful: stateful})
		head += " s.t. " + filter.text
	}
	return inner, head, func(w world) (passed []world) {
		for _, element := range set.value(w) {
			if bound := w.with(name, []int{element}); filter.holds(bound) {
				passed = append(passed, bound)
			}
		}
		return passed
	}
}

func (o oracle) drawIterator(s sort) sample {
	if s.stateful && !o.inAfter && o.below(3) == 0 {
		t := o.draw(sort{kind: kindTransition})
		o.inAfter = true
		body := o.draw(s)
		return formula(func(w world) bool {
			fired := petri.Transition(t.number(w))
			if !o.net.Enabled(w.states[0].marking, fired) {
				return false
			}
			w.states[0] = w.states[0].fire(o.net, fired)
			return body.holds(w)
		}, "after %v {%v}", t, body)
	}
	inner, head, bindings := o.drawBinder(s.stateful)
	body, bound := inner.draw(s), o.draw(sort{kind: kindInteger})
	keyword := oneOf(o, "xorsum", "forall", "exists", "threshold["+bound.text+"]")
	return formula(func(w world) bool {
		all, count := bindings(w), 0
		for _, binding := range all {
			count += body.number(binding)
		}
		verdict, ok := map[string]bool{"forall": count == len(all), "exists": count > 0, "xorsum": count%2 == 1}[keyword]
		return verdict || !ok && count >= bound.number(w)
	}, "%s %s {%v}", keyword, head, body)
}

func (o oracle) drawConnective(s sort) sample {
	a, b, c := o.draw(s), o.draw(s), o.draw(s)
	format := oneOf(o, "%v ^ %v ^ %v", "%v & ~%v & %v", "%v | %v | %v", "%v -> %v -> %v", "%v <-> %v <-> %v", "[2](%v, %v, %v)")
	return formula(func(w world) bool {
		x, y, z := a.holds(w), b.holds(w), c.holds(w)
		return map[string]bool{
			"%v ^ %v ^ %v": x != y != z, "%v & ~%v & %v": x && !y && z, "%v | %v | %v": x || y || z,
			"%v -> %v -> %v": !x || !y || z, "%v <-> %v <-> %v": x == y == z, "[2](%v, %v, %v)": x && y || y && z || x && z,
		}[format]
	}, format, a, b, c)
}

func (o oracle) drawRelation() (string, func(a, b int) bool) {
	relation := oneOf(o, "=", "!=", "<", "<=", ">", ">=")
	return relation, func(a, b int) bool {
		return map[string]bool{"=": a == b, "!=": a != b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b}[relation]
	}
}

func (o oracle) drawTest() sample {
	k := o.elementKind()
	a := o.draw(sort{kind: k})
	if oneOf(o, true, false) {
		set := o.draw(sort{kind: k, set: true})
		return formula(func(w world) bool { return slices.Contains(set.value(w), a.number(w)) }, "%v in %v", a, set)
	}
	b := o.draw(sort{kind: k})
	relation, related := o.drawRelation()
	return formula(func(w world) bool { return related(a.number(w), b.number(w)) }, "%v %s %v", a, relation, b)
}

func (o oracle) drawAtom() sample {
	k, which := oneOf(o, kindTransition, kindSignal, kindPlace, kindInteger), oneOf(o, 0, 0, 1)
	argument := o.draw(sort{kind: k})
	atom := func(symbol string, holds func(s state, id int) bool) sample {
		return formula(func(w world) bool { return holds(w.states[which], argument.number(w)) }, "%s%v", (symbol + symbol)[:1+which], argument)
	}
	enabled := func(s state, t petri.Transition) bool {
		if o.reading == Through || o.reading == Default && k == kindSignal {
			return s.excites(o.tb, o.net, t)
		}
		return o.net.Enabled(s.marking, t)
	}
	switch k {
	case kindPlace:
		return atom("$", func(s state, p int) bool { return s.marking[p] > 0 })
	case kindTransition:
		return atom("@", func(s state, t int) bool { return enabled(s, petri.Transition(t)) })
	case kindSignal:
		symbol := oneOf(o, "@", "$", "'")
		return atom(symbol, func(s state, signal int) bool {
			excited := slices.ContainsFunc(o.net.Signals[signal].Transitions, func(t petri.Transition) bool { return enabled(s, t) })
			return (symbol != "@" && s.high[signal]) != (symbol != "$" && excited)
		})
	}
	place := o.draw(sort{kind: kindPlace})
	tokens := sample{"tokens " + place.text, func(w world) []int { return []int{int(w.states[0].marking[place.number(w)])} }}
	sides := oneOf(o, [2]sample{tokens, argument}, [2]sample{argument, tokens})
	relation, related := o.drawRelation()
	return formula(func(w world) bool { return related(sides[0].number(w), sides[1].number(w)) }, "%v %s %v", sides[0], relation, sides[1])
}

func drawFormula(tb testing.TB, t *rapid.T) (oracle, sample) {
	o := oracle{tb: tb, t: t, scope: map[string]sort{}, depth: 6}
	o.net, o.reading = o.drawNet(), oneOf(o, Default, Direct, Through)
	return o, o.draw(sort{kind: kindBoolean, stateful: true})
}

func TestExpansionAgreesWithOracle(t *testing.T) {
	agrees := func(rt *rapid.T) {
		o, s := drawFormula(t, rt)
		model := Model{Net: o.net, Dummies: o.reading}
		e, err := tryExpand(t, model, s.text)
		if err != nil {
			rt.Fatal(err)
		}
		explained := expand(t, model, s.text+` & because "reached" {true}`)
		for range 6 {
			w := world{[2]state{o.drawState(), o.drawState()}, map[string][]int{}}
			holds, want := atomValues(t, o.net, w.states[:]...), s.holds(w)
			if satisfies(e, holds) != want {
				rt.Fatalf("%s should be %t in %v", s.text, want, w.states)
			}
			lines := explained.Explain(t.Context(), func(a predicate.Atom) bool {
				if !slices.Contains(explained.Predicate.Atoms, a) {
					rt.Fatalf("explaining %s asks for the new atom %+v", s.text, a)
				}
				return holds(a)
			})
			if len(lines) <= maxLines && slices.Contains(lines, "reached") != want {
				rt.Fatalf("%s is %t in %v, but is explained as %q", s.text, want, w.states, lines)
			}
		}
	}
	// One batch of the default size is too few to meet the rarer nestings.
	for range 15 {
		rapid.Check(t, agrees)
	}
}

func TestMangledTextsNeverPanic(t *testing.T) {
	model := stg(t, silent)
	model.Memory = 1 << 24
	pieces := []string{`"`, `\`, `"a[-\\(*"`, "\xff", "/*", "//", "\r", "0", "$$", "'", "@", "EVENTS", "CONDITIONS", "&&", "||", "a"}
	pieces = append(pieces, symbols[reachDialect][tokenNot:]...)
	for _, o := range operators {
		pieces = append(pieces, " "+o.name+" ")
	}
	for _, k := range keywords {
		pieces = append(pieces, " "+k.word+" ")
	}
	rapid.Check(t, func(rt *rapid.T) {
		o, s := drawFormula(t, rt)
		for range 30 {
			text := s.text
			for range 1 + o.below(2) {
				at := o.below(len(text) + 1)
				text = text[:at] + oneOf(o, pieces...) + text[min(at+oneOf(o, 0, 1, 3, len(text)), len(text)):]
			}
			_, _, constantErr := Evaluate(t.Context(), file(text), model)
			_, assertionErr := ParseAssertion(file(text))
			e, err := tryExpand(t, model, text)
			if err == nil {
				e.Explain(t.Context(), func(a predicate.Atom) bool { return a.Place%2 == 0 })
			}
			for _, err := range []error{constantErr, assertionErr, err} {
				if err != nil {
					wantDiagnostic(t, text, err, "")
				}
			}
		}
	})
}

// Every operator meets every type: it is refused, gives a value, or fails with a message.
func TestOperatorsOnEveryType(t *testing.T) {
	model := stg(t, silent)
	for _, o := range operators {
		accepted := 0
		for _, scalar := range []string{`true`, `1`, `"p0"`, `P 0`, `T 0`, `S 0`, `C 0`, `E 0`, `(1, 2)`, `fail "a"`} {
			for _, argument := range []string{"x", "{x}", `({x} \ {x})`, "{{x}}"} {
				use := "let v = " + o.name + " " + argument + " {true}"
				text := fmt.Sprintf("forall x in {%s} {%s}", scalar, use)
				spec, err := Parse(file(text))
				if err == nil {
					accepted++
					_, err = spec.Expand(t.Context(), model)
				}
				if err != nil {
					wantDiagnostic(t, text, err, "")
				}
			}
		}
		if accepted == 0 {
			t.Errorf("%s accepts no argument", o.name)
		}
	}
}
