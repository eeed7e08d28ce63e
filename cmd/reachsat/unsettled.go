package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/process"
)

// unsettled are the properties that are still owed a result, so that each gets one however a limit ends the call.
type unsettled struct {
	mu       sync.Mutex // is also held while a result is written
	started  time.Time
	path     string
	programK *int
	owed     []standIn
	givenUp  bool
}

// standIn is what is printed for a property if the call is given up, once it has the reason.
type standIn struct {
	model       *model
	result      check.Result
	outOfMemory []byte // all of it for that reason, spelled while there is still memory to do so
}

func (r *results) standIn(m *model, result check.Result) standIn {
	var text bytes.Buffer
	result.Reason, result.Elapsed = memory.ErrLimit.Error(), time.Since(r.started)
	_ = r.spell(m, result, nil)(&text) // a buffer never fails
	return standIn{m, result, text.Bytes()}
}

// expect replaces the properties, as more becomes known about them.
func (r *results) expect(properties []check.Property) {
	var owed []standIn
	for _, p := range properties {
		owed = append(owed, r.standIn(&model{Model: &load.Model{}, path: r.path}, check.Result{Property: p, K: r.programK}))
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.owed = owed
}

func (u *unsettled) find(p check.Property) int {
	return slices.IndexFunc(u.owed, func(s standIn) bool { return s.result.Property.Name == p.Name })
}

// promise has the first of many witnesses stand in for all, in case there is no time or memory to print them.
func (r *results) promise(m *model, result check.Result) {
	if len(result.Witnesses) < 2 {
		return
	}
	result.Witnesses = result.Witnesses[:1]
	first := r.standIn(m, result)
	r.mu.Lock()
	defer r.mu.Unlock()
	if i := r.find(result.Property); i >= 0 {
		r.owed[i] = first
	}
}

// settle runs the printing of a property's result, unless it has been given up.
func (u *unsettled) settle(property check.Property, write func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.givenUp {
		return
	}
	if i := u.find(property); i >= 0 {
		u.owed = slices.Delete(u.owed, i, i+1)
	}
	write()
}

// begin applies the limits so that, from now on, they end the call with a result for each property.
func (r *results) begin(cmd *cobra.Command, l *limits, path string, properties []check.Property) (context.Context, check.Options, context.CancelFunc) {
	r.started, r.path, r.out = time.Now(), path, resultStream(cmd)
	r.expect(properties)
	direct := os.Stdout // since the console allocates
	if stdoutTaken(cmd) {
		direct = os.Stderr
	}
	writesFiles := len(outputsOf(cmd)) > 0
	return l.Apply(cmd.Context(), process.LastWords{
		Say:         func(cause error) int { return int(exitStatus(cmd, r.giveUp(cmd, cause))) },
		OutOfMemory: func() int { return int(r.runOutOfMemory(direct, writesFiles)) },
		Status:      func() int { return int(r.status(true)) },
	})
}

// giveUp prints the results that are owed, and returns the outcome of the call.
func (r *results) giveUp(cmd *cobra.Command, cause error) error {
	r.pay(func(s standIn) {
		s.result.Reason, s.result.Elapsed = cause.Error(), time.Since(r.started)
		r.emit(cmd, s.model, s.result, r.spell(s.model, s.result, r.figuresFor(s.result)))
	})
	uncertified := r.uncertified.Load()
	if uncertified {
		complain(cmd, fmt.Errorf("the certificate was not written: %w", cause))
	}
	return r.outcome(r.pictures.writeLast(cmd, cause), uncertified)
}

// runOutOfMemory prints the results that are owed, and allocates nothing.
func (r *results) runOutOfMemory(out *os.File, writesFiles bool) status {
	r.pay(func(s standIn) {
		r.count(s.result.Verdict)
		_, _ = out.Write(s.outOfMemory) // the exit status says the same
	})
	if writesFiles {
		_, _ = os.Stderr.WriteString("reachsat: not all files were written: the memory limit was reached\n")
	}
	return r.status(writesFiles)
}

func (u *unsettled) pay(write func(standIn)) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, s := range u.owed {
		write(s)
	}
	u.owed, u.givenUp = nil, true
}
