package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	recorded "github.com/reachsat/reachsat/bench/results"
)

// The tool of the second run hangs once, with a child in a session of its own. Both hold a named pipe,
// which so reaches its end just when both are gone.
const hangingSuite = `
families = "buffer"
sizes = [1, 2, 3]
properties = "deadlock-freeness"
engines = "none"
timeout = "1h"
[[tool]]
name = "mock"
holds = "yes"
command = ["sh", "-c", """
echo run >> calls
if [ $(wc -l < calls) = 2 ]; then exec > pipe; setsid sh -c 'echo started; exec sleep 3600' & sleep 3600; fi
echo yes"""]
`

func TestBenchResumesAndLeavesNoOrphan(t *testing.T) {
	if _, err := exec.LookPath("setsid"); err != nil {
		t.Skip("needs setsid")
	}
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Chdir(t.TempDir())
			must := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			must(os.WriteFile("suite.toml", []byte(hangingSuite), 0o666))
			must(syscall.Mkfifo("pipe", 0o666))
			bench := func() *exec.Cmd { return exec.Command("reachsat", "bench", "suite.toml", "-o", "out") }
			first := bench()
			first.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			must(first.Start())
			pipe, err := os.Open("pipe")
			must(err)
			defer pipe.Close()
			_, err = bufio.NewReader(pipe).ReadString('\n')
			must(err)
			if output, _ := bench().CombinedOutput(); !strings.Contains(string(output), "is using out") {
				t.Errorf("a second runner says: %s", output)
			}

			must(syscall.Kill(-first.Process.Pid, signal))
			if _ = first.Wait(); signal == syscall.SIGINT && first.ProcessState.ExitCode() != int(statusUnknown) {
				t.Errorf("the interrupted runner ends with %v", first.ProcessState)
			}
			_, err = io.ReadAll(pipe)
			must(err)
			path := filepath.Join("out", recorded.FileName)
			before, err := os.ReadFile(path)
			must(err)
			must(os.WriteFile(path, append(before, `{"model":"buf`...), 0o666))

			must(bench().Run())
			records, err := recorded.Read(path)
			must(err)
			after, _ := os.ReadFile(path)
			calls, _ := os.ReadFile("calls")
			if len(records) != 3 || !strings.HasPrefix(string(after), string(before)) || strings.Count(string(calls), "run") != 4 {
				t.Errorf("the calls are %q, and the results:\n%s", calls, after)
			}
		})
	}
}
