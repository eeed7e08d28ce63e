package generate

import "slices"

// Families lists the families, by kind of model.
func Families() []Family {
	live := holds("deadlock-freeness", "safeness")
	circuit := holds("deadlock-freeness", "safeness", "consistency", "input-properness", "output-persistency", "csc", "usc")
	return []Family{{
		Name: "philosophers", Summary: "N philosophers who each take the left fork first",
		Least: 2, Greatest: 1_000_000, Extension: ".ll_net", net: Philosophers,
		Known: slices.Concat(violated("deadlock-freeness"), holds("safeness")),
	}, {
		Name: "buffer", Summary: "a pipeline of N cells, with 2^N markings",
		Least: 1, Greatest: 1_000_000, Extension: ".ll_net", net: Buffer, Known: live,
	}, {
		Name: "shared-flags", Summary: "N flags under one lock, with a prefix of N·2^N events",
		Least: 1, Greatest: 1_000_000, Extension: ".ll_net", net: SharedFlags, Known: live,
	}, {
		Name: "muller-pipeline", Summary: "the STG of a pipeline of N C-elements",
		Least: 1, Greatest: 1_000_000, Extension: ".g", net: MullerPipeline, Known: circuit,
	}, {
		Name: "muller-circuit", Summary: "that pipeline at the level of gates",
		Least: 1, Greatest: 1_000_000, Extension: ".g", net: MullerCircuit, Known: circuit,
	}, {
		Name: "arbiter-tree", Summary: "a tree of arbiters for N clients, at the level of gates",
		Least: 2, Greatest: 100_000, Extension: ".g", net: ArbiterTree, Known: circuit,
	}}
}

func holds(properties ...string) []Known    { return verdicts(true, properties) }
func violated(properties ...string) []Known { return verdicts(false, properties) }

func verdicts(holds bool, properties []string) (known []Known) {
	for _, property := range properties {
		known = append(known, Known{property, holds})
	}
	return known
}
