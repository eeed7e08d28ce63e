package enginetest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/certificate"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/oracle"
)

// Certificates collects proofs, so that one run of each outside solver can confirm them all.
type Certificates struct{ cases, scripts []string }

// maxCertificates keeps the solvers to a few seconds.
const maxCertificates = 120

// Add writes a proof, which is to be right. The title names it if it is not.
func (c *Certificates) Add(t rapid.TB, title string, net *petri.Net, target *predicate.Predicate, proof *certificate.Proof) {
	if proof == nil {
		t.Fatalf("%s: there is no proof", title)
	}
	var script strings.Builder
	if err := certificate.Write(&script, title, net, target, proof); err != nil {
		t.Fatalf("%s: %v", title, err)
	}
	c.cases, c.scripts = append(c.cases, title+" in\n"+oracle.Describe(net)), append(c.scripts, script.String())
}

// Confirm has z3 and cvc5 check the proofs, or an even sample if there are many.
func (c *Certificates) Confirm(t *testing.T) { c.expect(t, "unsat") }

// Refute is like Confirm for proofs that are all wrong.
func (c *Certificates) Refute(t *testing.T) { c.expect(t, "sat") }

func (c *Certificates) expect(t *testing.T, want string) {
	if len(c.scripts) == 0 {
		t.Fatal("there were no proofs")
	}
	var cases, scripts []string
	sample := min(len(c.scripts), maxCertificates)
	for i := range sample {
		at := i * len(c.scripts) / sample
		cases, scripts = append(cases, c.cases[at]), append(scripts, c.scripts[at])
	}
	for _, solver := range []string{"z3", "cvc5"} {
		t.Run(solver, func(t *testing.T) {
			output, err := RunSolver(t, solver, strings.Join(scripts, certificate.Separator))
			for i := range scripts {
				var answer string
				if answer, output, _ = strings.Cut(output, "\n"); strings.TrimSpace(answer) != want {
					t.Fatalf("the answer is %q (%v), not %s, for %s\n%s", answer, err, want, cases[i], scripts[i])
				}
			}
			if output != "" || err != nil {
				t.Errorf("it goes on with %q: %v", output, err)
			}
		})
	}
}

// RunSolver returns what a program prints for a script of SMT-LIB. It skips the test if the program is absent.
func RunSolver(t *testing.T, program, script string) (string, error) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed", program)
	}
	file := filepath.Join(t.TempDir(), "script.smt2")
	if err := os.WriteFile(file, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 90*time.Second)
	defer cancel()
	output, err := exec.CommandContext(ctx, program, file).CombinedOutput()
	return string(output), err
}
