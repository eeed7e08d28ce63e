package pep_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/load/readertest"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/pep"
)

func TestRead(t *testing.T) {
	const header = "PEP\nPetriBox\nFORMAT_N2\n"
	const nodes = header + "PL\n'a'M1\n'b'\nTR\n't'\n"
	readertest.Reader(pep.Read).Check(t, []readertest.Case{
		{Name: "arcs", Text: nodes + "TP\n1<2\nPT\n1>1\nRA\n1<2",
			Want: `a=1 b | t: -a +b ?b`},
		{Name: "the section fixes the roles", Text: nodes + "TP\n1>2\nPT\n2@1\n",
			Want: `a=1 b | t: -b +b`},
		{Name: "repeated arcs count once", Text: nodes + "TP\n1<2w3\n1<1\n1<2w3\nPT\n",
			Want: `a=1 b | t: +a +b*3`},
		{Name: "default weight", Text: header + "DPL s7n10@-9t2\nDPT w2t1\nPL\n'a'\nTR\n't'\nTP\n1<1w1\nPT\n1>1v4J1@2,3@4\n",
			Want: `a | t: -a*2 +a`},
		{Name: "default weight after the arcs", Text: nodes + "TP\n1<1\n1<2w1\nDPT w3\nPT\n1>1\n",
			Want: `a=1 b | t: -a*3 +a*3 +b`},
		{Name: "attributes", Text: header + "% note\n\nPL\n7 'M1 %'30@-60eM3M2m1k0b'x' % M5\nTR\n9't'9@3P'(3,4)'v73S\nTP\n9<7\nPT\nTX\nN1@1'PL'\n",
			Want: `M1 %=2 | t: +M1 %`},
		{Name: "phantoms", Text: nodes + "PTR\n1'u'\nTP\nPT\nPTP\n1<1\nPPT\n2>1\nRS\n",
			Want: `a=1 b | t:`},
		{Name: "names", Text: header + "PL\n'a'\n'a'\n'a#2'\nM1\nTR\n''\nTP\nPT\n",
			Want: "a a#2#2 a#2 place#4=1 | transition#1:\n6:1: an earlier place is also named \"a\"; this one is called \"a#2#2\""},
		{Name: "RD with its loop", Text: nodes + "RD\n1>1\nTP\n1<1\nPT\n1>1\n",
			Want: `a=1 b | t: -a +a`},
		{Name: "query", Text: nodes + "MQ\n'a'\nTP\nPT\n",
			Want: "a=1 b | t:\n10:1: the marking query (section MQ) is not checked"},
		{Name: "empty", Text: "",
			Want: `error 1:1: expected "PEP", found the end of the file`},
		{Name: "high-level net", Text: "PEP\nMNet\nFORMAT_N\n",
			Want: `error 2:1: expected the net class`},
		{Name: "RD without a loop", Text: nodes + "RD\n1>1\nTP\nPT\n",
			Want: `error 10:1: this read arc in section RD has no loop`},
		{Name: "reset arc", Text: nodes + "TP\nPT\nRS\n1>1\n",
			Want: `error 12:1: reset arcs`},
		{Name: "restriction", Text: nodes + "RT\n'a'\n",
			Want: `error 10:1: restrictions`},
		{Name: "capacity", Text: header + "PL\n'a'k1\n",
			Want: `error 5:4: place capacities are not supported`},
		{Name: "two weights", Text: nodes + "TP\n1<2\n1<2w2\nPT\n",
			Want: `error 11:1: this arc has weight 2 here and 1 earlier`},
		{Name: "weight 0", Text: nodes + "TP\n1<2w0\n",
			Want: `error 10:5: a weight must be a whole number from 1`},
		{Name: "too many tokens", Text: header + "PL\n'a'M4611686018427387904\n",
			Want: `error 5:5: a token count must be a whole number from 0 to 4611686018427387903`},
		{Name: "huge id", Text: nodes + "TP\n99999999999999999999<1\n",
			Want: `error 10:1: an id must be at most`},
		{Name: "unknown id", Text: nodes + "TP\n1<3\n",
			Want: `error 10:3: no place declared so far has id 3`},
		{Name: "repeated id", Text: header + "PL\n2'a'\n2'b'\n",
			Want: `error 6:1: a second place has id 2`},
		{Name: "missing id", Text: header + "PL\n5'a'\n'b'\n",
			Want: `error 6:1: this place needs an id`},
		{Name: "two nodes on a line", Text: header + "PL\n'a' 'b'\n",
			Want: `error 5:5: a second name`},
		{Name: "unknown attribute", Text: header + "PL\n'a'X1\n",
			Want: `error 5:4: expected an attribute of this section, found 'X'`},
		{Name: "open string", Text: header + "PL\n'a\n'b'\n",
			Want: `error 5:1: the string is not closed`},
		{Name: "unknown section", Text: nodes + "TPP\n",
			Want: `error 9:1: unknown section "TPP"; did you mean`},
		{Name: "repeated section", Text: nodes + "PL\n",
			Want: `error 9:1: a second PL section`},
		{Name: "truncated", Text: nodes + "TP\n1<2\n",
			Want: `error 11:1: the file ends without a PT section`},
	})
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := readertest.RandomNet(t, petri.Read)
		var text strings.Builder
		line := func(fields ...string) {
			text.WriteString(strings.Join(fields, readertest.Pick(t, "", " ", "\t")) + readertest.Pick(t, "\n", "\r\n", "\n\n", " % M9\n"))
		}
		ids := func(n int) []int {
			return rapid.SliceOfNDistinct(rapid.IntRange(1, 9), n, n, rapid.ID).Draw(t, "ids")
		}
		placeIDs, transitionIDs := ids(len(net.Places)), ids(len(net.Transitions))
		defaultWeight := petri.Tokens(rapid.IntRange(1, 2).Draw(t, "default"))
		line(fmt.Sprintf("PEP\nPTNet\nFORMAT_N\nDPT w%d\nPL", defaultWeight))
		for i, p := range net.Places {
			line(fmt.Sprint(placeIDs[i]), `"`+p.Name+`"`, readertest.Pick(t, "", "3@-4", `b"M7"`, "M5"), fmt.Sprint("M", p.Initial))
		}
		line("TR")
		for i, transition := range net.Transitions {
			line(fmt.Sprint(transitionIDs[i]), "'"+transition.Name+"'", readertest.Pick(t, "", "1@2", "v7S"))
		}
		for kind, section := range []string{petri.In: "PT", petri.Out: "TP", petri.Read: "RA"} {
			var records [][]string
			for i, transition := range net.Transitions {
				for _, a := range readertest.Arcs(transition)[kind] {
					fields := []string{fmt.Sprint(transitionIDs[i]), readertest.Pick(t, "<", ">"), fmt.Sprint(placeIDs[a.Place])}
					if section == "PT" {
						slices.Reverse(fields)
					}
					if a.Weight != defaultWeight {
						fields = append(fields, fmt.Sprint("w", a.Weight))
					}
					records = append(records, slices.Repeat([][]string{fields}, rapid.IntRange(1, 2).Draw(t, "copies"))...)
				}
			}
			line(section)
			for _, fields := range rapid.Permutation(records).Draw(t, "order") {
				line(fields...)
			}
		}
		readertest.Reader(pep.Read).RoundTrip(t, net, text.String())
	})
}
