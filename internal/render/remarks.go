package render

import (
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
)

// Qualifier returns what follows a verdict in brackets, if anything does.
func Qualifier(r check.Result) string {
	switch {
	case r.Verdict == check.Unknown:
		return oneLine(r.Reason)
	case r.K != nil && r.Verdict == check.Holds:
		return fmt.Sprintf("for k = %d only: in the runs that give each thread at most %s", *r.K, counted(uint(*r.K)+1, "turn"))
	case r.K != nil:
		return fmt.Sprintf("k = %d", *r.K)
	case r.Property.IsStandard():
		return ""
	case r.Property.IsBound():
		return "the bound is " + bound(r)
	case r.Reachable:
		return "reachable"
	}
	return "unreachable"
}

// Remark is a line that explains a result.
type Remark struct{ Label, Text string }

// Remarks returns those about a result as a whole.
func Remarks(r check.Result) []Remark {
	remarks := whys(r.Why)
	if r.Unchecked {
		remarks = append(remarks, Remark{"note", "this is taken on the solver's word, and was not checked"})
	}
	return remarks
}

// WitnessRemarks returns those about a witness, apart from its steps and markings.
func WitnessRemarks(model *load.Model, w check.Witness) []Remark {
	remarks := whys(w.Why)
	if w.Program != nil {
		remarks = append(remarks, programRemarks(w.Program)...)
	} else if w.Balloons != nil {
		remarks = append(remarks, balloonRemarks(model.Balloons, w.Balloons)...)
	}
	return remarks
}

func whys(lines []string) (remarks []Remark) {
	for _, why := range lines {
		remarks = append(remarks, Remark{"why", oneLine(why)})
	}
	return remarks
}

func writeRemarks(out *strings.Builder, indent string, remarks []Remark) {
	for _, r := range remarks {
		field(out, indent, r.Label, r.Text)
	}
}
