// Package semilinear computes with semilinear sets of vectors of natural numbers, and with the Parikh images
// of context-free grammars. Every result is exact. The work can be exponential, so it is reported to
// the context, which can stop it, and no set grows beyond [MaxParts]. It knows no engine, and calls no solver.
package semilinear

import (
	"context"
	"fmt"
	"slices"
)

// MaxParts limits the linear sets of a result. Simplifying is quadratic in their number, and takes seconds there.
const MaxParts = 1 << 12

// ErrTooLarge says that a result would pass [MaxParts].
var ErrTooLarge = fmt.Errorf("a semilinear set needs more than %d linear sets", MaxParts)

// Linear is the set of the vectors that are the base plus any multiples of the periods.
type Linear struct {
	Base    Vector
	Periods []Vector
}

// At returns the member with so many of each period.
func (l Linear) At(times []int64) (v Vector, err error) {
	v = l.Base
	for i := 0; i < len(times) && err == nil; i++ {
		v, err = v.Plus(times[i], l.Periods[i])
	}
	return v, err
}

// Set is a union of linear sets, its parts. Sets are shared, and never changed.
type Set []Linear

// Only returns the set of one vector.
func Only(v Vector) Set { return Set{{Base: v}} }

// Union returns the simplified union.
func Union(ctx context.Context, sets ...Set) (Set, error) {
	a := algebra{ctx: ctx}
	return a.result(a.union(nil, slices.Concat(sets...)))
}

// Simplify returns an equal set, without the periods that others add up to and the parts that lie within another,
// and with parts joined that differ by one period. Equal sets may still be written in different ways.
func (s Set) Simplify(ctx context.Context) (Set, error) { return Union(ctx, s) }

// Sum returns the simplified set of the sums of one member of each set.
func Sum(ctx context.Context, sets ...Set) (Set, error) {
	a := algebra{ctx: ctx}
	return a.result(a.sum(sets...))
}

// Star returns the simplified set of the sums of any number of members.
func (s Set) Star(ctx context.Context) (Set, error) {
	a := algebra{ctx: ctx}
	return a.result(a.star(s))
}

// Project applies [Vector.Project] to every member, and simplifies.
func (s Set) Project(ctx context.Context, to func(axis int) int) (Set, error) {
	a := algebra{ctx: ctx}
	image := make(Set, len(s))
	for i, l := range s {
		image[i].Base = a.vector(l.Base.Project(to))
		for _, p := range l.Periods {
			image[i].Periods = append(image[i].Periods, a.vector(p.Project(to)))
		}
	}
	return a.result(a.union(nil, image))
}

// Member shows that a vector is in a set: it is set[Part].At(Times).
type Member struct {
	Part  int
	Times []int64
}

// Find returns how a vector is in the set, or nil if it is not. The question is NP-complete.
func (s Set) Find(ctx context.Context, v Vector) (*Member, error) {
	if slices.ContainsFunc(v, func(e Entry) bool { return e.Count < 0 }) {
		return nil, nil
	}
	a := algebra{ctx: ctx}
	for i, l := range s {
		if times, found := a.locate(l, v); found {
			return &Member{i, times}, nil
		}
	}
	return nil, a.err
}
