package exchange

import (
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
)

// Dialect is a variant of the output format of the SAT and pseudo-Boolean competitions:
// a line "s STATUS" and lines "v LITERALS", among comments.
type Dialect struct {
	Prefix   string                 // of a variable's number
	Statuses map[string]cnf.Outcome // by the word after "s"
	Bare     map[string]cnf.Outcome // the words that are a status without "s"; bare literals may follow them
	Ignored  []string               // the first words of lines that say nothing of the answer, besides comments

	Alternative string // tells of the bare form, in the message about a line that fits neither
}

type answerReader struct {
	*Scanner
	Dialect
	problem *cnf.Problem
	answer  cnf.Answer
	given   []bool // by Var

	hasStatus, hasValues bool
	gaveUp               bool // CaDiCaL says UNKNOWN only in a comment
	bare                 bool // the status had no "s"
	closed               bool // a 0 has ended the values
}

// ReadAnswer reads a solver's output for p. A model that does not end in 0 may leave variables out,
// as Z3's does, only if it satisfies p without them; otherwise it is taken to be cut short.
func (d Dialect) ReadAnswer(name, text string, p *cnf.Problem) (*cnf.Answer, error) {
	r := answerReader{Scanner: NewScanner(name, text), Dialect: d, problem: p, given: make([]bool, p.Vars+1)}
	r.answer.Values = make([]bool, p.Vars+1)
	for r.NextLine() {
		if err := r.readLine(); err != nil {
			return nil, err
		}
	}
	switch {
	case !r.hasStatus && !r.gaveUp:
		return nil, r.Errorf(`there is no status line, such as "s SATISFIABLE"`)
	case r.answer.Outcome == cnf.Unsatisfiable && r.hasValues:
		return nil, r.Errorf("the answer is unsatisfiable, and yet it has a model")
	case r.answer.Outcome != cnf.Satisfiable:
		return &cnf.Answer{Outcome: r.answer.Outcome}, nil
	case !r.closed && p.Check(&r.answer) != nil:
		if v := r.firstMissing(); v != 0 {
			return nil, r.Errorf("the model is missing or cut short: variable %s%d has no value", d.Prefix, v)
		}
	}
	return &r.answer, nil
}

func (r *answerReader) readLine() error {
	first := r.Word()
	if outcome, ok := r.Bare[first]; ok {
		r.bare = true
		return r.setStatus(outcome)
	}
	switch {
	case first == "c":
		r.gaveUp = r.gaveUp || [2]string{r.Word(), r.Word()} == [2]string{"UNKNOWN", ""}
		return nil
	case slices.Contains(r.Ignored, first):
		return nil
	case first == "s":
		outcome, ok := r.Statuses[r.Word()]
		if !ok {
			return r.Unexpected("SATISFIABLE, UNSATISFIABLE or UNKNOWN")
		}
		return r.setStatus(outcome)
	case first == "v":
		return r.readValues(r.Word())
	case r.bare:
		return r.readValues(first)
	}
	return r.Unexpected(`a line that starts with "s", "v" or "c"` + r.Alternative)
}

func (r *answerReader) setStatus(outcome cnf.Outcome) error {
	if r.hasStatus && outcome != r.answer.Outcome {
		return r.Errorf("the answer is both %v and %v", r.answer.Outcome, outcome)
	}
	r.hasStatus, r.answer.Outcome = true, outcome
	if word := r.Word(); word != "" && (word != "FOUND" || outcome != cnf.Satisfiable) { // as in "s OPTIMUM FOUND"
		return r.Unexpected("the end of the line")
	}
	return nil
}

func (r *answerReader) readValues(word string) error {
	for r.hasValues = true; word != ""; word = r.Word() {
		if r.closed {
			return r.Unexpected("nothing after the 0 that ends the model")
		}
		if r.closed = word == "0"; r.closed {
			continue
		}
		l, err := r.Literal(r.Prefix, r.problem.Vars)
		if err != nil {
			return err
		}
		if r.given[l.Var()] && !r.answer.Value(l) {
			return r.Errorf("variable %s%d is both true and false", r.Prefix, l.Var())
		}
		r.given[l.Var()], r.answer.Values[l.Var()] = true, !l.Negated()
	}
	return nil
}

// firstMissing returns a variable that occurs in a constraint and has no value, or 0.
func (r *answerReader) firstMissing() cnf.Var {
	missing := func(l cnf.Lit) bool { return !r.given[l.Var()] }
	for clause := range r.problem.Clauses() {
		if i := slices.IndexFunc(clause, missing); i >= 0 {
			return clause[i].Var()
		}
	}
	for _, w := range r.problem.Weighted {
		if i := slices.IndexFunc(w.Lits, missing); i >= 0 {
			return w.Lits[i].Var()
		}
	}
	return 0
}
