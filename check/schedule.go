package check

import (
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/internal/pace"
)

// prefixShare is that of an unfolding. The engine's own is greater, since a complete prefix nearly always gives the answer.
const prefixShare = 12

// rushedShare gives an unfolding a thread of its own, and lets it work on the others too.
const rushedShare = 8 * prefixShare

// unfoldingTerms give a shared unfolding a large share at first, since most that ever end do so soon. It keeps that
// for longer the more questions it would answer, and where few other engines can answer them.
func (s *session) unfoldingTerms(tasks []*task) pace.Terms {
	const fadePerQuestion, longestFade = 8 * pace.Millisecond, 250 * pace.Millisecond
	deadlock := slices.ContainsFunc(tasks, func(t *task) bool { return t.is(deadlockFreeness) })
	switch {
	case s.net.STG:
		return pace.Terms{Share: prefixShare}
	case deadlock && s.threads > 1:
		return pace.Terms{Share: rushedShare, Fade: longestFade / 4}
	case deadlock || slices.ContainsFunc(tasks, func(t *task) bool { return t.survey != nil || t.predicate != nil && !t.predicate.Plain() }):
		return pace.Terms{Share: prefixShare, Fade: longestFade}
	}
	return pace.Terms{Share: prefixShare, Fade: min(fadePerQuestion*pace.Work(max(len(tasks), 1)), longestFade)}
}

func (s *session) unfoldingThreads(private bool) int {
	switch {
	case private:
		return 1
	case len(s.engines) > 1 && s.unfolding.Share < rushedShare:
		return max(s.threads/2, 1)
	}
	return s.threads
}

// Head starts of the prefix engine, which let it answer small questions alone, and so always in the same way.
// The longer is for STGs, where it is by far the likeliest to win.
const (
	shortHeadStart = 2 * pace.Millisecond
	longHeadStart  = 25 * pace.Millisecond
)

func (s *session) configuration() portfolio.Config {
	config := portfolio.Config{
		Memory: s.meter, HeadStart: shortHeadStart,
		Reduce:   !s.options.NoReduce && !s.options.Certify && s.options.Prefix == nil,
		Shortcut: len(s.engines) == len(Engines()),
	}
	if s.net.STG {
		config.HeadStart = longHeadStart
	}
	for _, e := range s.engines {
		member := e.member
		member.Name, member.Open = e.Name, func(site portfolio.Site) engine.Engine { return e.open(s, site, s.resources(e.Name, site)) }
		config.Members = append(config.Members, member)
	}
	return config
}
