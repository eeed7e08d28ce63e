package measure

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// Supervise is the whole work of a supervisor process. It ends the command early if in is closed.
func Supervise(ctx context.Context, in io.Reader, out io.Writer) error {
	var c Command
	if err := json.NewDecoder(in).Decode(&c); err != nil {
		return err
	} else if len(c.Args) == 0 {
		return errors.New("there is no command")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, in)
		cancel()
	}()
	usage, err := c.run(ctx)
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(usage)
}

func (c Command) run(ctx context.Context) (Usage, error) {
	// Linux sends the parent-death signal when the starting thread ends, so that thread is kept.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	stdout, err := newCapture()
	if err != nil {
		return Usage{}, err
	}
	stderr, err := newCapture()
	if err != nil {
		return Usage{}, err
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.Dir, stdout.pipe, stderr.pipe
	usage := c.watch(ctx, cmd)
	usage.Stdout, usage.Stderr = stdout.finish(), stderr.finish()
	return usage, ctx.Err()
}

func (c Command) watch(ctx context.Context, cmd *exec.Cmd) (usage Usage) {
	adopt(cmd)
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return Usage{Exit: -1, Ending: err.Error()}
	}
	ended := make(chan time.Duration)
	go func() {
		_ = cmd.Wait() // the status is in ProcessState
		ended <- time.Since(start)
	}()
	family := &family{leader: cmd.Process}
	ctx, cancel := context.WithTimeout(ctx, c.Time)
	defer cancel()
	samples := time.NewTicker(samplePeriod)
	defer samples.Stop()
	for over := ctx.Done(); ; {
		select {
		case <-over:
			over = nil
			family.kill()
		case <-samples.C:
			if usage.Peak = max(usage.Peak, family.resident()); usage.Peak > c.Memory {
				family.kill()
			}
		case usage.Wall = <-ended:
			usage.CPU, usage.Peak = family.bury(cmd.ProcessState, usage.Peak)
			usage.Exit, usage.Ending = cmd.ProcessState.ExitCode(), cmd.ProcessState.String()
			return usage
		}
	}
}

// keptOutput is how much is kept of each end of an output.
const keptOutput = 32 << 20

// capture collects an output. The pipes of os/exec would make Wait wait for every process that holds them.
type capture struct {
	pipe, source *os.File
	kept         []byte
	done         chan struct{}
}

func newCapture() (*capture, error) {
	source, pipe, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &capture{pipe: pipe, source: source, done: make(chan struct{})}
	go func() {
		defer close(c.done)
		_, _ = io.Copy(c, source)
	}()
	return c, nil
}

func (c *capture) Write(data []byte) (int, error) {
	if c.kept = append(c.kept, data...); len(c.kept) > 3*keptOutput {
		c.kept = append(c.kept[:keptOutput], c.kept[len(c.kept)-keptOutput:]...)
	}
	return len(data), nil
}

func (c *capture) finish() []byte {
	c.pipe.Close()
	defer c.source.Close()
	// A process that could not be killed may hold the pipe for ever.
	defer time.AfterFunc(patience, func() { c.source.Close() }).Stop()
	<-c.done
	return c.kept
}

// patience is how long killed processes may take to go.
const patience = 5 * time.Second
