package astg_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/load/readertest"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/astg"
)

func TestRead(t *testing.T) {
	const graph = ".inputs a\n.dummy e\n.graph\n"
	readertest.Reader(astg.Read).Check(t, []readertest.Case{
		{Name: "implicit places", Text: graph + "a+ a-\na- a+\n.marking {< a- , a+/0 >}\n.end",
			Want: `<a+,a-> <a-,a+>=1 | a+: -<a-,a+> +<a+,a-> | a-: -<a+,a-> +<a-,a+> | input a rise fall | dummy e`},
		{Name: "spellings of one instance", Text: graph + "a/01 e/0\na~/1 e\n.marking {<a~/1,e>}\n.end\n",
			Want: `<a/01,e/0>=1 | a/01: +<a/01,e/0> | e/0: -<a/01,e/0> | input a toggle | dummy e silent`},
		{Name: "weights and repeats", Text: graph + "p@1 e(2) e (2)\ne n.q(3)\n.capacity p@1=2\n.marking\n{ p@1 = 4 # c\n}\n.marking {n.q}\n.end\n",
			Want: `p@1=4 n.q=1 | e: -p@1*2 +n.q*3 | input a | dummy e silent`},
		{Name: "header", Text: ".model 4-ph.g\n.mode SELFTIMED\n.initial state !x y\n.outputs x \\\n x\n.internal y#c\n.inputs\n.silent s\n.graph\n.end\n[junk]",
			Want: ` | output x=0 | internal y=1 | dummy s`},
		{Name: "signed dummies", Text: graph + "e+\ne-\ne\n.end\n",
			Want: " | e+: | e-: | e: | input a | dummy e silent silent silent\n4:1: \"e\" is declared as a dummy; signs on dummies change no signal"},
		{Name: "misspelled directive", Text: graph + "p\n.markin {p}\n.end\n",
			Want: "p | input a | dummy e\n5:1: unknown directive .markin is ignored; did you mean \".marking\"?\n6:5: there is no .marking, so every place starts empty"},
		{Name: "marked twice", Text: graph + "p\n.marking {p=3 p=2}\n.capacity q=2\n.end\n",
			Want: "p=2 | input a | dummy e\n5:15: place \"p\" is marked again; the last entry counts\n6:11: \"q\" has a capacity, but is not a place of the graph"},
		{Name: "unknown initial value", Text: ".inputs req\n.initial state rek\n.graph\n.end",
			Want: " | input req\n2:16: the initial value of the undeclared signal \"rek\" is ignored; did you mean \"req\"?"},
		{Name: "both initial values", Text: ".inputs a\n.initial state a !a\n.graph\n.end",
			Want: `error 2:18: signal "a" is given both initial values`},
		{Name: "truncated", Text: graph + "a+ a-\n",
			Want: `error 5:1: the file ends without .end`},
		{Name: "no graph", Text: ".inputs a\n.end\n",
			Want: `error 2:1: .end must come after .graph`},
		{Name: "late declaration", Text: graph + ".outputs x\n",
			Want: `error 4:1: .outputs cannot come after .graph`},
		{Name: "two kinds", Text: ".inputs a\n.outputs a\n",
			Want: `error 2:10: "a" is declared both as input and as output`},
		{Name: "bus name", Text: ".inputs a[0]\n",
			Want: `error 1:10: expected a space`},
		{Name: "undeclared signal", Text: ".inputs req\n.graph\nrek+ req-\n",
			Want: `error 3:1: "rek" is not a declared signal or dummy; did you mean "req"?`},
		{Name: "place to place", Text: graph + "p q\n",
			Want: `error 4:3: an arc joins the places "p" and "q"`},
		{Name: "two weights", Text: graph + "p e e(2)\n.end",
			Want: `error 4:5: this arc has weight 2 here and 1 earlier`},
		{Name: "weighted implicit arc", Text: graph + "a+ e(2)\n",
			Want: `error 4:4: a weight between two transitions is ambiguous`},
		{Name: "unknown place", Text: graph + "idle e\n.marking {idel}\n",
			Want: `error 5:11: the marking names "idel", which is not a place of the graph; did you mean "idle"?`},
		{Name: "unknown implicit place", Text: graph + "a+ e\n.marking {<e,a+>}\n",
			Want: `error 5:11: the marking names "<e,a+>"`},
		{Name: "open marking", Text: graph + "p\n.marking {p\n.end\n",
			Want: `error 6:1: expected a place or the "}"`},
		{Name: "too many tokens", Text: graph + "p\n.marking {p=2147483648}\n",
			Want: `error 5:13: a token count must be a whole number from 0 to 2147483647`},
		{Name: "arc after the marking", Text: graph + ".marking {}\np e\n",
			Want: `error 5:1: expected .marking, .capacity or .end`},
	})
}

