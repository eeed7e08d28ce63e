package generate

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// The greatest sizes keep a file in the family's own format well within what can be read again.
const (
	maxLinear   = 100_000
	maxLanguage = 10_000 // of programs and VASS with balloons, which are far beyond any engine by then
	maxBits     = 62     // of a counter whose steps can be counted
)

// Families lists the families, by kind of model.
func Families() []Family {
	return slices.Concat(nets(), stgs(), counterSystems(), balloonSystems(), programs())
}

func nets() []Family {
	family := func(name, summary string, least int, net func(int) *petri.Net, known ...[]Known) Family {
		return Family{Name: name, Summary: summary, Least: least, Greatest: maxLinear, Extension: ".ll_net", Known: slices.Concat(known...), net: net}
	}
	sound := holds("deadlock-freeness", "safeness")
	return []Family{
		family("philosophers", "N philosophers who each take the left fork first", 2, Philosophers, violated("deadlock-freeness"), holds("safeness")),
		family("philosophers-ordered", "N philosophers, of whom one takes the right fork first", 2, orderedPhilosophers, sound),
		family("token-ring", "N stations pass a token; safeness is mutual exclusion", 2, tokenRing, sound),
		family("token-ring-faulty", "a ring whose Nth station can pass the token too early", 2, faultyTokenRing, holds("deadlock-freeness"), violated("safeness")),
		family("dme", "N cells in a ring ask for a token; safeness is mutual exclusion", 2, dme, sound),
		family("buffer", "a pipeline of N cells, with 2^N markings", 1, Buffer, sound),
		family("shared-flags", "N flags under one lock, with a prefix of N*2^N events", 1, SharedFlags, sound),
	}
}

func stgs() []Family {
	family := func(name, summary string, least int, net func(int) *petri.Net, known ...[]Known) Family {
		known = slices.Insert(known, 0, holds("deadlock-freeness", "safeness", "consistency"))
		return Family{Name: name, Summary: summary, Least: least, Greatest: maxLinear, Extension: ".g", Known: slices.Concat(known...), net: net}
	}
	persistent, coded := []string{"input-properness", "output-persistency"}, []string{"csc", "usc"}
	return []Family{
		family("muller-pipeline", "the STG of a pipeline of N C-elements", 1, MullerPipeline, holds(persistent...), holds(coded...)),
		family("muller-pipeline-conflict", "a pipeline with a coding conflict after N stages", 1, conflictingMullerPipeline, holds(persistent...), violated(coded...)),
		family("muller-circuit", "the gates of a pipeline of N C-elements", 1, MullerCircuit, holds(persistent...), holds(coded...)),
		family("muller-circuit-hazard", "a pipeline whose Nth C-element is an AND gate", 2, hazardousMullerCircuit, violated(persistent...), holds(coded...)),
		family("arbiter-tree", "the gates of a tree of arbiters for N clients", 2, ArbiterTree, holds(persistent...), holds(coded...)),
		family("arbiter-tree-racy", "a tree for N clients with no mutex at its root", 2, racyArbiterTree, holds("input-properness"), violated("output-persistency"), holds(coded...)),
	}
}

func counterSystems() []Family {
	family := func(name, summary string, least, greatest int, text func(text, int), known []Known) Family {
		return Family{Name: name, Summary: summary, Least: least, Greatest: greatest, Extension: ".spec", Known: known, text: text}
	}
	return []Family{
		family("filter-lock", "N levels for N+1 processes (bounded; coverability)", 1, maxLinear, filterLock, holds(Target)),
		family("filter-lock-crowded", "N levels for any number of processes (open start; coverability)", 1, maxLinear, crowdedFilterLock, violated(Target)),
		family("lock-chain", "any number of jobs take N locks hand over hand (unbounded; coverability)", 1, maxLinear, lockChain, holds(Target)),
		family("binary-counter", "N bits count up in 2^N-1 steps (bounded; reachability)", 1, maxBits, binaryCounter, violated(Target)),
		family("pairs-odd", "tokens come and go in pairs on 2N+1 counters, from one (unbounded; reachability)", 1, maxLinear, oddPairs, holds(Target)),
		family("pairs-even", "tokens come and go in pairs on 2N+1 counters, from two (unbounded; reachability)", 1, maxLinear, evenPairs, violated(Target)),
		family("cache", "a write invalidates the shared copies of N ages (transfers; coverability)", 1, maxLinear, cache, holds(Target)),
		family("cache-stale", "a write misses the copies of age N (transfers; coverability)", 2, maxLinear, staleCache, violated(Target)),
	}
}

func balloonSystems() []Family {
	family := func(name, summary string, least int, text func(text, int), known ...[]Known) Family {
		return Family{Name: name, Summary: summary, Least: least, Greatest: maxLanguage, Extension: ".vassb", Known: slices.Concat(known...), text: text}
	}
	return []Family{
		family("orders", "N departments book orders of any size", 2, orders, holds(Target), violated("termination", "fair-termination")),
		family("orders-cancelled", "an order can be cancelled before the Nth department", 2, cancelledOrders, violated(Target, "termination", "fair-termination")),
		family("cascade", "a token buys any number of the next of N levels", 1, cascade, violated(Target), holds("termination", "fair-termination")),
	}
}

func programs() []Family {
	family := func(name, summary string, least int, text func(text, int), known ...[]Known) Family {
		return Family{Name: name, Summary: summary, Least: least, Greatest: maxLanguage, Extension: ".prog", Known: slices.Concat(known...), K: 2, text: text}
	}
	ends := holds("termination", "fair-termination")
	return []Family{
		family("counter-locked", "N threads add to a count under a lock", 1, lockedCounter, holds("assertions"), ends),
		family("counter-racy", "N threads add to a count without a lock", 2, racyCounter, violated("assertions"), ends),
		family("diners-polite", "N threads in a ring give way to each other", 2, politeDiners, violated("termination", "fair-termination")),
		family("diners-patient", "of N threads in a ring, all but one give way", 2, patientDiners, violated("termination"), holds("fair-termination")),
		family("ticket-lock", "N tickets for any number of threads", 1, ticketLock, violated("assertions", "termination"), holds("fair-termination")),
		family("fork-tree", "recursion and spawns to depth N", 1, forkTree, holds("assertions"), ends),
	}
}

func holds(properties ...string) []Known    { return verdicts(true, properties) }
func violated(properties ...string) []Known { return verdicts(false, properties) }

func verdicts(holds bool, properties []string) (known []Known) {
	for _, property := range properties {
		known = append(known, Known{property, holds})
	}
	return known
}
