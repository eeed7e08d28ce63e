package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/bench/results"
)

// Comparison is what changed from a campaign A to a campaign B.
type Comparison struct {
	a, b       *Report
	thresholds Thresholds
	pairings   []*pairing
	cutoff     float64 // the largest p-value that is significant
	scatter    float64 // of the ratios of the times

	verdicts     []string
	gained, lost [][]string // rows of a table
	// What is left out: the numbers of cases.
	unmatched, edited, nearLimit, stillWrong int
}

// pairing is a column of A with one of B.
type pairing struct {
	label                    string
	a, b                     int
	common, solvedA, solvedB int
	timings                  []*timing
	shift                    shift
}

// Compare matches the columns of two reports by name. If each has only one, their names may differ.
func Compare(a, b *Report, thresholds Thresholds) (*Comparison, error) {
	c := &Comparison{a: a, b: b, thresholds: thresholds}
	for i, column := range a.columns {
		if j := slices.Index(b.columns, column); j >= 0 {
			c.pairings = append(c.pairings, &pairing{label: a.label(i), a: i, b: j})
		} else if len(a.columns) == 1 && len(b.columns) == 1 {
			c.pairings = []*pairing{{label: a.label(0) + " to " + b.label(0)}}
		}
	}
	if len(c.pairings) == 0 {
		return nil, fmt.Errorf("no column is in both campaigns, so choose one of each: A has %s; B has %s",
			strings.Join(a.labels(), ", "), strings.Join(b.labels(), ", "))
	}
	c.matchRows()
	if !slices.ContainsFunc(c.pairings, func(p *pairing) bool { return p.common > 0 }) {
		return nil, errors.New("the campaigns have no instance in common" + when(c.edited > 0, ": those with the same name have different files"))
	}
	var long []*timing // enough to exceed the absolute threshold
	for _, p := range c.pairings {
		for _, t := range p.timings {
			if max(t.a.seconds, t.b.seconds) >= thresholds.Absolute.Seconds() {
				long = append(long, t)
			}
		}
		p.shift = newShift(each(p.timings, (*timing).ratio), len(c.pairings))
	}
	c.cutoff, c.scatter = test(long), scatter(long)
	return c, nil
}

func (c *Comparison) matchRows() {
	inB := make(map[results.Instance]row, len(c.b.rows))
	for _, row := range c.b.rows {
		inB[row.Instance] = row
	}
	for _, p := range c.pairings {
		for _, row := range c.b.rows {
			c.unmatched += count(row.cells[p.b].ran())
		}
		for _, rowA := range c.a.rows {
			a := rowA.cells[p.a]
			if rowB, found := inB[rowA.Instance]; found && a.ran() && rowB.cells[p.b].ran() {
				c.unmatched--
				c.add(p, rowA.String(), a, rowB.cells[p.b])
			} else {
				c.unmatched += count(a.ran())
			}
		}
	}
}

func (c *Comparison) add(p *pairing, instance string, a, b cell) {
	if a.typical.Digest != b.typical.Digest && a.typical.Digest != "" && b.typical.Digest != "" {
		c.edited++
		return
	}
	p.common++
	p.solvedA += count(a.solved())
	p.solvedB += count(b.solved())
	change := []string{instance, p.label, a.String(), b.String()}
	switch {
	case len(a.answers) > 0 && len(b.answers) > 0 && !slices.Equal(a.answers, b.answers), b.refuted() && len(a.answers) == 0:
		c.verdicts = append(c.verdicts, fmt.Sprintf("%s [%s]: %s in A, %s in B", instance, p.label, a.answer(), b.answer()))
	case len(a.answers) > 0 && len(b.answers) > 0 && (a.refuted() || b.refuted()):
		c.stillWrong++
	case a.solved() && b.solved():
		p.timings = append(p.timings, &timing{instance: instance, a: a, b: b, p: 1})
	case c.justMissed(a, b) || c.justMissed(b, a):
		c.nearLimit++
	case a.solved():
		c.lost = append(c.lost, change)
	case b.solved():
		c.gained = append(c.gained, change)
	}
}

// justMissed reports whether noise could have taken a solved instance over the other campaign's limit.
func (c *Comparison) justMissed(solved, other cell) bool {
	return solved.solved() && other.outcome == timedOut && solved.typical.Seconds*c.thresholds.Untested > other.typical.Limits.Seconds
}

func (c cell) answer() string {
	if len(c.answers) == 0 {
		return string(c.outcome)
	}
	return results.Printable(strings.Join(c.answers, " and ")) + when(c.refuted(), " ("+string(c.outcome)+")")
}

// Contradicted reports whether a verdict differs, or is newly wrong.
func (c *Comparison) Contradicted() bool { return len(c.verdicts) > 0 }

// Worse reports whether B lost an instance, or is slower on one or on the mean of a column.
func (c *Comparison) Worse() bool {
	return len(c.lost) > 0 || slices.ContainsFunc(c.pairings, func(p *pairing) bool {
		return c.trend(p) == slowedDown || slices.ContainsFunc(p.timings, func(t *timing) bool { return c.changed(t) && t.ratio() > 1 })
	})
}
