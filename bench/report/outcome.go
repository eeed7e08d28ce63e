package report

import (
	"github.com/reachsat/reachsat/bench/results"
)

// outcome is how a column did on an instance.
type outcome string

const (
	notRun   outcome = ""
	holds    outcome = "holds"
	violated outcome = "violated"
	gaveUp   outcome = "unknown"
	timedOut outcome = "time-out"
	noMemory outcome = "memory-out"
	crashed  outcome = "error"
	wrong    outcome = "wrong"
	disputed outcome = "disputed" // answers differ, and nothing says which is right
)

// judge holds the credible answers to an instance: those that fit what is expected, of a distrusted tool only if there is no other.
type judge map[string]bool

func newJudge(runs []*results.Record) judge {
	j := judge{}
	for _, distrusted := range []bool{false, true} {
		for _, run := range runs {
			if run.Solved() && run.Distrusted == distrusted && !run.Wrong() {
				j[run.Answer()] = true
			}
		}
		if len(j) > 0 {
			break
		}
	}
	return j
}

func (j judge) outcome(run *results.Record) outcome {
	switch {
	case run.Status == results.Timeout:
		return timedOut
	case run.Status == results.Memory:
		return noMemory
	case run.Status == results.Error:
		return crashed
	case !run.Solved():
		return gaveUp
	case run.Wrong() || !j[run.Answer()]:
		return wrong
	case len(j) > 1:
		return disputed
	}
	return outcome(run.Verdict)
}
