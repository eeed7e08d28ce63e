package main

import (
	"cmp"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	recorded "github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/internal/terminal"
)

// runMeter shows how far a campaign has come: as a bar on a terminal, and otherwise as a line for each run.
type runMeter struct {
	cmd            *cobra.Command
	earlier, total int
	made           atomic.Int64
	lines          bool
	start          time.Time
	stop           func()
}

func newRunMeter(cmd *cobra.Command, earlier, total int, quiet bool) *runMeter {
	m := &runMeter{cmd: cmd, earlier: earlier, total: total, start: time.Now(), stop: func() {}}
	if !quiet {
		m.lines, m.stop = !terminal.HasStatus(cmd.ErrOrStderr()), terminal.ShowStatus(cmd.ErrOrStderr(), m.status)
	}
	return m
}

func (m *runMeter) status() string {
	const width = 20
	made, elapsed := int(m.made.Load()), time.Since(m.start)
	done := m.earlier + made
	text := fmt.Sprintf("[%-*s] %d/%d in %v", width, strings.Repeat("#", width*done/m.total), done, m.total, elapsed.Round(time.Second))
	if made > 0 {
		left := elapsed / time.Duration(made) * time.Duration(m.total-done)
		text += fmt.Sprintf(", about %v to go", left.Round(time.Second))
	}
	return text
}

// step counts a run. A loud line is shown in any case.
func (m *runMeter) step(line string, loud bool) {
	if made := m.made.Add(1); loud || m.lines {
		m.cmd.PrintErrf("[%d/%d] %s\n", m.earlier+int(made), m.total, line)
	}
}

func describeRun(r recorded.Record) string {
	line := fmt.Sprintf("%v: %s, %.3f s", r.Run, r.Answer(), r.Seconds)
	if r.Wrong() {
		line += "; WRONG, expected " + cmp.Or(r.ExpectedValue, string(r.Expected))
	} else if r.Status == recorded.Error || r.Status == recorded.GaveUp {
		line += "; " + recorded.Printable(r.Reason)
	}
	return line
}
