// Package lasso poses the question whether a net has a fair infinite run, and checks witnesses of one.
//
// A witness is a stem and a loop that takes from no place more than it gives. There is one whenever there is a
// fair run. From some point on, such a run visits only states of the control that recur, and owes nothing to the
// duties that it has stopped serving: for each of them, either its Pending places stay empty or its Ready places do.
// By Dickson's lemma, the markings from there on have an infinite ascending subsequence, and between two that are
// far enough apart every other duty is served. The places that stay empty are so at both ends, and thus in all rounds.
package lasso

import (
	"errors"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Problem asks for an infinite run of a place/transition net that meets all duties.
type Problem struct {
	Net     *petri.Net
	Control []petri.Place // hold one token between them at the start, which every transition keeps; may be nil
	Duties  []Duty
}

// Duty says that if infinitely many markings have a token on a Pending place and one on a Ready place,
// then a transition of ServedBy fires infinitely often.
type Duty struct {
	Pending  []petri.Place // not of Control, unless Ready is nil
	Ready    []petri.Place // of Control; nil means always, and empty but not nil means never
	ServedBy []petri.Transition
}

// Lasso is the infinite run that fires Stem and then Loop for ever.
type Lasso struct {
	Stem trace.Script
	Loop trace.Steps
}

// Check returns an error unless the lasso is a fair infinite run.
func Check(p Problem, l Lasso) error { return errors.ErrUnsupported }
