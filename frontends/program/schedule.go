package program

// Schedule is a run in short: which thread takes each turn, and the free choices of its steps.
//
// Without Loop and Endless, the last step of the stem fails. With one of them, the run is infinite, and
// the first round must already show that it can repeat: see [Replay]. Parts may be shared.
type Schedule struct {
	Stem    []Turn
	Loop    []Turn // turns that repeat for ever
	Endless []Move // or steps that repeat for ever, with which the stem's last turn goes on
}

// Turn is one turn of a thread, or else a repetition of turns. It names its thread in one of three ways.
// Where several pending threads fit, it takes the one that has waited longest.
type Turn struct {
	Start  Start // one that has not yet run, if Start.Procedure is set
	Resume Label // or one that an earlier turn left under this label, if that is not 0
	Thread int   // or the one with this number: they count from 1, in the order of init and of spawning

	Moves []Move // at least one step, except that Endless may supply them all
	Leave Label  // under which the thread waits if it has not finished; 0 if nothing will ask for it

	Repeat *Repeat[Turn]
}

// Label is a schedule's own name for some pending threads, such as the place of a net that counts them.
// It only picks threads: whether a loop can repeat, and is fair, depends on their stacks and turns alone.
type Label int

// Move is one step, or else a repetition of steps.
type Move struct {
	// Choices has a value for each * that the step meets, in order. For a condition it is 1 or 0.
	Choices []Value

	Repeat *Repeat[Move]
}

// Repeat stands for a body so many times over.
type Repeat[T any] struct {
	Times int64
	Body  []T
}
