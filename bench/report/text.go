package report

import (
	"io"
	"strings"

	"github.com/reachsat/reachsat/bench/results"
)

// WriteText writes the disagreements, the scores and the speed-ups.
func (r *Report) WriteText(w io.Writer, style Style) error {
	d := document{style: style}
	if len(r.disagreements) > 0 {
		d.list(strings.ToUpper(r.alarm()), r.disagreementLines())
	}
	for _, t := range append(r.summary(), r.speedups()) {
		d.table(t)
	}
	if r.options.Instances {
		d.table(r.instances())
	}
	d.list("Notes", r.notes())
	return d.write(w)
}

func (r *Report) alarm() string {
	return "Answers disagree on " + counted(len(r.disagreements), "instance")
}

func (r *Report) disagreementLines() []string {
	return each(r.disagreements, func(d results.Disagreement) string {
		return d.String() + when(d.Excused(), " (a distrusted tool)")
	})
}
