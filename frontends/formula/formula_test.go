package formula_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/oracle"
)

func property(body string) string {
	return `<property-set xmlns="u"><property><id> q </id><description>d</description><formula>` + "\n" + body + "</formula></property></property-set>"
}

func possibly(body string) string {
	return property("<exists-path><finally>" + body + "</finally></exists-path>")
}

const countOfP = "<tokens-count><place>p</place></tokens-count>"

// outcomes gives the start of each formula's ID and text, or of its error, on a net with p, q and t.
var outcomes = map[string]string{
	"FORMULA REACHABLE p > 1 AND q # 0 OR DEADLOCK;":     "EF (((NOT (p <= 1)) AND (NOT (q = 0))) OR (DEADLOCK))",
	"/* c */ NOT (EF FIREABLE(t)) {d}":                   "AG (NOT (FIREABLE(t)))",
	"ALLPATH (G (2 * (p - 1) <= q * -3 + 4 -> INITIAL))": "AG ((NOT (2 * p + 3 * q <= 6)) OR (INITIAL))",
	"IMPOSSIBLE (TRUE <-> FALSE)":                        "AG (NOT ((TRUE) XOR (NOT (FALSE))))",
	`MAX(p + 2 * "q")`:                                   "MAX(p + 2 * q)",
	"EF p > 0 AND q > 0":                                 "1:10: AND joins whole formulas here",
	"EF (TRUE OR TRUE XOR TRUE)":                         "1:18: XOR after OR needs parentheses",
	"AG EF p = 0":                                        "1:4: EF in this position is temporal logic beyond reachability",
	"AGEF p = 0":                                         "1:1: AGEF in this position is temporal logic",
	"E (p = 0 U q = 0)":                                  "1:4: this path formula is temporal logic",
	"EF p = oo":                                          "1:8: oo is not supported",
	"EF (p>=1)":                                          `1:5: "p>=1" is read as one name; operators need spaces around them`,
	"EF (p+q >= 1)":                                      `1:5: the net has no place "p+q"; operators need spaces around them`,
	"EF pp = 1":                                          `1:4: the net has no place "pp"; did you mean "p"?`,
	"EF FIREABLE(p)":                                     `1:13: the net has no transition "p"`,
	"EF p * q = 1":                                       "1:6: this product of places is not linear",
	"EF 4611686018427387903 * p + p > 0":                 "1:4: a number of tokens goes beyond 2^62",
	"EF " + strings.Repeat("(", 20_000):                  "1:10003: the formula is nested more than 10000 levels deep",

	possibly("<integer-le><integer-constant>2</integer-constant>" + countOfP + "</integer-le>"):                      "q: EF (-1 * p <= -2)",
	property("<all-paths><globally><conjunction><true/><deadlock/><false/></conjunction></globally></all-paths>"):    "q: AG ((TRUE) AND (DEADLOCK) AND (FALSE))",
	possibly("<negation><is-fireable><transition>t</transition><transition>t</transition></is-fireable></negation>"): "q: EF (NOT (FIREABLE(t) OR FIREABLE(t)))",
	property("<place-bound><place>p</place><place>q</place></place-bound>"):                                          "q: MAX(p + q)",

	property("<exists-path><globally><true/></globally></exists-path>"): "2:14: <globally> in this position is temporal logic",
	possibly("<all-paths/>"):                              "2:23: <all-paths> in this position is temporal logic",
	possibly("<integer-le>" + countOfP + "</integer-le>"): "2:23: <integer-le> holds 1 elements, but must hold 2",
	possibly("<conjunction/>"):                            "2:23: <conjunction> is empty",
	"<property-set/>":                                     "1:16: the file ends without a <property>",
	"<pnml/>":                                             "1:1: expected <property-set>, found <pnml>",
}

func outcome(text string) string {
	b := petri.NewBuilder("")
	b.Place("p", 0)
	b.Place("q", 0)
	b.Transition("t")
	net, _ := b.Build()
	formulas, err := formula.Read(&source.File{Text: text})
	if err == nil && formulas[0].Kind == formula.Bound {
		_, err = formulas[0].Sum(net)
	} else if err == nil {
		_, err = formulas[0].Predicate(net)
	}
	if d, ok := errors.AsType[*source.Diagnostic](err); ok {
		return fmt.Sprintf("%d:%d: %s", d.Line, d.Column, d.Message)
	} else if err != nil {
		return "no diagnostic"
	}
	return strings.TrimPrefix(formulas[0].ID+": "+formulas[0].Text(), ": ")
}

func TestRead(t *testing.T) {
	for text, want := range outcomes {
		if got := outcome(text); !strings.HasPrefix(got, want) {
			t.Errorf("%s\n got %s\nwant %s", source.Clip(text), got, want)
		}
	}
}

