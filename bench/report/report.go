// Package report turns the records of benchmark campaigns into tables, plots and a page, and compares
// two campaigns. It runs nothing and touches no file.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/reachsat/reachsat/bench/results"
)

// Options choose what a report covers. The zero value is everything, by wall time.
type Options struct {
	// Columns are the labels of the columns to keep, and Match the instances.
	Columns []string
	Match   *regexp.Regexp
	// CPU measures CPU time.
	CPU bool

	// Baseline is the column that speed-ups refer to, or several, of which the fastest counts on each
	// instance. By default it is the first.
	Baseline []string
	// MinTime leaves an instance out of a speed-up unless either side needs that long, and
	// MinBaselineTime unless the baseline does.
	MinTime, MinBaselineTime time.Duration
	// Instances adds a table with a row for each instance to the text.
	Instances bool
}

// Report holds the outcome of each column on each instance.
type Report struct {
	options       Options
	records       []results.Record // of the chosen columns and instances
	columns       []results.Column
	baseline      []int
	rows          []row
	disagreements []results.Disagreement
}

// New makes a report. Records of one column on one instance are repeats, whichever campaign they are from.
func New(records []results.Record, options Options) (*Report, error) {
	records = slices.DeleteFunc(distinct(results.ShareExpectations(records)), func(r results.Record) bool {
		return options.Match != nil && !options.Match.MatchString(r.Instance.String())
	})
	if len(records) == 0 && options.Match != nil {
		return nil, fmt.Errorf("no instance matches %s", options.Match)
	} else if len(records) == 0 {
		return nil, errors.New("there are no runs to report")
	}
	r := &Report{options: options, disagreements: results.Disagreements(records)}
	if err := r.chooseColumns(records); err != nil {
		return nil, err
	}
	// Columns that are left out still count as witnesses against the others.
	byInstance := groupBy(records, func(r *results.Record) results.Instance { return r.Instance })
	for _, runs := range byInstance {
		if row := r.newRow(runs); slices.ContainsFunc(row.cells, cell.ran) {
			r.rows = append(r.rows, row)
		}
	}
	slices.SortFunc(r.rows, row.compare)
	for _, record := range records {
		if slices.Contains(r.columns, record.Column) {
			r.records = append(r.records, record)
		}
	}
	return r, nil
}

// Contradicted reports whether answers disagree, other than through a distrusted tool.
func (r *Report) Contradicted() bool {
	return slices.ContainsFunc(r.disagreements, func(d results.Disagreement) bool { return !d.Excused() })
}

// distinct drops copies in place, as when a merged file is given along with its parts.
func distinct(records []results.Record) []results.Record {
	type identity struct {
		results.Run
		started int64
		seconds float64
		answer  string
	}
	seen := make(map[identity]bool, len(records))
	return slices.DeleteFunc(records, func(r results.Record) bool {
		id := identity{r.Run, r.Started.UnixNano(), r.Seconds, r.Answer()}
		defer func() { seen[id] = true }()
		return seen[id]
	})
}

func groupBy[Key comparable](records []results.Record, key func(*results.Record) Key) map[Key][]*results.Record {
	groups := map[Key][]*results.Record{}
	for i := range records {
		k := key(&records[i])
		groups[k] = append(groups[k], &records[i])
	}
	return groups
}

// chooseColumns orders them whatever the order of the runs was: auto, the other engines, the outside tools.
func (r *Report) chooseColumns(records []results.Record) error {
	rank := func(c results.Column) int { return count(c.Outside()) + count(c.Engine != results.Auto) }
	all := groupBy(records, func(r *results.Record) results.Column { return r.Column })
	r.columns = slices.SortedFunc(maps.Keys(all), func(a, b results.Column) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.String(), b.String()))
	})
	if len(r.options.Columns) > 0 {
		chosen, err := r.find(slices.Concat(r.options.Columns, r.options.Baseline))
		if err != nil {
			return err
		}
		r.columns = each(chosen, func(c int) results.Column { return r.columns[c] })
	}
	var err error
	if r.baseline, err = r.find(r.options.Baseline); len(r.baseline) == 0 {
		r.baseline = []int{0}
	}
	return err
}

func (r *Report) find(labels []string) (found []int, err error) {
	all := r.labels()
	for _, label := range labels {
		c := slices.Index(all, results.Printable(label))
		if c < 0 {
			return nil, fmt.Errorf("there is no column %q, only:\n  %s", label, strings.Join(all, "\n  "))
		}
		if !slices.Contains(found, c) {
			found = append(found, c)
		}
	}
	return found, nil
}

func (r *Report) label(column int) string { return r.columns[column].String() }

func (r *Report) labels() []string { return each(r.columns, results.Column.String) }

func each[From, To any](items []From, f func(From) To) []To {
	mapped := make([]To, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
