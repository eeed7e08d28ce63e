package smtlib_test

import (
	"errors"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/smtlib"
)

func TestWrite(t *testing.T) {
	p := cnf.Problem{Numbers: []linear.Domain{{Integer: true, Lower: linear.At(-1)}, {Upper: linear.At(2)}}}
	a, b := p.NewVar(), p.NewVar()
	p.Add(a, b.Not())
	p.Weighted = []cnf.Weighted{{Lits: []cnf.Lit{a.Not(), b}, Weights: []int64{5, 2}, Bound: 3}}
	sum := linear.Sum{{Coefficient: -3, Var: 0}, {Coefficient: 1, Var: 1}}
	p.Linear = []cnf.Linear{{Guard: b, Constraint: linear.Constraint{Sum: sum, Bound: 4}}, {Constraint: linear.Constraint{Sum: sum[:1]}}}
	var out strings.Builder
	const want = `; a note
(set-option :produce-models true)
(set-logic QF_LIRA)
(declare-const b1 Bool)
(declare-const b2 Bool)
(declare-const n0 Int)
(assert (>= n0 (- 1)))
(declare-const n1 Real)
(assert (<= n1 2.0))
(assert (or b1 (not b2)))
(assert (>= (+ (ite (not b1) 5 0) (ite b2 2 0)) 3))
(assert (=> b2 (< (+ (* (- 3.0) (to_real n0)) (* 1.0 n1)) 4.0)))
(assert (< (* (- 3) n0) 0))
(check-sat)
(get-value (b1 b2 n0 n1))
`
	if err := smtlib.Write(&out, slices.Values([]string{"a note"}), &p); err != nil || out.String() != want {
		t.Errorf("got %v and\n%s", err, &out)
	}
}

func TestLogicOf(t *testing.T) {
	for want, p := range map[smtlib.Logic]*cnf.Problem{
		smtlib.Booleans:  {Vars: 1},
		smtlib.Integers:  {Weighted: []cnf.Weighted{{}}},
		smtlib.Rationals: {Weighted: []cnf.Weighted{{}}, Numbers: []linear.Domain{{}}},
		smtlib.Mixed:     {Numbers: []linear.Domain{{}, {Integer: true}}},
	} {
		if got := smtlib.LogicOf(p); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func start(t *testing.T, program string, args ...string) (*smtlib.Printer, *smtlib.Responses) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed", program)
	}
	process := exec.CommandContext(t.Context(), program, args...)
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = process.Wait() }) // the context has killed it
	return smtlib.NewPrinter(in), smtlib.NewResponses(program, out)
}

func TestDialogue(t *testing.T) {
	for program, args := range map[string][]string{"z3": {"-in"}, "cvc5": {"--incremental", "--lang=smt2"}} {
		t.Run(program, func(t *testing.T) {
			script, responses := start(t, program, args...)
			flush := func() {
				if err := script.Flush(); err != nil {
					t.Fatal(err)
				}
			}
			a, b := cnf.Var(1).Lit(), cnf.Var(2).Lit()
			script.EnableCores()
			script.Begin(smtlib.Mixed)
			script.DeclareBooleans(2)
			script.DeclareNumber(linear.Domain{})
			script.AssertLinear(cnf.Linear{Guard: a, Constraint: linear.Constraint{Sum: linear.Sum{{Coefficient: 3}}, Relation: linear.Equal, Bound: -1}})
			script.AssertClause([]cnf.Lit{a.Not(), b})
			script.CheckSat(a)
			script.GetValues()
			flush()
			outcome, statusErr := responses.Status()
			answer, err := responses.Values(2, 1)
			if err := errors.Join(statusErr, err); err != nil || outcome != cnf.Satisfiable || !answer.Value(b) || answer.Number(0).String() != "-1/3" {
				t.Fatalf("%v, %v, %v", outcome, answer, err)
			}
			script.CheckSat(a, b.Not())
			script.GetUnsatAssumptions()
			flush()
			outcome, statusErr = responses.Status()
			core, err := responses.Literals(2)
			if slices.Sort(core); errors.Join(statusErr, err) != nil || outcome != cnf.Unsatisfiable || !slices.Equal(core, []cnf.Lit{a, b.Not()}) {
				t.Fatalf("%v, %v, %v, %v", outcome, core, statusErr, err)
			}
			script.Command("(assert undeclared)")
			flush()
			if _, err := responses.Status(); err == nil || !strings.Contains(err.Error(), "undeclared") {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestAFailedReadIsPassedOn(t *testing.T) {
	out, solver := io.Pipe()
	solver.CloseWithError(io.ErrNoProgress)
	if _, err := smtlib.NewResponses("solver", out).Status(); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("got %v", err)
	}
}