func TestSplicedTextsGiveFormulasOrDiagnostics(t *testing.T) {
	texts := slices.DeleteFunc(slices.Sorted(maps.Keys(outcomes)), func(text string) bool { return len(text) > 1000 })
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.Random(t)
		a, b := texts[r.IntN(len(texts))], texts[r.IntN(len(texts))]
		if text := a[:r.IntN(len(a))] + b[r.IntN(len(b)):]; outcome(text) == "no diagnostic" {
			t.Fatal(text)
		}
	})
}

func TestRecognise(t *testing.T) {
	for text, want := range map[string]bool{
		" <?xml": true, "{ note }\n(NOT EF DEADLOCK)": true, "/**/ E F TRUE": true, "MAX(p)": true, "GF p = 0": true,
		"": false, `$P "EF"`: false, "E 1 in EVENTS": false, "{1} = {2}": false, `{"} EF"` + "\n} = {}": false, "{1} // } EF\n = {2}": false,
	} {
		if formula.Recognise(&source.File{Text: text}) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

// drawExpr returns a condition and its value in a marking.
func drawExpr(r *rand.Rand, net *petri.Net, m petri.Marking, depth int) (e formula.Expr, holds bool) {
	e.Op = formula.Op(r.IntN(int(formula.Deadlock) + 1))
	switch {
	case e.Op == formula.Not && depth > 0:
		e, holds = drawExpr(r, net, m, depth-1)
		return e.Negated(), !holds
	case e.Op <= formula.Xor && depth > 0:
		count := 0
		for range r.IntN(4) {
			part, holds := drawExpr(r, net, m, depth-1)
			if e.Parts = append(e.Parts, part); holds {
				count++
			}
		}
		return e, [...]bool{formula.And: count == len(e.Parts), formula.Or: count > 0, formula.Xor: count%2 == 1}[e.Op]
	case e.Op >= formula.Fireable && len(net.Transitions) > 0:
		for i, t := range net.Transitions {
			if e.Op == formula.Deadlock || i == 0 || r.IntN(2) == 0 {
				e.Terms, holds = append(e.Terms, formula.Term{Name: t.Name}), holds || oracle.Fire(m, t) != nil
			}
		}
		return e, holds == (e.Op == formula.Fireable)
	}
	e.Op, e.Constant = formula.AtLeast+formula.Op(r.IntN(3)), petri.Tokens(r.IntN(9)-4)
	excess := -e.Constant
	for range r.IntN(4) {
		p, weight := r.IntN(len(m)), petri.Tokens(r.IntN(5)-2)
		e.Terms, excess = append(e.Terms, formula.Term{Name: net.Places[p].Name, Weight: weight}), excess+weight*m[p]
	}
	return e, [...]bool{formula.AtLeast: excess >= 0, formula.AtMost: excess <= 0, formula.Equal: excess == 0}[e.Op]
}

func TestTextAndPredicateKeepTheMeaning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, net := oracle.Random(t), oracle.CounterNet(t, petri.Features{Inhibitors: true, Assignments: true})
		m := make(petri.Marking, len(net.Places))
		for p := range m {
			m[p] = petri.Tokens(r.IntN(4))
		}
		body, holds := drawExpr(r, net, m, 3)
		f := &formula.Formula{Kind: formula.Kind(r.IntN(2)), Body: body}
		again, err := formula.Read(&source.File{Text: f.Text()})
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range []*formula.Formula{f, again[0]} {
			if p, err := f.Predicate(net); err != nil || p.HoldsIn(m) != (holds == (f.Kind == formula.Possibly)) {
				t.Fatalf("the body of %s is %t in %v; error %v", f.Text(), holds, m, err)
			}
		}
	})
}

func TestAnyNameReadsBack(t *testing.T) {
	pieces := rapid.SampledFrom(strings.Split("A|F|NOT|oo|1|-|>|=|*|/|#|\"|\\|{|}|(| |\n|é|\xff|`|'", "|"))
	rapid.Check(t, func(t *rapid.T) {
		name := strings.Join(rapid.SliceOfN(pieces, 0, 3).Draw(t, "name"), "")
		for _, op := range []formula.Op{formula.Equal, formula.Fireable} {
			file := &source.File{Text: (&formula.Formula{Body: formula.Expr{Op: op, Terms: []formula.Term{{Name: name, Weight: 1}}}}).Text()}
			if again, err := formula.Read(file); err != nil || again[0].Body.Terms[0].Name != name || !formula.Recognise(file) {
				t.Fatalf("%s does not read back: %v", file.Text, err)
			}
		}
	})
}
