// Package dimacs writes and reads clauses in the DIMACS CNF format, and reads the answers of SAT solvers.
// It opens no file and runs no solver.
package dimacs

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/internal/exchange"
)

const commentMarker = 'c'

// Write writes the comments, one line each whatever they contain, and then the clauses.
// The comments may be nil.
func Write(w io.Writer, comments iter.Seq[string], p *cnf.Problem) error {
	if len(p.Weighted)+len(p.Numbers)+len(p.Linear) > 0 {
		return errors.New("DIMACS holds only clauses, and the problem has weighted or linear constraints")
	}
	out := exchange.NewWriter(w)
	exchange.WriteComments(out, commentMarker, comments)
	fmt.Fprintf(out, "p cnf %d %d\n", p.Vars, p.Len())
	var line []byte
	for clause := range p.Clauses() {
		line = line[:0]
		for _, l := range clause {
			if l.Negated() {
				line = append(line, '-')
			}
			line = append(strconv.AppendUint(line, uint64(l.Var()), 10), ' ')
		}
		line = append(line, '0', '\n')
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	return out.Flush()
}
