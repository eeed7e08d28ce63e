package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"

	"github.com/reachsat/reachsat/internal/memory"
)

// Process is a running command and all that it starts. It must be stopped.
type Process struct {
	cmd                        *exec.Cmd
	family                     family
	grace                      time.Duration
	input, output, diagnostics *os.File // our ends of its pipes
	lastWords                  tail

	ended    chan struct{} // closed when it has been waited for and its family killed
	silent   chan struct{} // closed when lastWords is complete
	stopping sync.Once
	adopting sync.Once
}

// Start starts the command.
func (c Command) Start() (*Process, error) {
	path, err := c.find()
	if err != nil {
		return nil, err
	}
	p := &Process{cmd: exec.Command(path, c.Args...), grace: c.Grace, ended: make(chan struct{}), silent: make(chan struct{})}
	p.cmd.Env, p.cmd.SysProcAttr = append(os.Environ(), c.Env...), attributes()

	// The pipes of os/exec are not used, because its Wait closes them unread or waits for all who hold them.
	stdin, input, inputErr := os.Pipe()
	output, stdout, outputErr := os.Pipe()
	diagnostics, stderr, diagnosticsErr := os.Pipe()
	defer closeAll(stdin, stdout, stderr)
	p.input, p.output, p.diagnostics = input, output, diagnostics
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = stdin, stdout, stderr
	if err = errors.Join(inputErr, outputErr, diagnosticsErr); err == nil {
		started := make(chan error)
		go p.supervise(started)
		err = <-started
	}
	if err != nil {
		closeAll(input, output, diagnostics)
		return nil, err
	}
	go func() {
		defer close(p.silent)
		_, _ = io.Copy(&p.lastWords, diagnostics)
	}()
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		f.Close()
	}
}

func (p *Process) supervise(started chan<- error) {
	// Linux sends the parent-death signal when the starting thread ends, so that thread is kept.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := p.cmd.Start()
	if err == nil {
		if p.family, err = familyOf(p.cmd.Process); err != nil {
			err = errors.Join(err, p.cmd.Process.Kill(), p.cmd.Wait())
		}
	}
	if started <- err; err != nil {
		return
	}
	_ = p.cmd.Wait() // the status is in ProcessState
	p.family.kill()
	close(p.ended)
}

// Input returns the standard input, for use within [Process.Exchange].
func (p *Process) Input() io.Writer { return p.input }

// Exchange runs send, which writes to the process, at the same time as receive, so that neither side
// waits on a full pipe. After an error, which is the context's cause if that ended, the process is stopped.
// A process that leaves its input unread has failed, whatever it answers.
func (p *Process) Exchange(ctx context.Context, send, receive func() error) error {
	p.adopting.Do(func() { memory.Adopt(ctx, p.cmd.Process.Pid, p.family.kill, p.ended) })
	interruption := context.AfterFunc(ctx, p.Stop)
	sent := make(chan error, 1)
	go func() { sent <- send() }()
	err := receive()
	if err != nil {
		p.Stop()
	}
	if unsent := <-sent; err == nil && unsent != nil {
		err = fmt.Errorf("it did not read all of its input: %w", unsent)
	}
	if !interruption() {
		err = context.Cause(ctx)
	}
	if err != nil {
		p.Stop()
	}
	return err
}

// Wait waits for the process to end, and returns its exit status, or -1 if a signal ended it.
func (p *Process) Wait() int {
	<-p.ended
	return p.cmd.ProcessState.ExitCode()
}

// Failure stops the process, and returns an error with its exit status and the end of its standard error.
func (p *Process) Failure() error {
	// A process whose output has closed is most likely ending, and has yet to say why.
	const lastWordsDelay = time.Second
	awaitAtMost(p.ended, lastWordsDelay)
	awaitAtMost(p.silent, lastWordsDelay)
	p.Stop()
	if words := p.lastWords.String(); words != "" {
		return fmt.Errorf("it ended with %v: %s", p.cmd.ProcessState, words)
	}
	return fmt.Errorf("it ended with %v", p.cmd.ProcessState)
}

// Stop ends the process and its descendants, and waits for it. It may be called again, and concurrently.
func (p *Process) Stop() {
	p.stopping.Do(func() {
		select {
		case <-p.ended:
		default:
			if p.grace > 0 && p.family.askToEnd() {
				awaitAtMost(p.ended, p.grace)
			}
			_ = p.cmd.Process.Kill() // fails only if it has ended; supervise kills the rest
			<-p.ended
		}
		closeAll(p.input, p.output, p.diagnostics)
		<-p.silent
	})
}

func awaitAtMost(done <-chan struct{}, limit time.Duration) {
	select {
	case <-done:
	case <-time.After(limit):
	}
}
