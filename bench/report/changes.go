package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
)

// WriteText writes what changed, and ends with a line that sums it up.
func (c *Comparison) WriteText(w io.Writer, style Style) error {
	d := document{style: style}
	d.list("VERDICTS DIFFER", c.verdicts)
	header := []string{"instance", "column", "A", "B"}
	slower, faster := c.changedTimes(true), c.changedTimes(false)
	for _, t := range []table{{Title: "Lost", Header: header, Rows: c.lost}, {Title: "Gained", Header: header, Rows: c.gained}, slower, faster, c.means()} {
		d.table(t)
	}
	d.list("Notes", c.notes())

	var slowerColumns, fasterColumns int
	for _, p := range c.pairings {
		slowerColumns += count(c.trend(p) == slowedDown)
		fasterColumns += count(c.trend(p) == spedUp)
	}
	changes := present(
		tally(len(c.verdicts), "verdict", "DIFFERENT"), tally(len(c.lost), "instance", "lost"), tally(len(c.gained), "instance", "gained"),
		tally(len(slower.Rows), "instance", "slower"), tally(len(faster.Rows), "instance", "faster"),
		tally(slowerColumns, "column", "slower on the whole"), tally(fasterColumns, "column", "faster on the whole"))
	if len(changes) == 0 {
		d.prose("No change beyond noise.")
	} else {
		d.prose("Changed in B: " + strings.Join(changes, ", ") + ".")
	}
	return d.write(w)
}

func tally(n int, noun, rest string) string { return when(n > 0, counted(n, noun)+" "+rest) }

func present(texts ...string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// changedTimes lists the largest changes of each column first.
func (c *Comparison) changedTimes(slower bool) table {
	t := table{Title: cmp.Or(when(slower, "Slower"), "Faster"), Header: []string{"instance", "column", "A", "B", "B/A", "runs", "p"}}
	for _, p := range c.pairings {
		changed := slices.DeleteFunc(slices.Clone(p.timings), func(t *timing) bool { return !c.changed(t) || t.ratio() > 1 != slower })
		slices.SortStableFunc(changed, func(a, b *timing) int { return cmp.Compare(max(b.ratio(), 1/b.ratio()), max(a.ratio(), 1/a.ratio())) })
		for _, one := range changed {
			t.Rows = append(t.Rows, []string{one.instance, p.label, one.a.String(), one.b.String(), figure(one.ratio()),
				fmt.Sprintf("%d+%d", len(one.a.times), len(one.b.times)), cmp.Or(when(one.freedom() > 0, fmt.Sprintf("%.1g", one.p)), none)})
		}
	}
	return t
}

func (c *Comparison) means() table {
	th := c.thresholds
	t := table{
		Title:  "Columns",
		Header: []string{"column", "instances", "solved in A", "in B", "time B/A", "95% interval", "CPU B/A", "change"},
		Caption: fmt.Sprintf("Times are %s, and the ratios here are geometric means over the instances that both solve. "+
			"A column has changed if its interval excludes 1 and its mean is off by a factor of %g. "+
			"An instance has changed if its median is off by %g s and by a factor of %g, or with repeats by a factor of %g that a t-test confirms.",
			c.a.clock(), th.Tested, th.Absolute.Seconds(), th.Untested, th.Tested),
	}
	for _, p := range c.pairings {
		t.Rows = append(t.Rows, []string{p.label, integer(p.common), integer(p.solvedA), integer(p.solvedB),
			figure(p.shift.mean), span(p.shift.low, p.shift.high), figure(p.cpuRatio()), string(c.trend(p))})
	}
	return t
}

func (c *Comparison) notes() (notes []string) {
	for _, condition := range conditions() {
		if a, b := condition.values(c.a.records), condition.values(c.b.records); condition.shared && len(a)*len(b) > 0 && !slices.Equal(a, b) {
			notes = append(notes, fmt.Sprintf("The %s: %s in A, %s in B.", condition.name, strings.Join(a, "; "), strings.Join(b, "; ")))
		}
	}
	var unconfirmed, loaded int
	onlyA, onlyB := c.a.labels(), c.b.labels()
	for _, p := range c.pairings {
		onlyA[p.a], onlyB[p.b] = "", ""
		for _, t := range p.timings {
			unconfirmed += count(c.exceeded(t) && !c.significant(t))
			loaded += count(c.exceeded(t) && c.significant(t) && !c.changed(t))
		}
	}
	onlyA, onlyB = present(onlyA...), present(onlyB...)
	return append(notes, present(
		when(len(onlyA) > 0, "Only A has "+strings.Join(onlyA, ", ")+"."),
		when(len(onlyB) > 0, "Only B has "+strings.Join(onlyB, ", ")+"."),
		tally(c.unmatched, "case", "left out: run in only one campaign."),
		tally(c.edited, "case", "left out: the model or the property is not the same file in both."),
		tally(c.stillWrong, "case", "left out: the answer is the same in both, but wrong or disputed."),
		tally(c.nearLimit, "case", "not counted as gained or lost: solved too near the other campaign's time limit."),
		tally(unconfirmed, "case", "not counted as slower or faster: the repeats vary too much. More would tell."),
		when(loaded > 0 || c.loadFactor(columnDeviations) > c.thresholds.Untested, fmt.Sprintf(
			"Wall times scatter widely, as on a busy machine. A change that CPU time does not share needs a factor of %.1f on an instance "+
				"(%s fell short), or %.1f on a column.", c.loadFactor(instanceDeviations), integer(loaded), c.loadFactor(columnDeviations))),
	)...)
}
