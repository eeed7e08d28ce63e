package check_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/internal/oracle/threaded"
)

func TestProgramsAgreeWithSpin(t *testing.T) {
	for _, tool := range []string{"spin", "gcc"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("needs %s", tool)
		}
	}
	// Each program is tried without preemption and with it.
	var cases []threaded.Case
	for seed := range uint64(45) {
		p, k := threaded.Random(rand.New(rand.NewPCG(seed, 0)), threaded.Shape{Flat: true})
		cases = append(cases, threaded.Case{Program: p}, threaded.Case{Program: p, K: max(k, 1)})
	}
	dir := t.TempDir()
	run := func(which int, words ...string) string {
		cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), fmt.Sprint("CASE=", which))
		out, err := cmd.CombinedOutput()
		if err != nil || strings.Contains(string(out), "depth too small") {
			t.Fatalf("%v: %v\n%s", words, err, out)
		}
		return string(out)
	}
	if err := os.WriteFile(filepath.Join(dir, "model.pml"), []byte(threaded.Promela(cases)), 0o666); err != nil {
		t.Fatal(err)
	}
	run(0, "spin", "-a", "model.pml")
	for _, mode := range []struct {
		property       program.Property
		build, finding string
		flags          []string
	}{
		{program.Assertions, "-DSAFETY", "pan:1: assertion violated", nil},
		{program.Termination, "-DNP", "pan:1: non-progress cycle", []string{"-l", "-A"}},
	} {
		run(0, "gcc", "-w", "-DNOREDUCE", mode.build, "-o", "pan", "pan.c")
		violated := 0
		for i, c := range cases {
			out := run(i, append([]string{filepath.Join(dir, "pan"), "-E", "-n", "-w14"}, mode.flags...)...)
			found := strings.Contains(out, mode.finding)
			if found {
				violated++
			} else if !strings.Contains(out, "errors: 0") {
				t.Fatalf("Spin has failed:\n%s", out)
			}
			if got := checkProgram(t, c.Program, c.K, mode.property).Verdict; got == check.Unknown || (got == check.Violated) != found {
				t.Errorf("%s\n%v at k = %d is %v, and Spin says:\n%s", c.File.Text, mode.property, c.K, got, out)
			}
		}
		if min(violated, len(cases)-violated) < len(cases)/6 {
			t.Errorf("%v is violated in %d of %d cases", mode.property, violated, len(cases))
		}
	}
}
