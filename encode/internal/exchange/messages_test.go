package exchange_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
)

func TestAnswers(t *testing.T) {
	p := &cnf.Problem{Vars: 3, Numbers: make([]linear.Domain, 2)}
	p.Add(cnf.Var(1).Lit(), cnf.Var(2).Lit())
	for _, c := range []struct{ format, text, want string }{
		{"cnf", "\ufeffc x\r\ns SATISFIABLE\r\nv -1 2\r\nv 0\r\n", "satisfiable [false true false] []"},
		{"cnf", "s SATISFIABLE\nv 1 -2 \n", "satisfiable [true false false] []"},
		{"cnf", "SAT\n1 3 0\n", "satisfiable [true false true] []"},
		{"cnf", "UNSAT\n", "unsatisfiable"},
		{"cnf", "INDET\n", "unknown"},
		{"cnf", "s INDETERMINATE\n", "unknown"},
		{"cnf", "c UNKNOWN\n", "unknown"},
		{"cnf", "timeout\n", "unknown"},
		{"cnf", "c only talk\n", "a:1:12: there is no status line"},
		{"cnf", "s SATISFIABLE\n", "a:1:14: the model is missing or cut short: variable 1"},
		{"cnf", "s SATISFIABLE\nv 1 4 0\n", "a:2:5: there is no variable 4"},
		{"cnf", "s SATISFIABLE\nv 1 -1 0\n", "a:2:5: variable 1 is both true and false"},
		{"cnf", "s SATISFIABLE\nv 1 0\nv 2 0\n", "a:3:3: expected nothing after the 0"},
		{"cnf", "s SATISFIABLE\ns UNSATISFIABLE\n", "a:2:3: the answer is both satisfiable and unsatisfiable"},
		{"cnf", "s UNSATISFIABLE\nv 1 0\n", "a:2:6: the answer is unsatisfiable, and yet it has a model"},
		{"cnf", "s UNSATISFIABLE FOUND\n", "a:1:17: expected the end of the line"},
		{"cnf", "Segmentation fault\n", "a:1:1: expected a line that starts with"},
		{"opb", "o 0\ns OPTIMUM FOUND\nv -x1 x2\n", "satisfiable [false true false] []"},
		{"opb", "s UNSUPPORTED\n", "unknown"},
		{"opb", "s SATISFIABLE\nv -x1\n", "a:2:6: the model is missing or cut short: variable x2"},
		{"cnf", "s SATISFIABLE\nv 1 \n", "satisfiable [true false false] []"},
		{"opb", "s SATISFIABLE\nv 1 2\n", "a:2:3: expected a literal"},
		{"smt2", "sat\n((b2 true) (n0 (- (/ 1.0 3.0))) (n1 (/ (- 5) 2)))", "satisfiable [false true false] [-1/3 -5/2]"},
		{"smt2", "success sat (model (define-fun n1 () Real 0.25) (define-fun n0 () Int 010))", "satisfiable [false false false] [10/1 1/4]"},
		{"smt2", "unsat\n(error \"line 9 column 15: model is not available\")\n", "unsatisfiable"},
		{"smt2", "unsat\n(error \"Cannot get value unless after a SAT or UNKNOWN response.\")\n", "unsatisfiable"},
		{"smt2", "unknown\n((b1 false))\n", "unknown"},
		{"smt2", "timeout\n", "unknown"},
		{"smt2", "", "a:1:1: the output ends without sat, unsat or unknown"},
		{"smt2", "sat\n", "a:2:1: the output ends without the values"},
		{"smt2", "(error \"unknown constant\")\nunsat\n", "a:1:1: the solver reports an error: unknown constant"},
		{"smt2", "unsat\n(error \"out of memory\")\n", "a:2:1: the solver reports an error: out of memory"},
		{"smt2", "sat\n(error \"model is not available\")\n", "a:2:1: the solver reports an error"},
		{"smt2", "unsat\nsat\n", "a:2:1: expected the end of an answer that is unsatisfiable"},
		{"smt2", "sat ((b4 true))", "a:1:7: expected a Boolean variable of the problem"},
		{"smt2", "sat ((n2 1))", "a:1:7: expected a variable of the problem"},
		{"smt2", "sat ((b1 true) (b1 false))", "a:1:17: b1 is both true and false"},
		{"smt2", "sat ((n0 1) (n0 2))", "a:1:14: n0 has two values"},
		{"smt2", "sat ((n0 (/ 1 0)))", "a:1:10: this divides by zero"},
		{"smt2", "sat " + strings.Repeat("(", 1e6), "a:1:69: the brackets nest more than 64 deep"},
	} {
		var got string
		switch a, err := formats()[c.format].readAnswer("a", c.text, p); {
		case err != nil:
			got = err.Error()
		case a.Outcome == cnf.Satisfiable:
			got = fmt.Sprint(a.Outcome, a.Values[1:], a.Numbers)
		default:
			got = a.Outcome.String()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%.80q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestMalformedProblems(t *testing.T) {
	const header = "* #variable= 2 #constraint= 1\n"
	for _, c := range []struct{ format, text, want string }{
		{"cnf", "p cnf 2000000000 0\n", "q:1:7: 2000000000 variables are too many"},
		{"cnf", "p cnf 1 1\n1 2 0\n", "q:2:3: there is no variable 2"},
		{"cnf", "p cnf 1 2\n1 0\n", "q:2:4: the header promises 2 clauses, and there are 1"},
		{"opb", header + "+1 x1 -1 x1 >= 1 ;\n", "q:2:10: expected a variable that the constraint does not have yet"},
		{"opb", header + "+9223372036854775807 x1 +1 x2 >= 1 ;\n", "q:2:25: the coefficients add up to more"},
		{"opb", header + "-2 x1 >= 9223372036854775807 ;\n", "q:2:10: expected a bound that fits"},
		{"smt2", "(declare-const b2 Bool)", "q:1:16: expected b1"},
		{"smt2", "(check-sat)\n(assert false)", "q:2:1: expected only a request for values"},
		{"smt2", "(push 1)", "q:1:1: expected a declaration"},
	} {
		if _, _, err := formats()[c.format].read("q", c.text); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %q", c.text, err, c.want)
		}
	}
}
