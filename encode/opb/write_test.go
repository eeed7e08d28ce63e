package opb_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/opb"
)

func TestWrite(t *testing.T) {
	var p cnf.Problem
	a, b := p.NewVar(), p.NewVar()
	p.Add(b.Not(), a, b.Not())
	p.Add(b, b.Not())
	p.Add()
	p.Weighted = []cnf.Weighted{{Lits: []cnf.Lit{a.Not(), b}, Weights: []int64{5, 2}, Bound: 3}}
	var out strings.Builder
	const want = `* #variable= 2 #constraint= 4
* a note
+1 x1 -1 x2 >= 0 ;
+1 x2 >= 0 ;
+1 x1 >= 2 ;
-5 x1 +2 x2 >= -2 ;
`
	if err := opb.Write(&out, slices.Values([]string{"a note"}), &p); err != nil || out.String() != want {
		t.Errorf("got %v and\n%s", err, &out)
	}
}
