package report

import (
	"cmp"
	"fmt"
	"slices"
)

const virtualBest = "virtual best"

// score is how a column did on some instances.
type score struct {
	label               string
	ran, solved, unique int
	outcomes            map[outcome]int
	penalised, seconds  float64
	memory              float64
}

func (s *score) add(r row, c cell, unique bool) {
	if !c.ran() {
		return
	}
	s.ran++
	s.outcomes[c.outcome]++
	s.seconds += c.seconds
	s.memory = max(s.memory, c.memory)
	if c.solved() {
		s.solved++
		s.unique += count(unique)
		s.penalised += c.seconds
	} else {
		s.penalised += 2 * r.limit
	}
}

func (s score) par2() float64 { return s.penalised / float64(s.ran) }

func (r *Report) allColumns() []int {
	all := make([]int, len(r.columns))
	for c := range all {
		all[c] = c
	}
	return all
}

// scores ranks the columns, and ends with the virtual best if there are several.
func (r *Report) scores(rows []row) []score {
	scores := each(append(r.labels(), virtualBest), func(label string) score { return score{label: label, outcomes: map[outcome]int{}} })
	all := r.allColumns()
	for _, row := range rows {
		solvers := 0
		for _, c := range row.cells {
			solvers += count(c.solved())
		}
		for i, c := range row.cells {
			scores[i].add(row, c, solvers == 1)
		}
		scores[len(all)].add(row, row.best(all), false)
	}
	slices.SortStableFunc(scores[:len(all)], func(a, b score) int { return cmp.Or(b.solved-a.solved, cmp.Compare(a.par2(), b.par2())) })
	return scores[:len(all)+count(len(all) > 1)]
}

// common returns the instances that every column ran.
func (r *Report) common() []row {
	return slices.DeleteFunc(slices.Clone(r.rows), func(r row) bool {
		return slices.ContainsFunc(r.cells, func(c cell) bool { return !c.ran() })
	})
}

// summary is one table of scores, or two where the columns did not all run the same instances.
func (r *Report) summary() []table {
	legend := fmt.Sprintf("Times are %s. PAR-2 is their mean, with twice the limit for an instance that is not solved.", r.clock())
	common := r.common()
	if len(common) == len(r.rows) {
		return []table{r.scoreTable("Scores on "+counted(len(common), "instance"), legend, common)}
	}
	own := r.scoreTable("Scores of each column on its own instances",
		"The columns ran different instances, so these rows cannot be compared with each other.", r.rows)
	if len(common) == 0 {
		own.Caption += " " + legend
		return []table{own}
	}
	return []table{r.scoreTable("Scores on the "+counted(len(common), "instance")+" that every column ran", legend, common), own}
}

func (r *Report) scoreTable(title, caption string, rows []row) table {
	scores := r.scores(rows)
	// The rare outcomes get a column only where they occur.
	shown := slices.DeleteFunc([]outcome{holds, violated, gaveUp, timedOut, noMemory, crashed, wrong, disputed}, func(o outcome) bool {
		return (o == noMemory || o == disputed) && !slices.ContainsFunc(scores, func(s score) bool { return s.outcomes[o] > 0 })
	})
	t := table{Title: title, Caption: caption, Header: slices.Concat([]string{"column", "solved"},
		each(shown, func(o outcome) string { return string(o) }), []string{"unique", "PAR-2", "total", "memory"})}
	for i, s := range scores {
		failures, unique := each(shown, func(o outcome) string { return integer(s.outcomes[o]) }), integer(s.unique)
		if i == len(r.columns) {
			copy(failures[2:], slices.Repeat([]string{none}, len(failures)))
			unique = none
		}
		t.Rows = append(t.Rows, slices.Concat([]string{s.label, integer(s.solved) + "/" + integer(s.ran)}, failures,
			[]string{unique, figure(s.par2()), figure(s.seconds), bytesText(s.memory)}))
	}
	return t
}

func (r *Report) clock() string {
	if r.options.CPU {
		return "CPU seconds"
	}
	return "wall seconds"
}
