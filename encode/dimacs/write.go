// Package dimacs writes clauses in the DIMACS CNF format.
package dimacs

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"github.com/reachsat/reachsat/encode/cnf"
)

// Write writes the comments, one line each whatever they contain, and then the clauses.
func Write(w io.Writer, comments iter.Seq[string], p *cnf.Problem) error {
	out := bufio.NewWriterSize(w, 1<<16)
	for comment := range comments {
		out.WriteString("c " + strings.Map(blankControls, comment) + "\n")
	}
	fmt.Fprintf(out, "p cnf %d %d\n", p.Vars, p.Len())
	for clause := range p.Clauses() {
		line := out.AvailableBuffer()
		for _, l := range clause {
			if l.Negated() {
				line = append(line, '-')
			}
			line = append(strconv.AppendUint(line, uint64(l.Var()), 10), ' ')
		}
		out.Write(append(line, '0', '\n'))
	}
	return out.Flush()
}

func blankControls(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
