package bench

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/bench/measure"
	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/bench/suite"
	"github.com/reachsat/reachsat/internal/memory"
)

// exitUnknown is the status of check without a verdict, also when a limit ends the reading of the model.
const exitUnknown = 3

func readCheck(record *results.Record, usage measure.Usage) {
	var line struct {
		Verdict                results.Verdict
		Value                  json.RawMessage
		Reason, Engine, Solver string
		Stats                  results.Stats
	}
	err := json.Unmarshal(usage.Stdout, &line)
	record.Verdict, record.Value, record.Stats = line.Verdict, strings.Trim(string(line.Value), `"`), line.Stats
	record.AnsweringEngine, record.AnsweringSolver = line.Engine, line.Solver
	switch {
	case usage.Exit == exitUnknown:
		record.Status, record.Reason = results.GaveUp, cmp.Or(line.Reason, complaint(usage))
		if strings.Contains(record.Reason, memory.ErrLimit.Error()) {
			record.Status = results.Memory
		}
	case err == nil && (usage.Exit == 0 && line.Verdict == results.Holds || usage.Exit == 1 && line.Verdict == results.Violated):
		record.Status = results.Answered
	default:
		record.Status, record.Reason = results.Error, complaint(usage)
	}
}

func readTool(record *results.Record, patterns suite.Patterns, usage measure.Usage) {
	output := strings.ReplaceAll(string(usage.Stdout)+"\n"+string(usage.Stderr), "\r\n", "\n")
	_, holds := patterns.Holds.Find(output)
	_, violated := patterns.Violated.Find(output)
	text, valued := patterns.Value.Find(output)
	value, isBound := suite.ParseBound(text)
	excuse, gaveUp := patterns.GivesUp.Find(output)
	_, exhausted := patterns.OutOfMemory.Find(output)
	switch record.Status = results.Answered; {
	case signalled(usage.Exit) && !exhausted:
		record.Status, record.Reason = results.Error, complaint(usage)
	case valued && isBound:
		record.Verdict, record.Value = results.Holds, value
	case valued:
		record.Status, record.Reason = results.Error, fmt.Sprintf("the pattern of the value matches %.80q, which is no bound", text)
	case holds && violated:
		record.Status, record.Reason = results.Error, "the output matches both the pattern of holds and that of violated"
	case holds:
		record.Verdict = results.Holds
	case violated:
		record.Verdict = results.Violated
	case exhausted:
		record.Status, record.Reason = results.Memory, "the tool ran out of memory"
	case gaveUp:
		record.Status, record.Reason = results.GaveUp, fmt.Sprintf("%.300s", excuse)
	case usage.Exit == 0:
		record.Status, record.Reason = results.GaveUp, "no pattern matches the output; "+complaint(usage)
	default:
		record.Status, record.Reason = results.Error, complaint(usage)
	}
}

// signalled also knows the status with which a shell script passes on a signal: 128 and its number.
func signalled(exit int) bool { return exit < 0 || 128 < exit && exit < 160 }

// complaint says how a process ended, with the line that most likely says why: the first error of reachsat
// or of the Go runtime, or else the last line.
func complaint(usage measure.Usage) string {
	output := bytes.TrimSpace(usage.Stderr)
	if len(output) == 0 {
		output = bytes.TrimSpace(usage.Stdout)
	}
	var why string
	for line := range strings.Lines(string(output)) {
		why = ": " + strings.TrimSpace(line)
		starts := func(prefix string) bool { return strings.HasPrefix(line, prefix) }
		if starts("panic:") || starts("fatal error:") || starts("reachsat:") && !starts("reachsat: warning:") {
			break
		}
	}
	return fmt.Sprintf("%s%.400s", usage.Ending, why)
}
