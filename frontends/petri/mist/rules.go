package mist

import (
	"slices"
	"strconv"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// variable holds what the current rule says of a variable.
type variable struct {
	interval
	updated    bool
	change     petri.Tokens      // what an update adds to the variable itself
	assignment *petri.Assignment // any other update
}

// RuleName returns the name that a transition has for its position.
func RuleName(t petri.Transition) string {
	return string(strconv.AppendInt(append(make([]byte, 0, 12), 'r'), int64(t)+1, 10))
}

func (r *reader) rule(t petri.Transition) {
	if r.Token == "" || r.Token == "target" {
		r.Unexpected("a rule or 'init'")
	}
	if r.Token != "->" {
		r.list(r.guard)
	}
	r.Expect("->")
	if r.Token != ";" {
		r.list(r.update)
	}
	if !r.Accept(";") {
		r.Unexpected("',' or ';'")
	}
	for _, p := range r.touched {
		r.connect(t, p)
		r.variables[p] = variable{interval: anyValue}
	}
	r.touched = r.touched[:0]
}

func (r *reader) guard() {
	if r.Accept("true") {
		return
	}
	at := r.Start
	p, allowed := r.atom()
	if allowed.most == petri.MaxTokens {
		r.AbortAt(at, "an upper limit in a guard must be less than %d", petri.MaxTokens)
	}
	r.variables[p].narrow(allowed)
	r.touched = append(r.touched, p)
}

func (r *reader) update() {
	at, name := r.Start, r.Token
	p := r.variable()
	v := &r.variables[p]
	if v.updated {
		r.warnings.Add(at, "the rule updates %q twice; the last update counts", source.Clip(name))
	}
	v.updated, r.touched = true, append(r.touched, p)
	r.Expect("'")
	r.Expect("=")

	sum, constant := make(petri.Sum, 0, 1), petri.Tokens(0)
	for {
		if r.Token != "" && source.IsDigit(r.Token[0]) {
			if constant = r.number(); len(sum) == 0 && r.Accept("-") {
				constant -= r.number()
			}
			break
		}
		from := p
		if !r.Accept(name) {
			from = r.variable()
		}
		sum = append(sum, petri.Arc{Place: from, Weight: 1})
		if r.Accept("-") {
			constant = -r.number()
			break
		}
		if !r.Accept("+") {
			break
		}
	}
	if len(sum) == 1 && sum[0].Place == p {
		v.change, v.assignment = constant, nil
	} else {
		v.change, v.assignment = 0, &petri.Assignment{Place: p, Sum: slices.Clone(sum), Constant: constant}
	}
}

// connect adds the arcs for what the rule says of a variable.
func (r *reader) connect(t petri.Transition, p petri.Place) {
	v := &r.variables[p]
	switch {
	case v.assignment != nil:
		r.builder.Assign(t, *v.assignment)
	case v.change < 0:
		r.builder.Arc(petri.In, t, p, -v.change)
	case v.change > 0:
		r.builder.Arc(petri.Out, t, p, v.change)
	}
	if v.least > max(0, -v.change) {
		r.builder.Arc(petri.Read, t, p, v.least)
	}
	if v.most != petri.Unlimited {
		r.builder.Arc(petri.Inhibit, t, p, v.most+1)
	}
}
