// Package shift turns a VASS with balloons into a Petri net, by token shifting.
// It knows no engine, and calls no solver.
//
// A balloon that holds just the base of its linear set is one of finitely many kinds, so it is a token. Periods
// are closed under addition, so a balloon that is emptied no later than another, in the same way, can hold the periods
// of both: tokens only arrive earlier. A bounded number of balloons, the carriers, thus hold all periods (see
// [route.width]). Each has places of its own. The net makes its periods at any time after it is inflated, and keeps
// each token in a holding place until the carrier has poured that counter. A target asks for empty holding places.
package shift

import (
	"context"
	"fmt"

	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/stats"
)

// MaxSize limits the places, transitions and steps of balloons that a translation makes: some 200 MB of them.
const MaxSize = 1 << 19

// ErrTooLarge says that a translation would pass [MaxSize].
var ErrTooLarge = fmt.Errorf("the net for these balloons has more than %d parts", MaxSize)

// Method says how a net deals with periods.
type Method uint8

// The methods.
const (
	// Typed gives carriers to each type: a linear set, and the order and targets in which its periods are poured.
	// With as many as are needed, it is exact.
	Typed Method = iota
	// Untyped gives each linear set carriers that choose their type as they go. It leaves runs out,
	// unless there are as many as there can be balloons.
	Untyped
	// Pooled lets all balloons of a type share holding places. It adds runs.
	Pooled
	// Loose lets a counter that periods feed pour any number of tokens. It adds runs, but no infinite one to a system
	// that has none, so it is exact for termination.
	Loose
)

// Options choose a translation. The zero value gives the exact one.
type Options struct {
	Method   Method
	Carriers int           // at most so many for a type, where 0 sets no limit; so many for a linear set, if Untyped
	Memory   *memory.Meter // may be nil

	// Numbered keeps the names short, by leaving out what balloons hold. [Decode] cannot read such names.
	Numbered bool
}

// Translation is a net, and a question about it that stands for a property of the system.
type Translation struct {
	Net     *petri.Net
	Target  *predicate.Predicate // for reachability
	Problem lasso.Problem        // for the other properties
	Meaning lowering.Meaning     // of a run of the net, and of there being none

	Carriers int // in all

	moves []move // by transition
}

// ToNet returns a net whose target is reachable exactly if a target of the system is.
func ToNet(ctx context.Context, s *vassb.System) (*Translation, error) {
	return Translate(ctx, s, vassb.Reachability, Options{})
}

// Translate returns a net for a property. For termination it is always the loose one.
func Translate(ctx context.Context, s *vassb.System, p vassb.Property, options Options) (*Translation, error) {
	defer stats.Enter(ctx, stats.Reduce).Leave()
	if err := s.Validate(); err != nil {
		return nil, err
	}
	if p == vassb.Termination {
		options.Method = Loose
	}
	b := newBuilder(ctx, s, p, options)
	if err := source.Attempt(b.translate); err != nil {
		return nil, err
	}
	return b.result, nil
}
