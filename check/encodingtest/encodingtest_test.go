package encodingtest_test

import (
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check/encodingtest"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/encodings"
)

func TestSoundEncodingsPass(t *testing.T) {
	for _, encoding := range []encodings.Value{
		encodings.AtMostOne("product", cnf.Product),
		encodings.Cardinality("totaliser", cnf.Totaliser),
		encodings.PseudoBoolean("bdd", cnf.Diagram),
		encodings.Cardinality("mixed", func(out cnf.Clauses, lits []cnf.Lit, k int) {
			if k == 1 {
				cnf.Ladder(out, lits)
			} else {
				cnf.SortingNetwork(out, lits, k)
			}
		}),
	} {
		t.Run(encoding.String(), func(t *testing.T) { encodingtest.Run(t, encoding) })
	}
}

func TestFaultsAreFound(t *testing.T) {
	for _, c := range []struct {
		encoding encodings.Value
		want     string
	}{
		{encodings.AtMostOne("weak-when-long", func(out cnf.Clauses, lits []cnf.Lit) { cnf.Pairwise(out, lits[:min(len(lits), 20)]) }), "at most 1 of"},
		{encodings.AtMostOne("exactly-one", func(out cnf.Clauses, lits []cnf.Lit) { out.Add(lits...); cnf.Pairwise(out, lits) }), "unsatisfiable"},
		{encodings.AtMostOne("stray", func(out cnf.Clauses, _ []cnf.Lit) { out.Add(0) }), "does not exist"},
		{encodings.Cardinality("strict", func(out cnf.Clauses, lits []cnf.Lit, k int) { cnf.Totaliser(out, lits, max(k-1, 1)) }), "unsatisfiable"},
		{encodings.PseudoBoolean("strict", func(out cnf.Clauses, sum cnf.Weighted) { sum.Bound++; cnf.Adder(out, sum) }), "unsatisfiable"},
		{encodings.Cardinality("none", nil), "needs a function"},
		{encodings.AtMostOne("two words", cnf.Pairwise), "one word"},
	} {
		if err := encodingtest.Check(t.Context(), c.encoding); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.encoding, err, c.want)
		}
	}
}
