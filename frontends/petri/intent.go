package petri

import (
	"fmt"
	"slices"
)

// Intent is what the designer of an STG declares about it. It bears on some properties, and not on firing.
type Intent struct {
	Mutexes    []Mutex
	Exceptions []Exception
}

// Declares reports whether there is any declaration.
func (i Intent) Declares() bool { return len(i.Mutexes)+len(i.Exceptions) > 0 }

// Mutex is a choice place that is to be built as a mutual exclusion element.
type Mutex struct {
	Place    Place
	Protocol Protocol
}

// Protocol says when a mutex may answer a waiting request.
type Protocol string

// The protocols.
const (
	Early Protocol = "early" // once the other request has fallen
	Late  Protocol = "late"  // possibly only once the other grant has
)

// Exception exempts a group of signals from a property.
type Exception struct {
	From    Waivable
	Signals []Signal
}

// Waivable is the name of a standard property that takes exceptions.
type Waivable string

// The properties that take exceptions.
const (
	InputProperness       Waivable = "input-properness"         // the inputs are not checked
	DIInterface           Waivable = "di-interface"             // the inputs of a group may trigger one another
	NoLocalSelfTriggering Waivable = "no-local-self-triggering" // the local signals are not checked
)

// Waivables lists the properties that take exceptions.
func Waivables() []Waivable { return []Waivable{InputProperness, DIInterface, NoLocalSelfTriggering} }

// With returns the same net with another intent.
func (n *Net) With(intent Intent) *Net {
	same := *n
	same.Intent = intent
	return &same
}

// Client is one side of a mutex.
type Client struct{ Request, Grant Signal }

// Clients finds the two sides of a mutex place. The grants are the signals that take its token, and the request
// of each is the signal that marks the other input places of those transitions. The error says what does not fit.
func (n *Net) Clients(mutex Place) (clients [2]Client, err error) {
	unfit := func(format string, args ...any) ([2]Client, error) {
		return clients, fmt.Errorf("place %s cannot be a mutex: %s", n.Places[mutex].Name, fmt.Sprintf(format, args...))
	}
	takers, grants := n.Places[mutex].Consumers, []Signal(nil)
	for _, t := range takers {
		s := n.Transitions[t].Signal
		if s == NoSignal || !n.Signals[s].Kind.Local() {
			return unfit("%s takes its token, and is not an edge of an output or an internal signal", n.Transitions[t].Name)
		} else if !slices.Contains(grants, s) {
			grants = append(grants, s)
		}
	}
	if len(grants) != len(clients) {
		return unfit("two signals must compete for its token, not %d", len(grants))
	}
	for i, grant := range grants {
		var requests []Signal
		for _, t := range takers {
			if n.Transitions[t].Signal == grant {
				requests = append(requests, n.triggers(t, mutex)...)
			}
		}
		slices.Sort(requests)
		requests = slices.DeleteFunc(slices.Compact(requests), func(s Signal) bool { return slices.Contains(grants, s) })
		if len(requests) != 1 {
			return unfit("one request signal must trigger the grant %s, not %d", n.Signals[grant].Name, len(requests))
		}
		clients[i] = Client{requests[0], grant}
	}
	return clients, nil
}

// triggers lists the signals that add tokens to the input places of t, other than one.
func (n *Net) triggers(t Transition, except Place) (signals []Signal) {
	for _, a := range n.Transitions[t].Pre {
		for _, u := range n.Places[a.Place].Producers {
			if a.Place != except && !n.IsDummy(u) && n.Effect(u, a.Place) > 0 {
				signals = append(signals, n.Transitions[u].Signal)
			}
		}
	}
	return signals
}
