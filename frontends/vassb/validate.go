package vassb

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
)

// Validate checks a system that was built in memory. All else expects a valid one, such as [Read] returns.
func (s *System) Validate() error {
	edges := slices.Collect(source.Names(s.Edges, func(e Edge) string { return e.Name }))
	for _, names := range [][]string{s.Counters, s.BalloonCounters, s.States, s.BalloonStates, edges} {
		seen := make(map[string]bool, len(names))
		for _, name := range names {
			if !isName(name) || seen[name] {
				return fmt.Errorf("%q is no name, or is given twice", name)
			}
			seen[name] = true
		}
	}
	if !listed(s.Start, s.States) || !within(s.Initial, len(s.Counters), 1) {
		return errors.New("the initial configuration is malformed")
	}
	for _, e := range s.Edges {
		if !listed(e.From, s.States) || !listed(e.To, s.States) || !s.validAction(e) {
			return fmt.Errorf("edge %s is malformed", e.Name)
		}
	}
	for i, t := range s.Targets {
		if !listed(t.State, s.States) || !s.validCondition(t.Where) {
			return fmt.Errorf("target %d is malformed", i+1)
		}
	}
	return nil
}

func isName(word string) bool {
	return word != "" && source.Word(word) == word && !source.IsDigit(word[0])
}

func listed[N ~int](n N, names []string) bool { return uint(n) < uint(len(names)) }

func fits(n int64) bool { return -semilinear.MaxCount <= n && n <= semilinear.MaxCount }

// within reports whether a vector is in normal form, on so many axes, with no count below the least.
func within(v semilinear.Vector, axes int, least int64) bool {
	last := -1
	for _, e := range v {
		if e.Axis <= last || e.Count == 0 || e.Count < least || !fits(e.Count) {
			return false
		}
		last = e.Axis
	}
	return last < axes
}

func (s *System) validAction(e Edge) bool {
	stray := func(v semilinear.Vector) bool { return !within(v, len(s.BalloonCounters), 1) }
	switch e.Action {
	case Add:
		return within(e.Change, len(s.Counters), -semilinear.MaxCount)
	case Inflate:
		return listed(e.After, s.BalloonStates) && len(e.Contents) > 0 &&
			!slices.ContainsFunc(e.Contents, func(l semilinear.Linear) bool { return stray(l.Base) || slices.ContainsFunc(l.Periods, stray) })
	case Deflate:
		return listed(e.Before, s.BalloonStates) && listed(e.After, s.BalloonStates) && listed(e.Source, s.BalloonCounters) && listed(e.Into, s.Counters)
	default:
		return e.Action == Burst && listed(e.Before, s.BalloonStates)
	}
}

func (s *System) validCondition(c Condition) bool {
	if c.Connective == Compare {
		return c.Relation <= linear.Greater && fits(c.Bound) && s.validSum(c.Sum)
	}
	return (c.Connective < Not || c.Connective == Not && len(c.Operands) == 1) &&
		!slices.ContainsFunc(c.Operands, func(o Condition) bool { return !s.validCondition(o) })
}

func (s *System) validSum(sum Sum) bool {
	return !slices.ContainsFunc(sum, func(t Term) bool {
		if r := t.Remainder; r != nil {
			return !fits(t.Factor) || !fits(r.Constant) || !fits(r.Modulus) || r.Modulus < 1 || !s.validSum(r.Sum)
		}
		return !fits(t.Factor) || !listed(t.Counter, s.Counters)
	})
}
