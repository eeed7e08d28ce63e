package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"

	"github.com/reachsat/reachsat/bench/results"
)

// Times are kept between these, in seconds: a clock can report none, and ratios and sums must stay finite.
const shortest, longest = 1e-4, 1e9

// cell is the repeats of one column on one instance, reduced to their median.
type cell struct {
	outcome    outcome
	seconds    float64
	cpuSeconds float64
	memory     float64         // in bytes; 0 if not measured
	typical    *results.Record // the median run
	times      []float64       // of the runs that solved it
	answers    []string        // all that were given, sorted
	mixed      bool            // the runs ended in different ways
}

func (c cell) ran() bool     { return c.outcome != notRun }
func (c cell) solved() bool  { return c.outcome == holds || c.outcome == violated }
func (c cell) refuted() bool { return c.outcome == wrong || c.outcome == disputed }

// row is an instance with a cell for each column.
type row struct {
	results.Instance
	family string
	size   int
	limit  float64 // in seconds: the longest of any run, or else the longest time
	judge  judge
	cells  []cell
}

func (r row) compare(other row) int {
	return cmp.Or(cmp.Compare(cmp.Or(r.family, r.Model), cmp.Or(other.family, other.Model)), r.size-other.size,
		cmp.Compare(r.Model, other.Model), cmp.Compare(r.Property, other.Property), cmp.Compare(r.Given, other.Given))
}

func (r *Report) newRow(runs []*results.Record) row {
	made := row{Instance: runs[0].Instance, family: runs[0].Family, size: runs[0].Size, judge: newJudge(runs)}
	var slowest float64
	byColumn := map[results.Column][]*results.Record{}
	for _, run := range runs {
		byColumn[run.Column] = append(byColumn[run.Column], run)
	}
	for _, column := range r.columns {
		made.cells = append(made.cells, r.newCell(byColumn[column], made.judge))
		for _, run := range byColumn[column] {
			made.limit, slowest = max(made.limit, run.Limits.Seconds), max(slowest, r.seconds(run))
		}
	}
	made.limit = cmp.Or(made.limit, slowest)
	return made
}

func (r *Report) seconds(run *results.Record) float64 {
	if r.options.CPU {
		return min(max(run.CPUSeconds, shortest), longest)
	}
	return min(max(run.Seconds, shortest), longest)
}

// newCell takes a run without an answer as endless, so most runs must solve the instance. One wrong answer spoils all.
func (r *Report) newCell(runs []*results.Record, judge judge) cell {
	if len(runs) == 0 {
		return cell{}
	}
	slices.SortFunc(runs, func(a, b *results.Record) int {
		return cmp.Or(count(b.Solved())-count(a.Solved()), cmp.Compare(r.seconds(a), r.seconds(b)))
	})
	c := cell{typical: runs[len(runs)/2]}
	c.outcome, c.seconds = judge.outcome(c.typical), r.seconds(c.typical)
	if c.solved() {
		c.seconds = (c.seconds + r.seconds(runs[(len(runs)-1)/2])) / 2
	}
	c.cpuSeconds = median(each(runs, func(run *results.Record) float64 { return run.CPUSeconds }))
	c.memory = median(each(runs, func(run *results.Record) float64 { return float64(run.PeakMemory) }))
	for _, run := range runs {
		c.mixed = c.mixed || run.Status != c.typical.Status
		if o := judge.outcome(run); o == wrong || o == disputed && c.outcome != wrong {
			c.outcome = o
		}
		if run.Solved() {
			c.times, c.answers = append(c.times, r.seconds(run)), append(c.answers, run.Answer())
		}
	}
	slices.Sort(c.answers)
	c.answers = slices.Compact(c.answers)
	return c
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return stats.Mean(sorted[(len(sorted)-1)/2 : len(sorted)/2+1])
}

// best is the cell of the virtual solver that picks the best of some columns.
func (r row) best(columns []int) cell {
	cost := func(c cell) float64 {
		if !c.ran() {
			return math.Inf(1)
		}
		return c.seconds
	}
	return slices.MinFunc(each(columns, func(c int) cell { return r.cells[c] }), func(a, b cell) int {
		return cmp.Or(count(b.solved())-count(a.solved()), cmp.Compare(cost(a), cost(b)))
	})
}
