// Package process runs solvers as child processes, and sees that nothing of them is left behind.
// The back ends start processes only through it.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/mattn/go-shellwords"

	"github.com/reachsat/reachsat/solvers"
)

// Command is a program and what it is started with.
type Command struct {
	Program string
	Args    []string
	Env     []string      // added to our own
	Install string        // says how to get the program
	Grace   time.Duration // between asking it to end and killing it; with none it is not asked

	malformed error
}

// launcherGrace lets a launcher such as mpirun end the processes that it started out of our reach.
// It is short enough for the results to follow within a second of a deadline.
const launcherGrace = 500 * time.Millisecond

// Parse splits a command line into words, with a shell's quoting and none of its expansions or operators.
// If the line is malformed, starting the command says so.
func Parse(line string) Command {
	parser := new(shellwords.Parser)
	if runtime.GOOS == "windows" {
		line = strings.ReplaceAll(line, `\`, `\\`) // it separates directories there
	}
	words, err := parser.Parse(line)
	switch {
	case err != nil:
		return Command{malformed: errors.New("the command has an unclosed quotation mark or an unquoted bracket")}
	case parser.Position >= 0:
		return Command{malformed: errors.New("the command is not run by a shell; put pipes and redirections in a script")}
	case len(words) == 0:
		return Command{malformed: errors.New("the command is empty")}
	}
	return Command{Program: words[0], Args: words[1:], Grace: launcherGrace}
}

// find returns the program's path, without running it.
func (c Command) find() (string, error) {
	if c.malformed != nil {
		return "", c.malformed
	}
	path, err := exec.LookPath(c.Program)
	switch {
	case err == nil:
		return path, nil
	case c.Install != "" && errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("%s is not on the PATH; %s", c.Program, c.Install)
	}
	return "", fmt.Errorf("cannot run %s: %w", c.Program, errors.Unwrap(err))
}

// Starter is the New of a back end whose solvers start the command when they first need it.
func (c Command) Starter(newSolver func() solvers.SAT) func() (solvers.SAT, error) {
	return func() (solvers.SAT, error) {
		if _, err := c.find(); err != nil {
			return nil, err
		}
		return newSolver(), nil
	}
}

// noVersion is the version of a program that does not tell its own.
const noVersion = "unknown version"

// Locate is the Probe of a program that has no known way to tell its version.
func (c Command) Locate(context.Context) (string, error) {
	if _, err := c.find(); err != nil {
		return "", err
	}
	return noVersion, nil
}

// Version is the Probe of a program that takes --version.
func (c Command) Version(ctx context.Context) (string, error) {
	const bannerLimit = 1 << 16
	var banner []byte
	c.Args = []string{"--version"}
	err := c.Run(ctx, nil, func(p *Process) (err error) {
		if banner, err = io.ReadAll(p.Output(bannerLimit)); err == nil && p.Wait() != 0 {
			err = p.Failure()
		}
		return err
	})
	if err != nil {
		return "", err
	}
	// The first word with a digit before a point, or with a year as in "sc2021".
	if version := regexp.MustCompile(`\w*(\d\.\d|\d{4})[\w.-]*`).Find(banner); version != nil {
		return string(version), nil
	}
	return noVersion, nil
}

// Run starts the command, has one exchange with it, and stops it. Its input ends after what send writes.
func (c Command) Run(ctx context.Context, send func(io.Writer) error, receive func(*Process) error) error {
	p, err := c.Start()
	if err != nil {
		return err
	}
	defer p.Stop()
	return p.Exchange(ctx, func() error {
		defer p.input.Close()
		if send == nil {
			return nil
		}
		return send(p.input)
	}, func() error { return receive(p) })
}
