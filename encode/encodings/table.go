package encodings

import "github.com/reachsat/reachsat/encode/cnf"

// The keys to which a program can add values.
const (
	atMostOneKey     = "at-most-one"
	cardinalityKey   = "cardinality"
	pseudoBooleanKey = "pseudo-boolean"
)

// Table lists the keys. The first value of each is its default, and does what the zero [Choices] does.
func Table() []Key {
	return []Key{
		key(atMostOneKey, "at most one of some literals; native is commander where the solver or file has no such constraint",
			AtMostOne("commander", cnf.Commander),
			AtMostOne("pairwise", cnf.Pairwise),
			AtMostOne("sequential", cnf.Ladder),
			AtMostOne("product", cnf.Product),
			AtMostOne("binary", cnf.Bitwise),
			AtMostOne("native", cnf.NativeAtMostOne),
		),
		key(cardinalityKey, "at least k of some literals; native is totaliser where the solver or file has no such constraint",
			Cardinality("native", nil),
			Cardinality("totaliser", cnf.Totaliser),
			Cardinality("sequential", cnf.SequentialCounter),
			Cardinality("sorting-network", cnf.SortingNetwork),
		),
		key(pseudoBooleanKey, "a bound on a weighted sum; native is adder where the solver or file has no such constraint",
			PseudoBoolean("native", nil),
			PseudoBoolean("adder", cnf.Adder),
			PseudoBoolean("bdd", cnf.Diagram),
		),
		key("tseitin", "the directions in which a gate is defined",
			either("polarity", "full", func(c *Choices) *bool { return &c.Clauses.FullDefinitions })...),
		key("integers", "a bounded integer, for a solver or file that has none",
			either("binary", "order", func(c *Choices) *bool { return &c.Clauses.OrderIntegers })...),
		key("prefix-causes", "what implies its causes: each event, or each consumed condition",
			either("events", "conditions", func(c *Choices) *bool { return &c.CausesOfConditions })...).ofPrefix(),
		key("prefix-deadlock", "what a deadlock does not enable: transitions, by their places, or events; auto goes by the share of cut-offs",
			deadlock("auto", DeadlockByShape), deadlock("places", DeadlockByPlaces), deadlock("events", DeadlockByEvents)).ofPrefix(),
		key("prefix-signals", "a signal's value: by the depth of its last event, or the parity of all",
			either("depth", "parity", func(c *Choices) *bool { return &c.SignalsByParity })...).ofPrefix(),
		key("prefix-steps", "what --shortest counts: positions in chains of events, or single events",
			either("chains", "events", func(c *Choices) *bool { return &c.StepsByEvents })...).ofPrefix(),
	}
}

func key(name, summary string, values ...Value) Key {
	k := Key{Name: name, Summary: summary, values: values}
	for _, v := range values {
		k.Values = append(k.Values, v.name)
	}
	return k
}

func (k Key) ofPrefix() Key {
	k.Engine = "prefix"
	return k
}

func deadlock(name string, way Deadlock) Value {
	return Value{name: name, choose: func(c *Choices) { c.Deadlock = way }}
}

// either returns the two values of a switch.
func either(off, on string, field func(*Choices) *bool) []Value {
	return []Value{
		{name: off, choose: func(c *Choices) { *field(c) = false }},
		{name: on, choose: func(c *Choices) { *field(c) = true }},
	}
}
