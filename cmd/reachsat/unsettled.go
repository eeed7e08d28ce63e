package main

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// unsettled are the properties that are still owed a result, so that each gets one however a limit ends the call.
type unsettled struct {
	mu       sync.Mutex // is also held while a result is written
	started  time.Time
	path     string
	programK *int
	owed     []check.Property
	givenUp  bool
}

// expect replaces the properties, as more becomes known about them.
func (u *unsettled) expect(properties []check.Property) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.owed = slices.Clone(properties)
}

// settle runs the printing of a property's result, unless it has been given up.
func (u *unsettled) settle(property check.Property, write func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.givenUp {
		return
	}
	if i := slices.IndexFunc(u.owed, func(p check.Property) bool { return p.Name == property.Name }); i >= 0 {
		u.owed = slices.Delete(u.owed, i, i+1)
	}
	write()
}

// giveUp prints the open properties as unknown, and returns the outcome of the call. With none open it is
// the cause, unless nothing but results was asked for.
func (r *results) giveUp(cmd *cobra.Command, cause error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	writesFile := slices.ContainsFunc([]string{"certificate", "html", "vcd"}, cmd.Flags().Changed)
	if len(r.owed) == 0 && (writesFile || !r.printed) {
		return cause
	}
	unread := &model{Model: &load.Model{}, path: r.path}
	for _, p := range r.owed {
		result := check.Result{Property: p, K: r.programK, Reason: cause.Error(), Elapsed: time.Since(r.started)}
		r.emit(cmd, result, r.spell(unread, result, r.figuresFor(result)))
	}
	r.owed, r.givenUp = nil, true
	return r.outcome()
}

// begin applies the limits so that, from now on, they end the call with a result for each property.
func (f *checkFlags) begin(cmd *cobra.Command, path string) (context.Context, check.Options, context.CancelFunc) {
	f.started, f.path, f.owed, f.posed = time.Now(), path, f.foresee(path), f.expect
	if f.kind(path) == load.Program {
		f.programK = &f.k
	}
	return f.applyWith(cmd, func(cause error) error { return f.giveUp(cmd, cause) })
}

// foresee returns the properties as far as the command line tells them, before any file is read.
func (f *checkFlags) foresee(path string) (properties []check.Property) {
	for _, q := range f.asked {
		if q.kind != byName {
			properties = append(properties, check.Property{Name: q.text})
		} else if named, err := check.Named(strings.Split(q.text, ",")...); err == nil { // a wrong name is reported later
			properties = append(properties, named...)
		}
	}
	if len(f.asked) > 0 {
		return properties
	}
	// These are the defaults of most models in the format.
	format, _ := load.FormatOf(path, f.format(false))
	typical := &load.Model{Net: &petri.Net{STG: format.Name == "g"}}
	switch {
	case format.Kind == load.Program:
		typical.Program = &program.Program{}
	case format.Kind == load.Balloons:
		typical.Balloons = &vassb.System{}
	case format.Name == "spec":
		return []check.Property{{Name: path}}
	}
	return check.Defaults(typical)
}
