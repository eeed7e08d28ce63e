// Package mpsat speaks the protocol by which Workcraft calls its verifier: MPSAT's command line, solutions
// file, exit statuses and error texts. Package check does the deciding. docs/workcraft.md describes it for users.
// It reads and writes the files that the command line names, and puts limits on the process.
package mpsat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/atomicfile"
	"github.com/reachsat/reachsat/internal/process"
)

// Status is an exit status. It says nothing of the verdict.
type Status int

// The statuses. No file is written with Failed.
const (
	Finished Status = iota
	Warned
	Failed
)

// Run carries out a command line, without the name of the program. It puts its limits on the whole process.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) Status {
	c := &call{stdout: stdout, stderr: stderr}
	if err := c.run(ctx, args); err != nil {
		fmt.Fprintln(stderr, "Error:", err)
		return Failed
	}
	return c.status
}

// call is one run of the command.
type call struct {
	arguments
	stdout, stderr io.Writer
	status         Status

	options check.Options
	net     *petri.Net
	vetted  bool // the net is known to be safe and consistent
}

func (c *call) warn(format string, args ...any) {
	c.status = Warned
	fmt.Fprintf(c.stderr, "Warning: "+format+"\n", args...)
}

func (c *call) run(ctx context.Context, args []string) (err error) {
	if c.arguments, err = parseArguments(args); err != nil {
		return err
	} else if c.help {
		_, err := io.WriteString(c.stdout, usage())
		return err
	}
	if c.output != "" {
		if err := atomicfile.Probe(c.output); err != nil {
			return err
		}
	}
	ctx, options, cancel := c.limits.Apply(ctx, process.Complaint("Error: ", int(Failed)))
	defer cancel()
	c.options = options
	c.options.Dummies = c.mode.dummies
	question, err := c.question()
	if err != nil || c.syntaxOnly {
		return err
	}
	text, err := c.readNet()
	if err != nil {
		return err
	}
	if c.mode.flag == unfoldFlag {
		return c.store(ctx, text)
	}
	solutions, err := c.solve(ctx, question)
	if err != nil {
		return err
	}
	answer := c.answer(solutions)
	if c.output == "" {
		return answer.writeText(c.stdout)
	}
	return atomicfile.Write(c.output, answer.writeXML)
}

// question returns the property of the mode, or none for a mode that only unfolds.
func (c *call) question() ([]check.Property, error) {
	if c.mode.flag == unfoldFlag {
		return nil, nil
	} else if c.mode.parse == nil {
		return check.Named(c.mode.standard)
	}
	text, err := readText(c.propertyFile)
	if err != nil {
		return nil, err
	}
	property, err := c.mode.parse(text.Name, text)
	if fault, ok := errors.AsType[*source.Diagnostic](err); ok {
		return nil, fmt.Errorf("incorrect syntax of the expression: %s", located(fault))
	} else if err != nil {
		return nil, err
	}
	return []check.Property{property.WithoutEvents()}, nil
}

// located words a diagnostic so that Workcraft marks its position in the editor.
func located(d *source.Diagnostic) string {
	if d.Line == 0 {
		return d.Message
	}
	return fmt.Sprintf("%s (located at %d.%d)", d.Message, d.Line, d.Column)
}

func readText(path string) (*source.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	defer file.Close()
	return load.Text(file, path)
}
