package render

import (
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/petri"
)

// ResultMCC spells a result as a line of the Model Checking Contest, whose fields are separated by blanks.
func ResultMCC(r check.Result) string {
	name, negated := r.Property.ContestName()
	name = strings.ReplaceAll(oneLine(name), " ", "_")
	answer := strings.ToUpper(fmt.Sprint((r.Verdict == check.Holds) != negated))
	switch {
	case r.Verdict == check.Unknown:
		return fmt.Sprintf("FORMULA %s CANNOT_COMPUTE\n", name)
	case r.Property.IsBound():
		answer = bound(r)
	}
	techniques := strings.ToUpper(strings.ReplaceAll(r.Engine, "-", "_"))
	if r.Solver != "" {
		techniques += " SAT_SMT"
	}
	return fmt.Sprintf("FORMULA %s %s TECHNIQUES %s\n", name, answer, techniques)
}

func bound(r check.Result) string {
	if r.Value == petri.Unlimited {
		return "inf"
	}
	return fmt.Sprint(r.Value)
}
