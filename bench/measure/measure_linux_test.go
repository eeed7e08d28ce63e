package measure

import (
	"bytes"
	"context"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
)

const ballast = 96 << 20

// The test binary is also the supervisor, and a command that takes memory.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "supervise":
		if Supervise(context.Background(), os.Stdin, os.Stdout) != nil {
			os.Exit(1)
		}
	case "grow", "grow-and-stay":
		held := bytes.Repeat([]byte{1}, ballast)
		if os.Args[1] == "grow-and-stay" {
			time.Sleep(time.Hour)
		}
		runtime.KeepAlive(held)
	default:
		m.Run()
	}
}

func run(t *testing.T, memory int64, args ...string) Usage {
	usage, err := Supervisor{os.Args[0], "supervise"}.Run(t.Context(), Command{Args: args, Time: time.Hour, Memory: memory})
	if err != nil {
		t.Fatal(err)
	}
	return usage
}

func TestPeakIsTheCommandsOwn(t *testing.T) {
	held := bytes.Repeat([]byte{1}, ballast)
	if small := run(t, 1<<40, "true"); small.Peak <= 0 || small.Peak > ballast/2 {
		t.Errorf("a small command of a large caller has the peak %d", small.Peak)
	}
	runtime.KeepAlive(held)
	if large := run(t, 1<<40, "sh", "-c", `"$0" grow; exit 7`, os.Args[0]); large.Peak < ballast || large.Exit != 7 || large.CPU <= 0 {
		t.Errorf("a large grandchild: %+v", large)
	}
}

func TestMemoryLimitIsOnAllProcessesTogether(t *testing.T) {
	const limit = ballast * 3 / 2
	if usage := run(t, limit, "sh", "-c", `"$0" grow-and-stay & "$0" grow-and-stay`, os.Args[0]); usage.Peak <= limit || usage.Exit == 0 {
		t.Errorf("%+v", usage)
	}
}

func TestALeftoverChildHoldsNothingUp(t *testing.T) {
	if usage := run(t, 1<<40, "sh", "-c", "sleep 3600 & echo out; echo err >&2"); string(usage.Stdout)+string(usage.Stderr) != "out\nerr\n" {
		t.Errorf("%+v", usage)
	}
}

func TestACommandThatCannotStart(t *testing.T) {
	if usage := run(t, 1<<40, "/no/such/program"); usage.Exit != -1 || !strings.Contains(usage.Ending, "no such file") {
		t.Errorf("%+v", usage)
	}
}

func TestLongOutputKeepsBothEnds(t *testing.T) {
	var c capture
	for _, text := range []string{"first", strings.Repeat("-", 3*keptOutput), "last"} {
		_, _ = c.Write([]byte(text))
	}
	if len(c.kept) > 3*keptOutput || !bytes.HasPrefix(c.kept, []byte("first")) || !bytes.HasSuffix(c.kept, []byte("last")) {
		t.Errorf("%d bytes are kept", len(c.kept))
	}
}
