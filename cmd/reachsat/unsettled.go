package main

import (
	"cmp"
	"context"
	"fmt"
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
	owed     []standIn
	givenUp  bool
}

// standIn is what is printed for a property if the call is given up, once it has the reason.
type standIn struct {
	model  *model
	result check.Result
}

// expect replaces the properties, as more becomes known about them.
func (u *unsettled) expect(properties []check.Property) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.owed = nil
	for _, p := range properties {
		u.owed = append(u.owed, standIn{&model{Model: &load.Model{}, path: u.path}, check.Result{Property: p, K: u.programK}})
	}
}

func (u *unsettled) find(p check.Property) int {
	return slices.IndexFunc(u.owed, func(s standIn) bool { return s.result.Property.Name == p.Name })
}

// promise has the first of many witnesses stand in for all, in case there is no time or memory to print them.
func (u *unsettled) promise(m *model, result check.Result) {
	if i := u.find(result.Property); i >= 0 && len(result.Witnesses) > 1 {
		result.Witnesses = result.Witnesses[:1]
		u.owed[i] = standIn{m, result}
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

// giveUp prints the results that are owed, and returns the outcome of the call.
func (r *results) giveUp(cmd *cobra.Command, cause error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.owed) == 0 && cmd.Flags().Changed("certificate") {
		return cmp.Or(r.pictures.writeLast(cmd, cause), fmt.Errorf("not all files were written: %w", cause))
	}
	for _, s := range r.owed {
		s.result.Reason, s.result.Elapsed = cause.Error(), time.Since(r.started)
		r.emit(cmd, s.model, s.result, r.spell(s.model, s.result, r.figuresFor(s.result)))
	}
	r.owed, r.givenUp = nil, true
	return cmp.Or(r.pictures.writeLast(cmd, cause), r.outcome())
}

// begin applies the limits so that, from now on, they end the call with a result for each property.
func (r *results) begin(cmd *cobra.Command, l *limits, path string, properties []check.Property) (context.Context, check.Options, context.CancelFunc) {
	r.started, r.path = time.Now(), path
	r.expect(properties)
	return l.applyWith(cmd, func(cause error) error { return r.giveUp(cmd, cause) })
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
		return []check.Property{{Name: "target"}}
	}
	return check.Defaults(typical)
}
