package reach

import "github.com/reachsat/reachsat/frontends/petri"

// The sets that spell a [petri.Intent].
const (
	mutexSet     = "MUTEXES"
	exceptionSet = "EXCEPTIONS"
)

// mutexes has a tuple for each side of each mutex, so that a text need speak of one side only.
func (x *expander) mutexes() value {
	base := len(x.items)
	for _, m := range x.net.Mutexes {
		clients, err := x.net.Clients(m.Place)
		for i := 0; i < len(clients) && err == nil; i++ {
			own, rival := clients[i], clients[1-i]
			x.pushTuple(scalar(m.Place), stringValue(string(m.Protocol)), scalar(own.Request), scalar(own.Grant), scalar(rival.Request), scalar(rival.Grant))
		}
	}
	return x.popSet(base)
}

func (x *expander) exceptions() value {
	base := len(x.items)
	for _, e := range x.net.Exceptions {
		x.pushTuple(stringValue(string(e.From)), x.signalSet(e.Signals))
	}
	return x.popSet(base)
}

func (x *expander) signalSet(signals []petri.Signal) value {
	base := len(x.items)
	pushNodes(x, signals)
	return x.popSet(base)
}

func (x *expander) pushTuple(components ...value) {
	base := len(x.items)
	x.push(components...)
	x.push(x.popList(base))
}