// randomSTG draws an STG and writes it in a mix of the dialects.
type randomSTG struct {
	*rapid.T
	builder *petri.Builder
	text    strings.Builder
	names   []string   // by transition
	aliases [][]string // by transition
	marking []string
}

func (s *randomSTG) line(words ...string) {
	s.text.WriteString(strings.Join(words, readertest.Pick(s.T, " ", "\t", " \\\n ")) + readertest.Pick(s.T, "\n", "\r\n", " # p\n\n"))
}

func (s *randomSTG) alias(t petri.Transition) string { return readertest.Pick(s.T, s.aliases[t]...) }

func (s *randomSTG) declarations() {
	directives := []string{".inputs", ".outputs", ".internal", readertest.Pick(s.T, ".dummy", ".silent")}
	for i := range rapid.IntRange(1, 4).Draw(s.T, "signals") {
		name, kind := fmt.Sprint("s.", i), petri.SignalKind(rapid.IntRange(0, 3).Draw(s.T, "kind"))
		signal := s.builder.Signal(name, kind, petri.Unknown)
		s.line(directives[kind], name)
		for instance := range rapid.IntRange(1, 3).Draw(s.T, "instances") {
			edge := petri.NoEdge
			if kind != petri.Dummy {
				edge = petri.Edge(rapid.IntRange(1, 3).Draw(s.T, "edge"))
			}
			var aliases []string
			for _, sign := range [][]string{{""}, {"+"}, {"-"}, {"~", ""}}[edge] {
				aliases = append(aliases, fmt.Sprintf("%s%s/%d", name, sign, instance), fmt.Sprintf("%s%s/0%d", name, sign, instance))
				if instance == 0 {
					aliases = append(aliases, name+sign)
				}
			}
			s.names, s.aliases = append(s.names, readertest.Pick(s.T, aliases...)), append(s.aliases, aliases)
			s.builder.SignalTransition(s.names[len(s.names)-1], signal, edge)
		}
	}
}

func (s *randomSTG) place(name, spelling string, from, to petri.Transition, weight petri.Tokens) {
	tokens := rapid.IntRange(0, 2).Draw(s.T, "tokens")
	p := s.builder.Place(name, petri.Tokens(tokens))
	s.builder.Arc(petri.Out, from, p, weight)
	s.builder.Arc(petri.In, to, p, 1)
	s.marking = append(s.marking, [...]string{"", spelling, spelling + "=2"}[tokens])
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := &randomSTG{T: t, builder: petri.NewSTGBuilder("")}
		s.declarations()
		s.line(".graph")
		for _, name := range s.names {
			s.line(name)
		}
		n := len(s.names)
		for _, pair := range rapid.SliceOfDistinct(rapid.IntRange(0, n*n-1), rapid.ID).Draw(t, "places") {
			from, to := petri.Transition(pair/n), petri.Transition(pair%n)
			if rapid.Bool().Draw(t, "implicit") {
				s.line(s.alias(from), s.alias(to), readertest.Pick(t, "", s.alias(to)))
				s.place("<"+s.names[from]+","+s.names[to]+">", "<"+s.alias(from)+readertest.Pick(t, ",", " , ")+s.alias(to)+">", from, to, 1)
				continue
			}
			name, weight := fmt.Sprint(readertest.Pick(t, "p", "p@"), pair), rapid.Int32Min(1).Draw(t, "weight")
			s.line(s.alias(from), fmt.Sprintf("%s(%d)", name, weight))
			s.line(name, s.alias(to))
			s.place(name, name, from, to, petri.Tokens(weight))
		}
		s.line(".marking", "{", strings.Join(s.marking, readertest.Pick(t, " ", "\n", "}\n.marking{")), "}")
		s.line(".end")
		readertest.Reader(astg.Read).RoundTrip(t, readertest.Build(t, s.builder), s.text.String())
	})
}
