package certificate_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/certificate"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// The variables of the proofs: three places, a ghost, and one that is none of these.
const x, y, z, ghost, stray = 0, 1, 2, 3, 4

// row has the coefficient of each variable.
type row = [6]int64

// sample starts with 4 to 6 tokens on x. Its first transition turns two of them into one on y, while y has fewer
// than two. Its second reads two on y and moves all of x to z.
func sample(t *testing.T) *petri.Net {
	b := petri.NewBuilder("")
	b.Open(b.Place("x|\n(assert false)", 4), 2)
	b.Place("é \\ \"", 0)
	b.Place("and", 0)
	pair, move := b.Transition("pair\r(exit)"), b.Transition(";")
	b.Arc(petri.In, pair, x, 2)
	b.Arc(petri.Out, pair, y, 1)
	b.Arc(petri.Inhibit, pair, y, 2)
	b.Arc(petri.Read, move, y, 2)
	b.Assign(move, petri.Assignment{Place: x})
	b.Assign(move, petri.Assignment{Place: z, Sum: petri.Sum{{Place: x, Weight: 1}, {Place: z, Weight: 1}}})
	net, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return net
}

// ring passes three tokens round so many places, starting on the second.
func ring(t *testing.T, places int) *petri.Net {
	b := petri.NewBuilder("")
	for p := range places {
		b.Place(fmt.Sprint("place", p), 0)
	}
	b.Mark(1, 3)
	for p := range places {
		pass := b.Transition(fmt.Sprint("pass", p))
		b.Arc(petri.In, pass, petri.Place(p), 1)
		b.Arc(petri.Out, pass, petri.Place((p+1)%places), 1)
	}
	net, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return net
}

// conserves claims that a ring keeps to three tokens, of which those on the first place count so many times.
func conserves(net *petri.Net, first int64) *certificate.Proof {
	proof, sum := &certificate.Proof{Graph: logic.NewGraph()}, linear.Sum{{Coefficient: first - 1}}
	for v := range linear.Var(len(net.Places)) {
		sum, proof.Marking = append(sum, linear.Monomial{Coefficient: 1, Var: v}), append(proof.Marking, v)
	}
	proof.Invariant = proof.Graph.Compare(sum, linear.LessOrEqual, 3)
	return proof
}

func TestSizeIsLinear(t *testing.T) {
	size := func(places int) int {
		var script strings.Builder
		net := ring(t, places)
		if err := certificate.Write(&script, "", net, covers(net, 1, 4), conserves(net, 1)); err != nil {
			t.Fatal(err)
		}
		return script.Len()
	}
	if small, large := size(300), size(3000); large > 12*small {
		t.Errorf("ten times the net takes %d bytes for %d", large, small)
	}
}

func covers(net *petri.Net, p petri.Place, tokens petri.Tokens) *predicate.Predicate {
	b := predicate.NewBuilder(net)
	return b.Predicate(b.Marked(predicate.In(0), p, tokens), 1)
}

func compare(g *logic.Graph, r row, relation linear.Relation, bound int64) logic.Term {
	var sum linear.Sum
	for v, c := range r {
		sum = append(sum, linear.Monomial{Coefficient: c, Var: linear.Var(v)})
	}
	return g.Compare(sum, relation, bound)
}

func proofOf(g *logic.Graph, invariant logic.Term, depth int) *certificate.Proof {
	return &certificate.Proof{
		Graph: g, Invariant: invariant, Depth: depth, Marking: []linear.Var{x, y, z},
		Ghosts: []certificate.Ghost{{Var: ghost, Transition: 1, Sum: petri.Sum{{Place: x, Weight: 1}}}},
	}
}

func TestSolversTellRightProofsFromWrongOnes(t *testing.T) {
	net, g := sample(t), logic.NewGraph()
	atMost := func(r row, bound int64) logic.Term { return compare(g, r, linear.LessOrEqual, bound) }
	few, total := atMost(row{y: 1}, 2), atMost(row{x: 1, y: 2, z: 1}, 6)
	late := g.Or(atMost(row{z: 1}, 0), atMost(row{y: 1}, 1).Not())
	var right, wrong enginetest.Certificates
	for _, c := range []struct {
		name      string
		right     bool
		invariant logic.Term
		depth     int
		place     petri.Place
		tokens    petri.Tokens
	}{
		{"an inhibitor", true, few, 0, y, 3},
		{"a read arc\nand a transfer", true, g.And(total, late), 0, z, 3},
		{"shared terms", true, g.And(g.Or(few, g.Xor(few, late)), g.AtLeast(2, few, total, late), few, total), 0, y, 3},
		{"weights", true, g.Weighted(3, []logic.Term{few, total}, []int64{2, 1}), 0, y, 3},
		{"a ghost", true, g.And(few, compare(g, row{z: 1, ghost: -1}, linear.Equal, 0)), 0, y, 3},
		{"one step", true, logic.True, 1, y, 3},
		{"three steps", true, total, 3, y, 3},
		{"only the least start", false, atMost(row{x: 1, y: 2, z: 1}, 5), 0, z, 6},
		{"false", false, logic.False, 0, y, 3},
		{"not kept by a step", false, atMost(row{y: 1}, 1), 0, y, 2},
		{"not kept by a transfer", false, atMost(row{z: 1}, 0), 0, z, 1},
		{"the target is admitted", false, total, 0, z, 3},
		{"a wrong ghost", false, g.And(few, atMost(row{ghost: 1}, 0)), 0, y, 3},
		{"the start is in the target", false, logic.True, 1, x, 6},
		{"the base fails after a step", false, logic.True, 2, y, 1},
		{"the step fails", false, total, 2, y, 2},
	} {
		proofs := map[bool]*enginetest.Certificates{true: &right, false: &wrong}[c.right]
		proofs.Add(t, c.name, net, covers(net, c.place, c.tokens), proofOf(g, c.invariant, c.depth))
	}
	large := ring(t, 300) // too large for a case for each transition
	right.Add(t, "a general step", large, covers(large, 1, 4), conserves(large, 1))
	wrong.Add(t, "a general step", large, covers(large, 1, 4), conserves(large, 2))

	negative := proofOf(g, few, 0)
	negative.Ghosts[0].Constant = -1
	wrong.Add(t, "a ghost that is no natural number", net, covers(net, y, 3), negative)

	empty, _ := petri.NewBuilder("").Build()
	right.Add(t, "no net", empty, predicate.NewBuilder(empty).Predicate(logic.False, 1), &certificate.Proof{Graph: g})
	t.Run("right", right.Confirm)
	t.Run("wrong", wrong.Refute)
}

func TestMalformedProofsAreRefused(t *testing.T) {
	net, g := sample(t), logic.NewGraph()
	for name, proof := range map[string]*certificate.Proof{
		"a Boolean variable": proofOf(g, g.NewVar(), 0),
		"a stray number":     proofOf(g, compare(g, row{stray: 1}, linear.Equal, 0), 0),
		"another net":        {Graph: g},
	} {
		if certificate.Write(io.Discard, name, net, covers(net, y, 3), proof) == nil {
			t.Errorf("%s is accepted", name)
		}
	}
}
