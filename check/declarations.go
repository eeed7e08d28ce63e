package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// Declarations spell a [petri.Intent] by names, for a command line or the header of an export.
type Declarations struct {
	Mutexes    []string // each is PLACE or PLACE=PROTOCOL; the default is early
	Exceptions []string // each is PROPERTY=SIGNAL,... or, for all properties that take exceptions, SIGNAL,...
}

// declarationsOf spells the intent of a net.
func declarationsOf(net *petri.Net) (d Declarations) {
	for _, m := range net.Mutexes {
		d.Mutexes = append(d.Mutexes, fmt.Sprint(net.Places[m.Place].Name, "=", m.Protocol))
	}
	for _, e := range net.Exceptions {
		d.Exceptions = append(d.Exceptions, fmt.Sprint(e.From, "=", strings.Join(signalNames(net, e.Signals), ",")))
	}
	return d
}

func signalNames(net *petri.Net, signals []petri.Signal) (names []string) {
	for _, s := range signals {
		names = append(names, net.Signals[s].Name)
	}
	return names
}

// Apply returns the net with these declarations added to its own. The last protocol for a place counts.
func (d Declarations) Apply(net *petri.Net) (*petri.Net, error) {
	if len(d.Mutexes)+len(d.Exceptions) == 0 {
		return net, nil
	} else if !net.STG {
		return nil, errors.New("mutex places and exceptions are for STGs, and this net has no signals")
	}
	intent := petri.Intent{Mutexes: slices.Clone(net.Mutexes), Exceptions: slices.Clone(net.Exceptions)}
	for _, text := range d.Mutexes {
		mutex, err := parseMutex(net, text)
		if err != nil {
			return nil, err
		}
		intent.Mutexes = append(slices.DeleteFunc(intent.Mutexes, func(m petri.Mutex) bool { return m.Place == mutex.Place }), mutex)
	}
	for _, text := range d.Exceptions {
		exceptions, err := parseExceptions(net, text)
		if err != nil {
			return nil, err
		}
		intent.Exceptions = append(intent.Exceptions, exceptions...)
	}
	return net.With(intent), nil
}

func parseMutex(net *petri.Net, text string) (m petri.Mutex, err error) {
	name, protocol, stated := strings.Cut(text, "=")
	if m.Protocol = petri.Protocol(strings.ToLower(protocol)); !stated {
		m.Protocol = petri.Early
	} else if m.Protocol != petri.Early && m.Protocol != petri.Late {
		return m, fmt.Errorf("the protocol of a mutex is %s or %s, not %q", petri.Early, petri.Late, protocol)
	}
	var known bool
	if m.Place, known = net.PlaceNamed(name); !known {
		return m, fmt.Errorf("there is no place %q to be a mutex%s", name, source.Suggest(name, slices.Values(net.PlaceNames())))
	}
	// The reader has warned of an unfit mark in the file itself.
	if !slices.Contains(net.Mutexes, m) {
		_, err = net.Clients(m.Place)
	}
	return m, err
}

func parseExceptions(net *petri.Net, text string) (exceptions []petri.Exception, err error) {
	properties := petri.Waivables()
	if name, list, stated := strings.Cut(text, "="); stated {
		if !slices.Contains(properties, petri.Waivable(name)) {
			return nil, fmt.Errorf("the properties that take exceptions are %q, not %q", properties, name)
		}
		properties, text = []petri.Waivable{petri.Waivable(name)}, list
	}
	var group []petri.Signal
	for name := range strings.SplitSeq(text, ",") {
		name = strings.TrimSpace(name)
		s, known := net.SignalNamed(name)
		if !known {
			hint := source.Suggest(name, source.Names(net.Signals, func(s petri.SignalInfo) string { return s.Name }))
			return nil, fmt.Errorf("there is no signal %q to make an exception for%s", name, hint)
		}
		group = append(group, s)
	}
	for _, property := range properties {
		exceptions = append(exceptions, petri.Exception{From: property, Signals: group})
	}
	return exceptions, nil
}
