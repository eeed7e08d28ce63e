package pnml

import (
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/source/markup"
)

// A feature is an extension of place/transition nets that changes behaviour and is refused.
type feature string

const (
	colouredNets feature = "coloured nets"
	timedNets    feature = "timed nets"
	games        feature = "games"
	priorities   feature = "transition priorities"
	guards       feature = "guards and variables"
	capacities   feature = "place capacities"
	resetArcs    feature = "reset arcs"
	transferArcs feature = "transfer arcs"
	subnets      feature = "subprocesses and modules"
)

// featureOf returns the feature that an element or attribute of this name belongs to, or "".
func featureOf(name string) feature {
	switch name {
	case "declaration", "hlinitialMarking", "hlinscription", "condition", "structure", "colorinvariant", "colorinterval",
		"workspaceElements": // the root in CPN Tools
		return colouredNets
	case "delay", "interval", "time", "duration", "eft", "lft", "initialMarkingAge", "custom_distribution",
		"TPN": // the root in Roméo
		return timedNets
	case "guard", "variables", "readVariable", "writeVariable":
		return guards
	case "resetArc":
		return resetArcs
	case "transportArc", "transferArc":
		return transferArcs
	case "net", "module", "instance":
		return subnets
	}
	return ""
}

// isDecoration reports whether elements of this name have no bearing on which transitions can fire.
func isDecoration(name string) bool {
	switch name {
	case "name", "graphics", "toolspecific", // the standard
		"label", "note", "comment", "description", "documentation",
		"finalmarkings", "finalMarking", // pm4py and ProM
		"token", "tokenclass", "labels", "definition", "stategroup", "arcpath", "orientation", "rate", "infiniteServer", // PIPE
		"query", "k-bound", "constant": // TAPAAL
		return true
	}
	return false
}

// other deals with an element that adds nothing to the net. An unknown one might change behaviour.
func (r *reader) other(e markup.Element) error {
	if isDecoration(e.Name) || r.spellsDots(e.Name) {
		return r.Skip(e)
	}
	return r.refuseElement(e)
}

func (r *reader) refuseElement(e markup.Element) error {
	if feature := featureOf(e.Name); feature != "" {
		return r.refuse(e.At, feature, "<"+e.Name+">")
	}
	return r.At(e.At, "<%s> is not supported inside <%s>; remove it if it does not affect firing",
		source.Clip(e.Name), r.Parent())
}

func (r *reader) refuse(at source.Offset, what feature, evidence string) error {
	return r.At(at, "%s are not supported (%s)", what, evidence)
}

func (r *reader) refuseLabel(l label, what feature) error {
	return r.refuse(l.at, what, fmt.Sprintf("%s %q", l.name, source.Clip(l.text)))
}

// requireNeutral refuses a label unless it has the value with which its feature has no effect.
func (r *reader) requireNeutral(l label, neutral string, what feature) error {
	if strings.EqualFold(strings.ReplaceAll(l.text, " ", ""), neutral) {
		return nil
	}
	return r.refuseLabel(l, what)
}
