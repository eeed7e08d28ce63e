package check_test

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/dimacs"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/solvers"
)

func TestMisuseIsRefused(t *testing.T) {
	vme, prog, balloons := example("vme.g"), example("programs/livelock.prog"), example("retries.vassb")
	model := func(m *load.Model, options check.Options, properties ...check.Property) error {
		results, err := check.Model(t.Context(), m, properties, options)
		if len(results) > 0 {
			t.Errorf("%d results came before the error %v", len(results), err)
		}
		return err
	}
	never := func(term func(*predicate.Builder) logic.Term) error {
		b := predicate.NewBuilder(vme.Net)
		_, err := check.Never("p", b, term(b))
		return err
	}
	none, now := check.Options{}, predicate.In(0)
	spent := petri.NewBuilder("")
	source.Must(spent.Build())
	for want, err := range map[string]error{
		"the model has no net":        model(nil, none),
		"no net, program or VASS":     model(&load.Model{}, none),
		"not made by a petri.Builder": model(&load.Model{Net: &petri.Net{Places: []petri.PlaceInfo{{Name: "p"}}}}, none),
		"the net is nil":              check.Run(t.Context(), prog.Net, nil, none, func(check.Result) {}),
		"report results to is nil":    check.RunModel(t.Context(), vme, nil, none, nil),
		"to is nil":                   check.RunModel(t.Context(), prog, nil, none, nil),
		"not made by this package":    model(vme, none, check.Property{Name: "csc"}),
		"formula of property":         model(vme, none, check.Formula("f", nil)),
		"text of property":            second(check.Reach("r", nil)),
		"it is for programs":          model(vme, none, named(t, "termination")),
		"a program has no property":   model(prog, none, named(t, "csc")),
		"balloons has no property":    model(balloons, none, named(t, "assertions")),
		"only properties from":        model(prog, none, reachText(t, "true")),
		`did you mean "termination"`:  second(check.Named("terminaton")),
		"k is -1":                     model(prog, check.Options{K: new(-1)}),
		"Threads is -1":               model(vme, check.Options{Threads: -1}),
		"Memory is -1":                model(prog, check.Options{Memory: -1}),
		"needs a Name and a New":      model(vme, check.Options{Backends: []solvers.Backend{{Name: "mine"}}}),
		"needs a function":            model(vme, check.Options{OwnEncodings: []encodings.Value{{}}}),
		"built for another net":       model(example("vme.g"), none, source.Must(check.Never("p", predicate.NewBuilder(vme.Net), logic.True))),
		"needs a builder":             second(check.Never("p", nil, logic.True)),
		"no place 99":                 never(func(b *predicate.Builder) logic.Term { return b.Marked(now, 99, 1) }),
		"no signal 99":                never(func(b *predicate.Builder) logic.Term { return b.High(now, 99) }),
		"no state 64":                 never(func(b *predicate.Builder) logic.Term { return b.Marked(predicate.In(64), 0, 1) }),
		"that the builder did not":    never(func(b *predicate.Builder) logic.Term { return b.Graph.NewVar() }),
		"not one of this builder":     never(func(*predicate.Builder) logic.Term { return logic.NewGraph().NewVar() }),
		"has made its net already":    second(spent.Build()),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func second[T any](_ T, err error) error { return err }

func TestTracesWriteRepetitionsOut(t *testing.T) {
	for _, c := range []struct{ name, text, step string }{
		{"m.spec", "vars x rules true -> x' = x + 1; init x = 0 target x >= N", "r1"},
		{"m.vassb", "counters x\ninit s\nmore: s -> s add (x=1)\ntarget s where x = N", "more"},
	} {
		traces := func(n string) ([]check.Trace, error) {
			m := source.Must(load.Read(strings.NewReader(strings.ReplaceAll(c.text, "N", n)), c.name, ""))
			return source.Must(check.Model(t.Context(), m, nil, check.Options{Threads: 1}))[0].Traces()
		}
		if got := source.Must(traces("5000"))[0].Steps; len(got) < 5000 || !slices.Equal(slices.Compact(got), []string{c.step}) {
			t.Errorf("%s: the trace has %d steps", c.name, len(got))
		}
		if _, err := traces("1000000000000"); !errors.Is(err, check.ErrTraceTooLong) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

// Two states with the same signal values and different markings are what usc forbids.
func TestPredicateOfTwoStatesIsCheckedExportedAndDecoded(t *testing.T) {
	net := example("vme.g").Net
	b, first, other := predicate.NewBuilder(net), predicate.In(0), predicate.In(1)
	var same, differ []logic.Term
	for s := range petri.Signal(len(net.Signals)) {
		same = append(same, b.Graph.Iff(b.High(first, s), b.High(other, s)))
	}
	for p := range petri.Place(len(net.Places)) {
		differ = append(differ, b.Graph.Xor(b.Marked(first, p, 1), b.Marked(other, p, 1)))
	}
	conflict := source.Must(check.Never("conflict", b, b.Graph.And(append(same, b.Graph.Or(differ...))...)))
	shortest := check.Options{Shortest: true}
	if got, want := one(t, net, conflict, shortest), one(t, net, named(t, "usc"), shortest); steps(got.Witnesses[0]) != steps(want.Witnesses[0]) {
		t.Errorf("got %v, want as many steps as in %v", source.Must(got.Traces()), source.Must(want.Traces()))
	}

	var text strings.Builder
	origin := check.Origin{Path: "vme.g", Digest: "0"}
	source.Must(check.Export(t.Context(), &text, "cnf", net, origin, conflict, check.Options{}))
	_, problem, err := dimacs.Read("q.cnf", text.String())
	answer := &source.File{Text: "s SATISFIABLE\nv" + spellModel(source.Must(solveByDPLL(t.Context(), source.Must(problem, err)))) + " 0\n"}
	exported := source.Must(check.ReadExport(&source.File{Name: "q.cnf", Text: text.String()}))
	if _, err := exported.Decode(t.Context(), net, origin, answer, check.Options{}); err == nil || !strings.Contains(err.Error(), "Exported.About") {
		t.Errorf("without the property: %v", err)
	}
	if r := source.Must(exported.About(conflict).Decode(t.Context(), net, origin, answer, check.Options{})); len(source.Must(r.Traces())) != 2 {
		t.Errorf("decoded %v", r.Verdict)
	}
}

func spellModel(a *cnf.Answer) string {
	var text strings.Builder
	for v, value := range a.Values[1:] {
		text.WriteString(map[bool]string{true: " ", false: " -"}[value] + strconv.Itoa(v+1))
	}
	return text.String()
}

func TestOwnEncodingsAreCalled(t *testing.T) {
	model := example("philosophers.ll_net")
	var atMostOne, cardinality atomic.Int64
	options := check.Options{
		Engine: "prefix", NoReduce: true, Encodings: []string{"at-most-one=mine", "cardinality=mine"},
		OwnEncodings: []encodings.Value{
			encodings.AtMostOne("mine", func(out cnf.Clauses, lits []cnf.Lit) { atMostOne.Add(1); halves(out, lits) }),
			encodings.Cardinality("mine", func(out cnf.Clauses, lits []cnf.Lit, k int) { cardinality.Add(1); cnf.Totaliser(out, lits, k) }),
		},
	}
	three := reachText(t, "threshold[3] p in PLACES { $p }")
	for name, use := range map[string]func(){
		"check": func() { one(t, model.Net, three, options) },
		"export": func() {
			source.Must(check.Export(t.Context(), io.Discard, "opb", model.Net, check.Origin{}, three, options))
		},
	} {
		if use(); atMostOne.Swap(0) == 0 || cardinality.Swap(0) == 0 {
			t.Errorf("%s does not use both", name)
		}
	}
}

func TestBackendWithoutSolverGivesAReason(t *testing.T) {
	empty := solvers.Backend{Name: "empty", New: func() (none solvers.SAT, _ error) { return none, nil }}
	options := check.Options{Engine: "prefix", Solvers: []string{"empty"}, Backends: []solvers.Backend{empty}}
	if r := one(t, example("vme.g").Net, named(t, "csc"), options); !strings.Contains(r.Reason, "neither a solver nor an error") {
		t.Errorf("%v: %s", r.Verdict, r.Reason)
	}
}
