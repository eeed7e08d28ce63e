package bench

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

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
	machine.CPU = processorName()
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
