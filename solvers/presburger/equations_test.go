package presburger_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/encode/smtlib"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/internal/corpus"
	"github.com/reachsat/reachsat/solvers/presburger"
	"github.com/reachsat/reachsat/solvers/solvertest"
)

const (
	timeLimit = 10 * time.Second
	noise     = 100 * time.Millisecond // an instance on which both are faster does not count towards the mean
)

type timing struct {
	outcome cnf.Outcome
	took    time.Duration
}

func contestNet(tb testing.TB, name string) *petri.Net {
	model, err := load.Read(strings.NewReader(corpus.Archive(tb, "mcc/"+name+".tar.xz")["model.pnml"]), "model.pnml", "")
	must(tb, err)
	return model.Net
}

func addDeadlock(f *logic.Formula, net *petri.Net, marking []linear.Var) {
	for _, t := range net.Transitions {
		var lacks []logic.Term
		for _, a := range t.Pre {
			lacks = append(lacks, f.Graph.Compare(linear.Sum{{Coefficient: 1, Var: marking[a.Place]}}, linear.LessOrEqual, int64(a.Weight)-1))
		}
		f.Add(logic.AtLeastOne, lacks...)
	}
}

// addTarget asks for a few sums of places to be above their initial values.
func addTarget(f *logic.Formula, net *petri.Net, marking []linear.Var) {
	r := rand.New(rand.NewPCG(uint64(len(net.Places)), uint64(len(net.Transitions))))
	for range between(r, 2, 5) {
		var s linear.Sum
		bound := between(r, 1, 2)
		for range between(r, 2, 8) {
			p, c := r.IntN(len(marking)), []int64{-1, 1, 1, 1, 2, 3}[r.IntN(6)]
			s, bound = append(s, linear.Monomial{Coefficient: c, Var: marking[p]}), bound+c*int64(net.Places[p].Initial)
		}
		f.Add(logic.AtLeastOne, f.Graph.Compare(s, linear.GreaterOrEqual, bound))
	}
}

func timePresburger(tb testing.TB, p *cnf.Problem) timing {
	ctx, cancel := context.WithTimeout(tb.Context(), timeLimit)
	defer cancel()
	runtime.GC()
	began := time.Now()
	s := start(tb, presburger.Backend())
	outcome, _ := solvertest.Feed(s, p).Solve(ctx)
	took := time.Since(began)
	if outcome == cnf.Satisfiable {
		checkModel(tb, s, p)
	}
	return timing{outcome, took}
}

// assertions returns the one-shot script of a problem, up to its question.
func assertions(t failer, p *cnf.Problem) string {
	var written strings.Builder
	must(t, smtlib.Write(&written, nil, p))
	script, _, _ := strings.Cut(written.String(), "(check-sat)")
	return script
}

// timeZ3 returns the CPU time for a one-shot script without the request for a model.
// It keeps its results in the directory that Z3_TIMINGS names, if any.
func timeZ3(tb testing.TB, p *cnf.Problem) (result timing) {
	script, directory := assertions(tb, p), os.Getenv("Z3_TIMINGS")
	if directory == "" {
		directory = tb.TempDir()
	}
	kept := filepath.Join(directory, fmt.Sprintf("%x", sha256.Sum256([]byte(script))))
	if text, err := os.ReadFile(kept); err == nil {
		_, err = fmt.Sscan(string(text), &result.outcome, &result.took)
		must(tb, err)
		return result
	}
	z3 := exec.CommandContext(tb.Context(), "sh", "-c", fmt.Sprintf("ulimit -t %.0f; exec z3 -in", timeLimit.Seconds()))
	z3.Stdin = strings.NewReader(script + "(check-sat)\n")
	output, err := z3.Output()
	if z3.ProcessState == nil || z3.ProcessState.Exited() { // otherwise the limit ended it
		must(tb, err)
	}
	result = timing{outcomeOf(string(output)), z3.ProcessState.UserTime() + z3.ProcessState.SystemTime()}
	must(tb, os.WriteFile(kept, fmt.Appendf(nil, "%d %d", result.outcome, result.took), 0o600))
	return result
}

// BenchmarkStateEquations compares with Z3 on the corpus. Run it with -benchtime 1x -cpu 1 -v.
func BenchmarkStateEquations(b *testing.B) {
	needZ3(b)
	var instances, answered, answeredByZ3, counted int
	var logRatios float64
	compare := func(name string, read func(testing.TB, string) *petri.Net) {
		b.Run(name, func(b *testing.B) {
			net := read(b, name)
			for i, question := range []func(*logic.Formula, *petri.Net, []linear.Var){addDeadlock, addTarget} {
				f := logic.NewFormula()
				question(f, net, vass.NewEquation(f, net).Marking)
				encoder := cnf.NewEncoder(f, cnf.Options{Numbers: true})
				must(b, encoder.Encode(b.Context()))
				ours, theirs := timePresburger(b, &encoder.Problem), timeZ3(b, &encoder.Problem)
				b.Logf("%s %s: presburger %v %.3f, z3 %v %.3f", name, []string{"deadlock", "target"}[i], ours.outcome, ours.took.Seconds(), theirs.outcome, theirs.took.Seconds())
				if disagree(ours.outcome, theirs.outcome) {
					b.Error("the solvers disagree")
				}
				instances++
				if ours.outcome != cnf.Unknown {
					answered++
				} else {
					ours.took = timeLimit
				}
				if theirs.outcome != cnf.Unknown {
					answeredByZ3++
				}
				if max(ours.took, theirs.took) >= noise {
					counted, logRatios = counted+1, logRatios+math.Log(theirs.took.Seconds()/ours.took.Seconds())
				}
			}
		})
	}
	for _, row := range corpus.Table(b, "mcc/SOURCES.tsv") {
		compare(row["instance"], contestNet)
	}
	for _, row := range corpus.Table(b, "pep/expected.tsv") {
		compare("pep/"+row["file"], corpus.Net)
	}
	b.Logf("of %d instances presburger answers %d and z3 %d; on the %d that take %v it is %.1f times as fast",
		instances, answered, answeredByZ3, counted, noise, math.Exp(logRatios/float64(counted)))
}
