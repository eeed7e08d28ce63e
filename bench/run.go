package bench

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/mem"

	"github.com/reachsat/reachsat/bench/measure"
	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/bench/suite"
	"github.com/reachsat/reachsat/internal/memory"
)

// Runner makes runs on this machine.
type Runner struct {
	Reachsat string // the path of the program
	Version  string // of that
	Machine  results.Machine
}

// NewRunner describes the machine, as far as the system says.
func NewRunner(reachsat, version string) Runner {
	machine := results.Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, Cores: runtime.NumCPU()}
	machine.Host, _ = os.Hostname()
	if processors, _ := cpu.Info(); len(processors) > 0 {
		machine.CPU = processors[0].ModelName
	}
	if system, err := mem.VirtualMemory(); err == nil {
		machine.Memory = int64(system.Total)
	}
	return Runner{reachsat, version, machine}
}

// grace is the time that reachsat gets beyond the limit, to report its statistics. An answer within it does not count.
const grace = time.Second

// ceiling is where a process is killed. Like check, a run keeps to its memory to within a tenth.
func ceiling(limits results.Limits) int64 { return limits.Memory + limits.Memory/10 }

func timeOf(limits results.Limits) time.Duration {
	return time.Duration(limits.Seconds * float64(time.Second))
}

// measure runs the job's outside tool, or else reachsat with some arguments.
func (r Runner) measure(ctx context.Context, job suite.Job, args ...string) (measure.Usage, error) {
	limits := job.Record.Limits
	command := measure.Command{Args: job.Command, Dir: job.Dir, Time: timeOf(limits), Memory: ceiling(limits)}
	if !job.Record.Outside() {
		command.Args = slices.Concat([]string{r.Reachsat}, args, []string{
			fmt.Sprint("--timeout=", command.Time), fmt.Sprint("--memory=", limits.Memory), fmt.Sprint("--threads=", job.Record.Threads),
		})
		command.Time += grace
	}
	return measure.Supervisor{r.Reachsat, "bench", "supervise"}.Run(ctx, command)
}

// Run makes one run. It fails only if there is nothing to record, as when the context has ended.
func (r Runner) Run(ctx context.Context, job suite.Job) (results.Record, error) {
	record := job.Record
	record.Reachsat, record.Machine, record.Started = r.Version, r.Machine, time.Now().UTC().Truncate(time.Millisecond)
	usage, err := r.measure(ctx, job, slices.Concat([]string{"check", job.Model, "--json", "--stats"}, job.Question, job.Options)...)
	if err != nil {
		return record, err
	}
	record.Seconds, record.CPUSeconds, record.PeakMemory = seconds(usage.Wall), seconds(usage.CPU), usage.Peak
	if record.Outside() {
		readTool(&record, job.Patterns, usage)
	} else {
		readCheck(&record, usage)
	}
	// A late crash of reachsat is still a crash, but other tools may fail when they notice their limits.
	crashed := !record.Outside() && record.Status == results.Error && usage.Exit > 1
	if status, reason := exceeded(record.Limits, usage); status != "" && !crashed {
		record.Status, record.Reason = status, reason
	}
	if !record.Solved() {
		record.Verdict, record.Value = results.Unknown, ""
	}
	return record, nil
}

func seconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1e6 }

func exceeded(limits results.Limits, usage measure.Usage) (status results.Status, reason string) {
	if usage.Peak > ceiling(limits) {
		return results.Memory, memory.ErrLimit.Error()
	} else if usage.Wall >= timeOf(limits) {
		return results.Timeout, "the time limit was reached"
	}
	return "", ""
}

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
	case usage.Exit < 0 && !exhausted:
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
