package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/reachsat/reachsat/check"
)

// Progress spells how a call stands, as one line with the most telling parts first. The phase is the one that has
// had the most time since an earlier look.
func Progress(earlier, now check.Stats, elapsed time.Duration) string {
	parts := []string{elapsed.Truncate(time.Second).String()}
	if now.Properties > 1 {
		parts = append(parts, fmt.Sprintf("%d of %d settled", now.Settled, now.Properties))
	}
	parts = append(parts, activity(earlier, now))
	if now.Prefix.Events > 0 {
		parts = append(parts, number(now.Prefix.Events, "event"))
	}
	if now.Depth > 0 {
		parts = append(parts, fmt.Sprint("depth ", now.Depth))
	}
	if now.States > 0 {
		parts = append(parts, number(now.States, "state"))
	}
	if now.SolverCalls > 0 {
		parts = append(parts, number(now.SolverCalls, "solver call"))
	}
	return strings.Join(parts, "  ")
}

func activity(earlier, now check.Stats) string {
	gains := now.Phases
	for phase := range gains {
		gains[phase] -= earlier.Phases[phase]
	}
	most := slices.Max(gains[:])
	if most == 0 {
		return "working"
	}
	text := [len(gains)]string{
		check.PhaseRead: "reading", check.PhaseReduce: "reducing", check.PhaseUnfold: "unfolding", check.PhaseEncode: "encoding",
		check.PhaseSolve: "solving", check.PhaseDecode: "decoding", check.PhaseSearch: "searching",
	}[slices.Index(gains[:], most)]
	busy := slices.DeleteFunc(slices.Sorted(maps.Keys(now.Engines)), func(e string) bool { return now.Engines[e] == earlier.Engines[e] })
	switch len(busy) {
	case 0:
		return text
	case 1:
		return fmt.Sprintf("%s (%s)", text, busy[0])
	}
	return fmt.Sprintf("%s (%d engines)", text, len(busy))
}

// number is like counted, with separators.
func number(n int, noun string) string {
	return humanize.Comma(int64(n)) + strings.TrimPrefix(counted(n, noun), fmt.Sprint(n))
}
