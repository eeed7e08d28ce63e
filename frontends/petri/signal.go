package petri

// Signal is an index into [Net.Signals]. The names of dummy transitions count as signals.
type Signal int32

// NoSignal labels the transitions of a net that is not an STG.
const NoSignal Signal = -1

// SignalKind says who drives a signal.
type SignalKind uint8

// The kinds of signal.
const (
	Input SignalKind = iota
	Output
	Internal
	Dummy
)

func (k SignalKind) String() string {
	return [...]string{"input", "output", "internal", "dummy"}[k]
}

// Local reports whether the circuit itself drives a signal of this kind.
func (k SignalKind) Local() bool { return k == Output || k == Internal }

// OnInterface reports whether the environment sees a signal of this kind.
func (k SignalKind) OnInterface() bool { return k == Input || k == Output }

// Edge is what a transition does to its signal. Every edge but NoEdge inverts the signal; Rise and
// Fall also claim its value beforehand, and an STG in which such a claim can fail is inconsistent.
type Edge uint8

// The edges. Dummies and the transitions of plain nets have NoEdge.
const (
	NoEdge Edge = iota
	Rise
	Fall
	Toggle
)

// Level is the value of a signal.
type Level uint8

// The levels. Unknown is that of a dummy name, and of a signal whose start is not worked out.
const (
	Unknown Level = iota
	Low
	High
)

// Inverted swaps Low and High.
func (l Level) Inverted() Level { return [...]Level{Unknown, High, Low}[l] }

// Code gives each signal a level.
type Code []Level

// SignalInfo describes a signal or a dummy name.
type SignalInfo struct {
	Name        string
	Kind        SignalKind
	Declared    Level        // the initial level, if the file gives one
	Transitions []Transition // in increasing order
}

// IsDummy reports whether t is a dummy transition of an STG.
func (n *Net) IsDummy(t Transition) bool { return n.STG && n.Transitions[t].Edge == NoEdge }

// HasDummies reports whether some transition is a dummy.
func (n *Net) HasDummies() bool {
	for _, s := range n.Signals {
		if s.Kind == Dummy && len(s.Transitions) > 0 {
			return true
		}
	}
	return false
}
