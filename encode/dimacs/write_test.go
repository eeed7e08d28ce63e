package dimacs_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/dimacs"
)

func TestWrite(t *testing.T) {
	var clauses cnf.Problem
	a, b := clauses.NewVar(), clauses.NewVar()
	clauses.Add(a, b.Not())
	clauses.Add()
	var out strings.Builder
	if err := dimacs.Write(&out, slices.Values([]string{"a name\n1 0"}), &clauses); err != nil {
		t.Fatal(err)
	}
	if want := "c a name 1 0\np cnf 2 2\n1 -2 0\n0\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
