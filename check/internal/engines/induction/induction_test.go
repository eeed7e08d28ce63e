package induction_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/internal/engines/induction"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/solvers/gini"
)

func TestAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open: func(net *petri.Net, resources engine.Resources) engine.Engine {
			resources.Bound = 6
			return induction.New(net, resources)
		},
		Features: petri.Features{OpenStart: true, Inhibitors: true, Assignments: true},
		Finds:    0.75, Refutes: 0.9, Certifies: true,
	})
}

func solve(t testing.TB, text string, resources engine.Resources, proofs *enginetest.Certificates) (*engine.Answer, error) {
	net, query := enginetest.Spec(t, text)
	resources.Bound = 8
	e := induction.New(net, resources)
	defer e.Close()
	query.Certify = proofs != nil
	answer, err := e.Solve(t.Context(), query)
	if err == nil && proofs != nil {
		proofs.Add(t, text, net, query.Predicate, answer.Proof)
	}
	return answer, err
}

// flags lets each of two processes enter while the flag of the other is down, which the state equation cannot see.
const flags = `vars idle0 wait0 in0 down0 idle1 wait1 in1 down1 rules
	idle0>=1, down0>=1 -> idle0'=idle0-1, down0'=down0-1, wait0'=wait0+1;
	idle1>=1, down1>=1 -> idle1'=idle1-1, down1'=down1-1, wait1'=wait1+1;
	wait0>=1, down1>=1 -> wait0'=wait0-1, in0'=in0+1;
	wait1>=1, down0>=1 -> wait1'=wait1-1, in1'=in1+1;
	in0>=1 -> in0'=in0-1, idle0'=idle0+1, down0'=down0+1;
	in1>=1 -> in1'=in1-1, idle1'=idle1+1, down1'=down1+1;
	init idle0=1, wait0=0, in0=0, down0=1, idle1=1, wait1=0, in1=0, down1=1 target in0>=1, in1>=1`

// ladder can only climb two at a time from 5, and any step down needs 10.
const ladder = `vars x rules x>=5 -> x'=x+2; x>=10 -> x'=x-1; init x=5 target x=8`

func TestProofs(t *testing.T) {
	var proofs enginetest.Certificates
	for name, c := range map[string]struct {
		text  string
		depth int
	}{
		"the state equation": {`vars x y rules x>=1 -> x'=x-1, y'=y+2; init x>=1, y=0 target y=7`, 0},
		"pairs":              {flags, 0},
		"a trap":             {`vars x rules x>=2 -> x'=x-1; true -> x'=x+1; init x=3 target x=0`, 0},
		"one step":           {`vars x rules x>=5 -> x'=x-1; true -> x'=x+1; init x=9 target x=3 x=2 x=1 x=0`, 1},
		"two steps":          {ladder, 2},
	} {
		if answer, err := solve(t, c.text, enginetest.Resources(), &proofs); err != nil || answer.Proof.Depth != c.depth {
			t.Errorf("%s: %+v, %v", name, answer, err)
		}
	}
	proofs.Confirm(t)
}

func TestAnUnrelatedLoopCannotPadTheSteps(t *testing.T) {
	padded := strings.NewReplacer("vars x rules", "vars x y rules true -> y'=y+1;", "x=5 ", "x=5, y=0 ").Replace(ladder)
	if answer, err := solve(t, padded, enginetest.Resources(), nil); err != nil || len(answer.Witnesses) > 0 {
		t.Errorf("%+v, %v", answer, err)
	}
	if _, err := solve(t, padded, enginetest.Resources(), &enginetest.Certificates{}); err == nil {
		t.Error("no certificate can say that")
	}
}

func TestLemmasOfOtherEngines(t *testing.T) {
	const text = `vars x y rules x>=5 -> x'=x-1; true -> x'=x+1; x=3 -> y'=y+1; init x=9, y=0 target x=3, y=100`
	resources, proofs := enginetest.Resources(), &enginetest.Certificates{}
	resources.Lemmas.Add(petri.Inequality{Sum: petri.Sum{{Place: 0, Weight: 1}}, Bound: 4})
	if answer, err := solve(t, text, resources, proofs); err != nil || answer.Proof.Depth != 0 {
		t.Fatalf("%+v, %v", answer, err)
	}
	proofs.Confirm(t)
}

func TestASolverWithoutNumbersProvesOnlyOnSafeNets(t *testing.T) {
	if answer, err := solve(t, flags, enginetest.Resources(gini.Backend()), nil); err != nil || len(answer.Witnesses) > 0 {
		t.Errorf("%+v, %v", answer, err)
	}
	if answer, err := solve(t, `vars x rules true -> x'=x+1; init x=0 target x=1000`, enginetest.Resources(gini.Backend()), nil); err == nil {
		t.Errorf("%+v", answer)
	}
}

func BenchmarkMutualExclusion(b *testing.B) {
	var names, rules, start strings.Builder
	for i := range 300 {
		fmt.Fprintf(&names, " out%d in%[1]d", i)
		fmt.Fprintf(&start, ", out%d=1, in%[1]d=0", i)
		fmt.Fprintf(&rules, "lock>=1, out%d>=1 -> lock'=lock-1, out%[1]d'=out%[1]d-1, in%[1]d'=in%[1]d+1;\n", i)
		fmt.Fprintf(&rules, "in%d>=1 -> lock'=lock+1, out%[1]d'=out%[1]d+1, in%[1]d'=in%[1]d-1;\n", i)
	}
	net, query := enginetest.Spec(b, fmt.Sprintf("vars lock %s rules %s init lock=1 %s target out0=0, out1=0", &names, &rules, &start))
	for b.Loop() {
		if _, err := induction.New(net, enginetest.Resources()).Solve(b.Context(), query); err != nil {
			b.Fatal(err)
		}
	}
}
