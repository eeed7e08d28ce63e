package dimacs

import (
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/internal/exchange"
)

// Read reads a file such as [Write] writes. Its errors are of type [*exchange.Error].
func Read(name, text string) (comments []string, p *cnf.Problem, err error) {
	s, declared := exchange.NewScanner(name, text), 0
	var clause []cnf.Lit
	for s.NextLine() {
		switch comment, ok := s.Comment(commentMarker); {
		case ok:
			comments = append(comments, comment)
		case p == nil:
			p, declared, err = readHeader(s)
		default:
			clause, err = readLiterals(s, p, clause)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	switch {
	case p == nil:
		return nil, nil, s.Errorf(`there is no line "p cnf VARIABLES CLAUSES"`)
	case len(clause) > 0:
		return nil, nil, s.Errorf("the last clause does not end in 0")
	case p.Len() != declared:
		return nil, nil, s.Errorf("the header promises %d clauses, and there are %d", declared, p.Len())
	}
	return comments, p, nil
}

func readHeader(s *exchange.Scanner) (p *cnf.Problem, clauses int, err error) {
	p = &cnf.Problem{}
	if err = s.Expect("p", "cnf"); err != nil {
		return nil, 0, err
	}
	if p.Vars, err = s.Vars(); err != nil {
		return nil, 0, err
	}
	if clauses, err = s.Count("clauses"); err != nil {
		return nil, 0, err
	}
	return p, clauses, s.Expect("")
}

// readLiterals continues a clause, adds those that end on this line, and returns the one left open.
func readLiterals(s *exchange.Scanner, p *cnf.Problem, clause []cnf.Lit) ([]cnf.Lit, error) {
	for word := s.Word(); word != ""; word = s.Word() {
		if word == "0" {
			p.Add(clause...)
			clause = clause[:0]
			continue
		}
		l, err := s.Literal("", p.Vars)
		if err != nil {
			return nil, err
		}
		clause = append(clause, l)
	}
	return clause, nil
}

// ReadAnswer reads a solver's output for p, in the format of the SAT competition or as MiniSat's result file.
// It does not check the model. Its errors are of type [*exchange.Error].
func ReadAnswer(name, text string, p *cnf.Problem) (*cnf.Answer, error) {
	return exchange.Dialect{
		Statuses: map[string]cnf.Outcome{
			"SATISFIABLE": cnf.Satisfiable, "UNSATISFIABLE": cnf.Unsatisfiable, "UNKNOWN": cnf.Unknown,
			"INDETERMINATE": cnf.Unknown, // CryptoMiniSat
		},
		Bare: map[string]cnf.Outcome{
			"SAT": cnf.Satisfiable, "UNSAT": cnf.Unsatisfiable, "INDET": cnf.Unknown,
			"unknown": cnf.Unknown, "timeout": cnf.Unknown, // Z3
		},
		Alternative: `, or the file that "minisat PROBLEM ANSWER" writes`,
	}.ReadAnswer(name, text, p)
}
