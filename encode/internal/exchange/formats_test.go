package exchange_test

import (
	"errors"
	"io"
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/dimacs"
	"github.com/reachsat/reachsat/encode/internal/exchange"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/opb"
	"github.com/reachsat/reachsat/encode/smtlib"
	"github.com/reachsat/reachsat/internal/oracle"
)

type format struct {
	write             func(io.Writer, iter.Seq[string], *cnf.Problem) error
	read              func(name, text string) ([]string, *cnf.Problem, error)
	readAnswer        func(name, text string, p *cnf.Problem) (*cnf.Answer, error)
	weighted, numbers bool
	answer            string // to a problem with three Boolean variables, and two numbers if the format has any
}

func formats() map[string]format {
	return map[string]format{
		"cnf": {dimacs.Write, dimacs.Read, dimacs.ReadAnswer, false, false, "c hello\ns SATISFIABLE\nv 1 -2\nv 3 0\n"},
		"opb": {opb.Write, opb.Read, opb.ReadAnswer, true, false, "c hello\ns SATISFIABLE\nv x1 -x2\nv x3\n"},
		"smt2": {
			smtlib.Write, smtlib.Read, smtlib.ReadAnswer, true, true,
			"sat\n((b1 true) (b2 false) (define-fun b3 () Bool true)\n (n0 (- 1)) (n1 (/ 1.0 3.0)))\n",
		},
	}
}

const searchRadius = 2

// draw returns a problem whose numbers lie within searchRadius, if it is tame.
func (f format) draw(random *rand.Rand, tame bool) *cnf.Problem {
	p := &cnf.Problem{Vars: cnf.Var(1 + random.IntN(4))}
	literal := func(v int) cnf.Lit { return cnf.Var(v+1).Lit() ^ cnf.Lit(random.IntN(2)) }
	constant := func() int64 {
		if !tame && random.IntN(4) == 0 {
			return []int64{math.MinInt64, math.MaxInt64}[random.IntN(2)]
		}
		return random.Int64N(7) - 3
	}
	for range random.IntN(5) {
		clause := make([]cnf.Lit, (random.IntN(20)+5)/6)
		for i := range clause {
			clause[i] = literal(random.IntN(int(p.Vars)))
		}
		p.Add(clause...)
	}
	for f.weighted && random.IntN(2) == 0 {
		c := cnf.Weighted{Bound: constant()}
		for _, v := range random.Perm(int(p.Vars))[:1+random.IntN(int(p.Vars))] {
			c.Lits, c.Weights = append(c.Lits, literal(v)), append(c.Weights, 1+random.Int64N(3))
		}
		p.Weighted = append(p.Weighted, c)
	}
	for f.numbers && len(p.Numbers) < 3 && random.IntN(3) > 0 {
		domain := linear.Domain{Integer: random.IntN(2) == 0}
		if tame || random.IntN(2) == 0 {
			domain.Lower, domain.Upper = linear.At(-searchRadius), linear.At(min(constant(), searchRadius-1)+1)
		}
		p.Numbers = append(p.Numbers, domain)
	}
	for len(p.Numbers) > 0 && random.IntN(3) > 0 {
		c := cnf.Linear{Constraint: linear.Constraint{Relation: linear.Relation(random.IntN(5)), Bound: constant()}}
		if random.IntN(2) == 0 {
			c.Guard = literal(0)
		}
		for range random.IntN(4) {
			c.Sum = append(c.Sum, linear.Monomial{Coefficient: constant(), Var: linear.Var(random.IntN(len(p.Numbers)))})
		}
		p.Linear = append(p.Linear, c)
	}
	return p
}

func (f format) text(t interface{ Fatal(...any) }, comments []string, p *cnf.Problem) string {
	var out strings.Builder
	if err := f.write(&out, slices.Values(comments), p); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// models lists the satisfying assignments whose numbers are integers within searchRadius.
func models(p *cnf.Problem) (codes []int) {
	const side = 2*searchRadius + 1
	for code := range int(math.Pow(side, float64(len(p.Numbers)))) << p.Vars {
		a := cnf.Answer{Values: []bool{false}}
		for v := range p.Vars {
			a.Values = append(a.Values, code>>v&1 != 0)
		}
		for rest := code >> p.Vars; len(a.Numbers) < len(p.Numbers); rest /= side {
			a.Numbers = append(a.Numbers, big.NewRat(int64(rest%side-searchRadius), 1))
		}
		if p.Check(&a) == nil {
			codes = append(codes, code)
		}
	}
	return codes
}

func forEachFormat(t *testing.T, property func(*rapid.T, format, *rand.Rand)) {
	for name, f := range formats() {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) { property(t, f, oracle.Random(t)) }))
	}
}

func TestRoundTrip(t *testing.T) {
	forEachFormat(t, func(t *rapid.T, f format, random *rand.Rand) {
		p := f.draw(random, false)
		text := f.text(t, []string{"two\nlines\r", "", "  c * ; \"(é"}, p)
		text = strings.ReplaceAll(text, "\n", []string{"\n", "\r\n", "\r"}[random.IntN(3)])
		comments, got, err := f.read("q", text)
		if err != nil || !slices.Equal(comments, []string{"two lines ", "", "  c * ; \"(é"}) || got.Vars != p.Vars {
			t.Fatalf("%s\ngives %q, %v", text, comments, err)
		}
		// OPB has one form for clauses and weighted constraints, so only the meaning comes back.
		if normalises := f.weighted && !f.numbers; normalises && !slices.Equal(models(got), models(p)) || !normalises && !reflect.DeepEqual(got, p) {
			t.Fatalf("%s\ngives %+v", text, got)
		}
	})
}

