package program

import "github.com/reachsat/reachsat/internal/digraph"

// Recursive reports whether the text lets some procedure call itself, directly or by way of others.
func (p *Program) Recursive() bool {
	calls := make([][]int, len(p.Procedures))
	for _, caller := range p.Procedures {
		calls[caller.Index] = appendCallees(nil, caller.Body)
	}
	component := digraph.Components(calls)
	for caller, callees := range calls {
		for _, callee := range callees {
			if component[caller] == component[callee] {
				return true
			}
		}
	}
	return false
}

func appendCallees(callees []int, body []*Statement) []int {
	for _, s := range body {
		if s.Kind == Call {
			callees = append(callees, s.Procedure.Index)
		}
		callees = appendCallees(appendCallees(callees, s.Body), s.Else)
	}
	return callees
}
