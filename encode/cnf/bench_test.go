package cnf_test

import (
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/dimacs"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/encode/opb"
	"github.com/reachsat/reachsat/encode/smtlib"
)

// measure reports clauses a second of processor time, which counts the garbage collector and the kernel,
// and not other programs.
func measure(b *testing.B, work func() (clauses int)) {
	seconds := func() float64 {
		times, err := (&process.Process{Pid: int32(os.Getpid())}).Times()
		if err != nil {
			b.Fatal(err)
		}
		return times.User + times.System
	}
	b.ReportAllocs()
	clauses, start := 0, seconds()
	for b.Loop() {
		clauses += work()
	}
	b.ReportMetric(float64(clauses)/(seconds()-start), "clauses/s")
	b.ReportMetric(float64(clauses)/float64(b.N), "clauses/op")
}

// circuit has the shape of a lowered net: gates, implications and conflicts among nearby variables.
func circuit(n int) *logic.Formula {
	f, random := logic.NewFormula(), rand.New(rand.NewPCG(1, 2))
	g, vars := f.Graph, variables(f.Graph, n)
	for i := 64; i < n; i++ {
		near := func() logic.Term { return vars[i-1-random.IntN(64)] }
		f.Add(logic.AtLeastOne, vars[i].Not(), near())
		f.Add(logic.AtLeastOne, g.And(near(), near(), near().Not()), g.Xor(vars[i], near()))
		if i%8 == 0 {
			f.Add(logic.AtMostOne, vars[i-8:i]...)
		}
	}
	return f
}

// equations has the shape of a state equation.
func equations(n int) *logic.Formula {
	f := logic.NewFormula()
	for v := range linear.Var(n) {
		if f.Graph.NewNumber(integers(0, 15)); v >= 2 {
			sum := linear.Sum{{Coefficient: 1, Var: v}, {Coefficient: -2, Var: v - 1}, {Coefficient: 1, Var: v - 2}}
			f.Add(logic.AtLeastOne, f.Graph.Compare(sum, linear.Equal, 0))
		}
	}
	return f
}

func BenchmarkEncode(b *testing.B) {
	run := func(key string, f *logic.Formula) {
		for _, setting := range settingsOf(key) {
			b.Run(setting, func(b *testing.B) {
				measure(b, func() int {
					encoder := cnf.NewEncoder(f, cnf.Options{Choices: choose(b, setting)})
					if err := encoder.Encode(b.Context()); err != nil {
						b.Fatal(err)
					}
					return encoder.Problem.Len()
				})
			})
		}
	}
	run("tseitin", circuit(250_000))
	for _, key := range []string{"at-most-one", "cardinality", "pseudo-boolean"} {
		f := logic.NewFormula()
		for range 100 {
			halfOf(f, key, 200, 10)
		}
		run(key, f)
	}
	run("integers", equations(5000))
}

func BenchmarkWrite(b *testing.B) {
	encoder := cnf.NewEncoder(circuit(250_000), cnf.Options{})
	if err := encoder.Encode(b.Context()); err != nil {
		b.Fatal(err)
	}
	run := func(name string, write func(io.Writer, iter.Seq[string], *cnf.Problem) error) {
		b.Run(name, func(b *testing.B) {
			measure(b, func() int {
				if err := write(io.Discard, nil, &encoder.Problem); err != nil {
					b.Fatal(err)
				}
				return encoder.Problem.Len()
			})
		})
	}
	run("dimacs", dimacs.Write)
	run("opb", opb.Write)
	run("smtlib", smtlib.Write)
}
