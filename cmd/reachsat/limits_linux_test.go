package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// limited runs a shell line in a folder, and requires status 3 and some lines of output, by their patterns.
// It returns the peak resident size in bytes.
func limited(t *testing.T, dir, line string, patterns ...string) int64 {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != int(statusUnknown) {
		t.Fatalf("%s: %v\n%s", line, err, output)
	}
	if !regexp.MustCompile(`\A` + strings.Join(append(patterns, `\z`), `.*\n`)).Match(output) {
		t.Errorf("%s printed\n%s", line, output)
	}
	if left, _ := filepath.Glob(filepath.Join(dir, ".reachsat-*")); left != nil {
		t.Errorf("%s left %v", line, left)
	}
	return cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
}

func TestAStalledInputEndsInAResultForEachProperty(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "stalled"), 0o600); err != nil {
		t.Fatal(err)
	}
	for args, lines := range map[string][]string{
		"check stalled --format ll_net -p safeness -e true": {`safeness: unknown \(.*time limit`, `true: unknown \(.*time limit`},
		"check stalled --format pnml --mcc":                 {"FORMULA ReachabilityDeadlock CANNOT_COMPUTE"},
		"check stalled --format prog -p termination --json": {`\{"model":"stalled","property":"termination","verdict":"unknown","k":2,"reason":".*time limit`},
		"decode stalled answer":                             {`stalled: unknown \(.*time limit`},
		"convert stalled --format g,pnml -o out":            {"reachsat: .*time limit"},
	} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			limited(t, dir, "reachsat "+args+" --timeout 10ms", lines...)
		})
	}
}

func TestAnOutputThatNobodyReadsDoesNotOutlastTheLimit(t *testing.T) {
	t.Parallel()
	limited(t, t.TempDir(), "mkfifo out; exec 3<>out; reachsat generate buffer 5000 --timeout 300ms 2>/dev/null >out")
}

func TestAFileThatIsCutOffDoesNotHideAViolation(t *testing.T) {
	for _, flag := range []string{"--html", "--certificate"} {
		t.Run(flag, func(t *testing.T) {
			t.Parallel()
			// Nobody opens the pipe, and the signal comes after both results.
			cmd := exec.CommandContext(t.Context(), "sh", "-c", "mkfifo out; reachsat generate buffer 2 -o n.pnml; exec reachsat check n.pnml -e true -e false --mcc "+flag+" out")
			cmd.Dir = t.TempDir()
			stdout, err := cmd.StdoutPipe()
			if err = errors.Join(err, cmd.Start()); err != nil {
				t.Fatal(err)
			}
			lines := bufio.NewScanner(stdout)
			lines.Scan()
			lines.Scan()
			if err := cmd.Process.Signal(os.Interrupt); lines.Scan() || err != nil {
				t.Errorf("got %v and a third line, %q", err, lines.Text())
			}
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != int(statusViolated) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestSolversCountAndDoNotOutliveTheCall(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// The memory is that of a grandchild, which ignores the request to end.
	script := "#!/bin/sh\ntrap '' TERM\nsh -c 'echo $$ >pid; x=$(head -c 99000000 /dev/zero | tr \\\\0 x); while :; do sleep 1; done' &\nwait\n"
	if err := os.WriteFile(filepath.Join(dir, "hog"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(fmt.Sprintf("/proc/self/task/%d/children", os.Getpid())); err != nil {
		t.Skip("needs a kernel that lists children")
	}
	limited(t, dir, "reachsat generate philosophers 3 -o n.pnml; reachsat check n.pnml --no-reduce --engine prefix --solver 'dimacs:sh hog' --memory 96MB",
		`deadlock-freeness: unknown \(.*memory limit`)
	text, _ := os.ReadFile(filepath.Join(dir, "pid"))
	pid, err := strconv.Atoi(string(bytes.TrimSpace(text)))
	if err != nil {
		t.Fatal(err)
	}
	// A killed process takes a moment to go, and may stay as a zombie.
	wait := fmt.Sprintf("for i in $(seq 100); do grep -qs '^State:.[^Z]' /proc/%d/status || exit 0; sleep 0.1; done; kill -9 %[1]d; exit 1", pid)
	if err := exec.Command("sh", "-c", wait).Run(); err != nil {
		t.Error("the solver is still running")
	}
}

func TestWorkThatOutgrowsTheMemoryEndsWithinIt(t *testing.T) {
	const limit = 128 << 20
	cubic := "'exists a in PLACES { exists b in PLACES { exists c in PLACES { $a & $b ^ $c } } }'"
	for line, lines := range map[string][]string{
		"reachsat generate shared-flags 40 | reachsat unfold - --format ll_net -o out.mci":                         {"reachsat: the memory limit"},
		"reachsat generate buffer 60 | reachsat check - --format ll_net -p safeness --no-reduce --engine explicit": {`safeness: unknown \(.*memory limit`},
		"reachsat generate buffer 2000 | reachsat check - --format ll_net -p safeness -e " + cubic:                 {"safeness: holds", `exists .*: unknown \(.*memory limit`},
		"yes | reachsat check - --format ll_net":                                                                   {`deadlock-freeness: unknown \(.*memory limit`},
	} {
		// The margin is wider than what is promised, since a busy machine delays the measuring.
		if peak := limited(t, t.TempDir(), fmt.Sprint(line, " --memory ", limit), lines...); peak > limit*3/2 {
			t.Errorf("%s took %d bytes", line, peak)
		}
	}
}
