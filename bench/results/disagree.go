package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Disagreement is an instance whose answers contradict each other, or what is expected.
type Disagreement struct {
	Instance Instance
	Runs     []Record // all that answered
}

// Wrong reports whether the run contradicts what is expected.
func (r Record) Wrong() bool {
	return r.Solved() && (r.Expected != "" && r.Expected != Unknown && r.Verdict != r.Expected ||
		r.ExpectedValue != "" && r.Value != r.ExpectedValue)
}

// ShareExpectations returns a copy of the records, in which each that expects nothing expects what another of its instance does.
// Campaigns that are read together may not all have known the verdicts.
func ShareExpectations(records []Record) []Record {
	expects := func(r Record) bool { return r.ExpectedValue != "" || r.Expected != "" && r.Expected != Unknown }
	knowing := map[Instance]*Record{}
	for i, r := range records {
		if expects(r) {
			knowing[r.Instance] = &records[i]
		}
	}
	shared := slices.Clone(records)
	for i, r := range shared {
		if other := knowing[r.Instance]; other != nil && !expects(r) {
			shared[i].Expected, shared[i].ExpectedValue = other.Expected, other.ExpectedValue
		}
	}
	return shared
}

// Disagreements finds them, in the order of the records.
func Disagreements(records []Record) []Disagreement {
	var all []Disagreement
	index := map[Instance]int{}
	for _, r := range ShareExpectations(records) {
		if !r.Solved() {
			continue
		}
		if _, seen := index[r.Instance]; !seen {
			index[r.Instance] = len(all)
			all = append(all, Disagreement{Instance: r.Instance})
		}
		d := &all[index[r.Instance]]
		d.Runs = append(d.Runs, r)
	}
	return slices.DeleteFunc(all, func(d Disagreement) bool { return !conflict(d.Runs) })
}

func conflict(runs []Record) bool {
	return slices.ContainsFunc(runs, func(r Record) bool { return r.Wrong() || r.Answer() != runs[0].Answer() })
}

// Excused reports whether the disagreement vanishes without the distrusted tools.
func (d Disagreement) Excused() bool {
	return !conflict(slices.DeleteFunc(slices.Clone(d.Runs), func(r Record) bool { return r.Distrusted }))
}

// String says who answered what: "vme.g csc: expected violated; violated by auto, prefix; holds by mpsat".
func (d Disagreement) String() string {
	var parts, answers []string
	labels := map[string][]string{}
	for _, r := range d.Runs {
		if expected := cmp.Or(r.ExpectedValue, string(r.Expected)); expected != "" && !slices.Contains(parts, "expected "+expected) {
			parts = append(parts, "expected "+expected)
		}
		answer, label := r.Answer(), r.Column.String()
		if labels[answer] == nil {
			answers = append(answers, answer)
		}
		if !slices.Contains(labels[answer], label) {
			labels[answer] = append(labels[answer], label)
		}
	}
	for _, answer := range answers {
		parts = append(parts, answer+" by "+strings.Join(labels[answer], ", "))
	}
	return fmt.Sprintf("%v: %s", d.Instance, Printable(strings.Join(parts, "; ")))
}
