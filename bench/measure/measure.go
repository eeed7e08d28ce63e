// Package measure runs a command within limits on time and memory, and says what it used. It starts, watches and
// kills only that command and its descendants, and writes no file.
//
// Each command gets a small supervisor process of its own. That outlives a caller who is killed just long enough to
// end all that the command has started. It also keeps the caller's size out of the figures: Linux counts the peak
// memory of a parent as the least that its child has used.
package measure

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"time"
)

// Command is a program with its arguments, and its limits.
type Command struct {
	Args   []string
	Dir    string
	Time   time.Duration
	Memory int64 // resident bytes of all its processes together
}

// Usage is how a command went.
type Usage struct {
	Wall, CPU time.Duration
	Peak      int64  // resident bytes
	Exit      int    // -1 after a signal, or if it did not start
	Ending    string // in words
	// Of a very long output, the middle is left out.
	Stdout, Stderr []byte
}

// Supervisor is the command line of a program that calls [Supervise].
type Supervisor []string

// Run runs a command to its end or its limits. If the context ends first, it ends the command and returns the cause.
func (s Supervisor) Run(ctx context.Context, c Command) (Usage, error) {
	var report, complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, s[0], s[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = &report, &complaints, ownGroup()
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return Usage{}, err
	}
	cmd.Cancel = lifeline.Close
	var usage Usage
	if err = cmd.Start(); err == nil {
		unsent := json.NewEncoder(lifeline).Encode(c)
		err = cmp.Or(cmd.Wait(), unsent, json.Unmarshal(report.Bytes(), &usage))
	}
	if ctx.Err() != nil {
		return Usage{}, context.Cause(ctx)
	} else if err != nil {
		return Usage{}, fmt.Errorf("supervising %s: %w %s", c.Args[0], err, bytes.TrimSpace(complaints.Bytes()))
	}
	return usage, nil
}
