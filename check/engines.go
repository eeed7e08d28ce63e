package check

import (
	"context"
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/engines/backward"
	"github.com/reachsat/reachsat/check/internal/engines/bmc"
	"github.com/reachsat/reachsat/check/internal/engines/directed"
	"github.com/reachsat/reachsat/check/internal/engines/equation"
	"github.com/reachsat/reachsat/check/internal/engines/explicit"
	"github.com/reachsat/reachsat/check/internal/engines/forward"
	"github.com/reachsat/reachsat/check/internal/engines/induction"
	"github.com/reachsat/reachsat/check/internal/engines/pdr"
	"github.com/reachsat/reachsat/check/internal/engines/prefixsat"
	"github.com/reachsat/reachsat/check/internal/engines/projection"
	"github.com/reachsat/reachsat/check/internal/engines/walk"
	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
)

// The names of engines that other code depends on.
const (
	autoEngine       = "auto"
	prefixEngine     = "prefix"
	equationEngine   = "state-equation"
	bmcEngine        = "bmc"
	inductionEngine  = "induction"
	explicitEngine   = "explicit"
	simulationEngine = "simulation"
)

// EngineInfo describes an engine.
type EngineInfo struct {
	Name    string
	Summary string

	solver solverUse
	member portfolio.Member // without Name and Open
	open   opener
}

// solverUse says how much of an engine's work is a solver's.
type solverUse uint8

const (
	unaided solverUse = iota
	aided             // it may well answer without calling one, so naming a solver does not choose it
	decided
)

type opener func(*session, portfolio.Site, engine.Resources) engine.Engine

// plain is the opener of an engine that needs nothing special.
func plain[E engine.Engine](open func(*petri.Net, engine.Resources) E) opener {
	return func(_ *session, site portfolio.Site, r engine.Resources) engine.Engine { return open(site.Net, r) }
}

type terms = portfolio.Terms

// Engines lists the engines, with their shares of the time under "auto".
func Engines() []EngineInfo {
	return []EngineInfo{
		{
			Name: prefixEngine, Summary: "unfolds a safe net and asks a SAT solver", solver: decided, open: openPrefix,
			member: portfolio.Member{Shared: terms{Share: 96, Fade: 100 * pace.Millisecond}, Private: terms{Share: 1, Delay: 16}, Unfolds: true},
		},
		{
			Name: "walk", Summary: "fires transitions at random, and with guidance", open: plain(walk.New),
			member: portfolio.Member{Shared: terms{Share: 6}, Private: terms{Share: 3}, OneStart: true, Sweeps: true},
		},
		{
			Name: equationEngine, Summary: "asks a solver how often each transition could fire, and refines that", solver: decided, open: openEquation,
			member: portfolio.Member{Shared: terms{Share: 6, Delay: 1}, Private: terms{Share: 4}},
		},
		{
			Name: explicitEngine, Summary: "visits the states, all or those that stubborn sets leave", open: plain(explicit.New),
			member: portfolio.Member{Shared: terms{Share: 3, Delay: 1}, Private: terms{Share: 3}, OneStart: true, Sweeps: true},
		},
		{
			Name: "directed", Summary: "searches where the state equation points", open: plain(directed.New),
			member: portfolio.Member{Private: terms{Share: 14}, OneStart: true},
		},
		{
			Name: "backward", Summary: "finds the least markings from which a target can be covered", solver: aided, open: plain(backward.New),
			member: portfolio.Member{Private: terms{Share: 2}},
		},
		{
			Name: "forward", Summary: "explores markings in which places may be unbounded", open: plain(forward.New),
			member: portfolio.Member{Private: terms{Share: 2}, OneStart: true},
		},
		{
			Name: "pdr", Summary: "learns an inductive invariant, frame by frame", solver: aided, open: plain(pdr.New),
			member: portfolio.Member{Shared: terms{Share: 2, Delay: 8}, Private: terms{Share: 3}},
		},
		{
			Name: bmcEngine, Summary: "asks a solver for a run of a few accelerated steps", solver: decided, open: plain(bmc.New),
			member: portfolio.Member{Private: terms{Share: 2, Delay: 2}},
		},
		{
			Name: inductionEngine, Summary: "asks a solver whether k good steps can lead to a bad one", solver: decided, open: plain(induction.New),
			member: portfolio.Member{Private: terms{Share: 1, Delay: 16}},
		},
		{
			Name: simulationEngine, Summary: "compares the states along random runs of an STG", open: plain(explicit.NewSimulation),
			member: portfolio.Member{Shared: terms{Share: 6, Delay: 16}},
		},
		{
			Name: "projection", Summary: "explores overlapping windows of a safe net", open: plain(projection.New),
			member: portfolio.Member{Shared: terms{Share: 3, Delay: 16}},
		},
	}
}

func openPrefix(s *session, site portfolio.Site, _ engine.Resources) engine.Engine {
	unfolding := s.prefix
	if site.Net != s.net {
		terms := s.unfolding
		if site.Private {
			terms = site.Terms
		}
		unfolding = s.newUnfolding(site.Net, site.Private, func(run func(context.Context)) { site.Go(terms, run) })
	}
	options := s.solving.optionsFor(prefixEngine, s.unmetered(site.Private))
	options.Meter = site.Memory
	return prefixsat.New(site.Net, unfolding, options, func(events int) []solvers.Backend {
		return s.solving.backendsFor(len(s.engines) > 1 && events > fewEvents)
	})
}

// fewEvents is the size of a prefix on which a solver is sure to be quick. Beyond it, a portfolio takes the embedded solver
// for numbers, which takes turns. The other reports no work, and would hold up every engine until it returned.
const fewEvents = 300

func openEquation(_ *session, site portfolio.Site, r engine.Resources) engine.Engine {
	return equation.New(site.Net, explicit.New(site.Net, r).InitialCode, r)
}

func chooseEngines(options Options, solving *solving) ([]EngineInfo, error) {
	var chosen []EngineInfo
	names := []string{autoEngine}
	for _, e := range Engines() {
		names = append(names, e.Name)
		if e.Name == options.Engine && !solving.suits(e, aided) {
			return nil, fmt.Errorf("the %s engine has no use for the solver or the encoding that is named", e.Name)
		}
		if e.Name == options.Engine || options.auto() && solving.suits(e, decided) && (options.Prefix == nil || e.Name == prefixEngine) {
			chosen = append(chosen, e)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("there is no engine %q; the engines are: %s", options.Engine, strings.Join(names, ", "))
	}
	return chosen, nil
}

func (o Options) auto() bool { return o.Engine == "" || o.Engine == autoEngine }
