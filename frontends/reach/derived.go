package reach

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/unfold"
)

// derived holds facts about a model that are worked out on first use, and then never change.
type derived struct {
	prefix         *unfold.Prefix // present wherever there is an event or a condition as a value
	initialCode    petri.Code
	initialMarking petri.Marking
	live           []bool              // by transition
	eventsOf       [][]petri.Event     // by transition
	conditionsOf   [][]petri.Condition // by place
}

func (x *expander) needPrefix(n *node) *unfold.Prefix {
	if x.prefix == nil {
		x.prefix = ask(x, n, x.model.Prefix, "a prefix of the net's unfolding")
	}
	return x.prefix
}

func (x *expander) needInitialCode(n *node) petri.Code {
	if x.initialCode == nil {
		x.initialCode = ask(x, n, x.model.InitialCode, "the initial values of the signals")
	}
	return x.initialCode
}

// ask calls a function of the model on behalf of n.
func ask[Fact any](x *expander, n *node, provide func() (Fact, error), what string) Fact {
	if provide == nil {
		x.failAt(n, "this needs %s, which cannot be had here", what)
	}
	fact, err := provide()
	if err != nil {
		source.Abort(err)
	}
	return fact
}

func (x *expander) needInitialMarking() petri.Marking {
	if x.initialMarking == nil {
		x.initialMarking = x.net.InitialMarking()
	}
	return x.initialMarking
}

// groupByImage lists, for each of some nodes of the net, the nodes of the prefix that map to it.
func groupByImage[Occurrence, Image ~int32](x *expander, occurrences, images int, image func(Occurrence) Image) [][]Occurrence {
	x.lasting += int64(2*termBytes*occurrences + cellBytes*images)
	groups := make([][]Occurrence, images)
	for o := range Occurrence(occurrences) {
		x.spend(1)
		group := &groups[image(o)]
		*group = append(*group, o)
	}
	return groups
}