func mangle(random *rand.Rand, text string) string {
	pieces := []string{"", "(", ")", "-", "0", " ", "\n", "\"", "x", "b9", "n7", "99999999999999999999", "2000000000", "\xff", "()", "(+)", "1e999999999"}
	for range 1 + random.IntN(3) {
		at := random.IntN(len(text) + 1)
		text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(at+random.IntN(4), len(text)):]
	}
	return text
}

func TestMangledInputGivesAPositionOrAUsableResult(t *testing.T) {
	forEachFormat(t, func(t *rapid.T, f format, random *rand.Rand) {
		positioned := func(text string, err error) {
			if at, ok := errors.AsType[*exchange.Error](err); err != nil && (!ok || at.Name != "q" || at.Line < 1 || at.Column < 1 || at.Line > 1+strings.Count(text, "\n")) {
				t.Fatalf("%q gives %v", text, err)
			}
		}
		for range 10 {
			text := mangle(random, f.text(t, []string{"note"}, f.draw(random, false)))
			_, p, err := f.read("q", text)
			if positioned(text, err); err == nil {
				_, _, err = f.read("q", f.text(t, nil, p))
				if err != nil {
					t.Fatalf("%q cannot be written again: %v", text, err)
				}
			}
			text = mangle(random, f.answer)
			_, err = f.readAnswer("q", text, &cnf.Problem{Vars: 3, Numbers: make([]linear.Domain, 2)})
			positioned(text, err)
		}
	})
}

func TestACutFileIsRefusedOrWhole(t *testing.T) {
	for name, f := range formats() {
		p := &cnf.Problem{Vars: 3}
		p.Add(cnf.Var(1).Lit(), cnf.Var(2).Lit())
		p.Add(cnf.Var(3).Lit())
		if f.numbers {
			p.Numbers = make([]linear.Domain, 2)
		}
		text := f.text(t, nil, p)
		for end := range len(text) {
			if _, got, err := f.read("q", text[:end]); err == nil && !reflect.DeepEqual(got, p) {
				t.Errorf("%s: %q gives %+v", name, text[:end], got)
			}
		}
		for end := range len(f.answer) + 1 {
			if a, err := f.readAnswer("a", f.answer[:end], p); err == nil && !slices.Equal(a.Values, []bool{false, true, false, true}) || err != nil && end == len(f.answer) {
				t.Errorf("%s: %q gives %+v, %v", name, f.answer[:end], a, err)
			}
		}
	}
}

func TestWriteRefusesWhatTheFormatCannotHold(t *testing.T) {
	for name, f := range formats() {
		weighted, numbers := f.write(io.Discard, nil, &cnf.Problem{Weighted: []cnf.Weighted{{}}}), f.write(io.Discard, nil, &cnf.Problem{Numbers: []linear.Domain{{}}})
		if (weighted == nil) != f.weighted || (numbers == nil) != f.numbers {
			t.Errorf("%s: %v, %v", name, weighted, numbers)
		}
		reader, closed := io.Pipe()
		reader.Close()
		if err := f.write(closed, nil, &cnf.Problem{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: writing to a closed pipe gives %v", name, err)
		}
	}
}

func TestRealSolvers(t *testing.T) {
	for _, c := range []struct{ extension, command string }{
		{"cnf", "cadical FILE"}, {"cnf", "kissat FILE"}, {"cnf", "cryptominisat5 FILE"}, {"cnf", "z3 -dimacs FILE"}, {"cnf", "minisat FILE RESULT"},
		{"smt2", "z3 FILE"}, {"smt2", "cvc5 FILE"}, {"opb", "clasp FILE"},
	} {
		program, _, _ := strings.Cut(c.command, " ")
		t.Run(program+"."+c.extension, func(t *testing.T) {
			if _, err := exec.LookPath(program); err != nil {
				t.Skipf("%s is not installed", program)
			}
			f, random := formats()[c.extension], rand.New(rand.NewPCG(1, 2))
			for round := range 40 {
				p := &cnf.Problem{}
				if round > 0 {
					p = f.draw(random, true)
				}
				text := f.text(t, []string{"a comment", ""}, p)
				output := solve(t, c.command, "q."+c.extension, text)
				a, err := f.readAnswer(program, output, p)
				if err != nil || a.Outcome == cnf.Unknown || a.Outcome == cnf.Satisfiable && p.Check(a) != nil || a.Outcome == cnf.Unsatisfiable && len(models(p)) > 0 {
					t.Fatalf("%s\ngives %s\n%v", text, output, err)
				}
			}
		})
	}
}

// solve returns the file RESULT if the command names it, and otherwise what the command prints.
func solve(t *testing.T, command, file, text string) string {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	words := strings.Fields(strings.Replace(command, "FILE", file, 1))
	process := exec.CommandContext(t.Context(), words[0], words[1:]...)
	process.Dir = dir
	output, err := process.Output()
	// The exit status of a solver tells its answer.
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	if slices.Contains(words, "RESULT") {
		if output, err = os.ReadFile(filepath.Join(dir, "RESULT")); err != nil {
			t.Fatal(err)
		}
	}
	return string(output)
}
