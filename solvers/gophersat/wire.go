package gophersat

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/reachsat/reachsat/encode/cnf"
)

// The two processes are the same program, so they exchange bare varints. Linking encoding/gob for this
// would add a tenth of a millisecond to every start.

// message is a series of numbers.
type message []byte

func (m *message) put(n int64) { *m = binary.AppendVarint(*m, n) }

// take panics at the end of the message, which in the child is an error like any other.
func (m *message) take() int64 {
	n, size := binary.Varint(*m)
	if size <= 0 {
		panic(childVariable + " is set, and the standard input is not a whole problem")
	}
	*m = (*m)[size:]
	return n
}

func (m *message) putLits(lits []cnf.Lit) {
	m.put(int64(len(lits)))
	for _, l := range lits {
		m.put(int64(l))
	}
}

func (m *message) takeLits() []cnf.Lit {
	lits := make([]cnf.Lit, m.take())
	for i := range lits {
		lits[i] = cnf.Lit(m.take())
	}
	return lits
}

func packProblem(p *cnf.Problem) (m message) {
	m.put(int64(p.Vars))
	m.put(int64(p.Len()))
	for clause := range p.Clauses() {
		m.putLits(clause)
	}
	m.put(int64(len(p.Weighted)))
	for _, c := range p.Weighted {
		m.put(c.Bound)
		m.putLits(c.Lits)
		for _, weight := range c.Weights {
			m.put(weight)
		}
	}
	return m
}

func unpackProblem(m message) *cnf.Problem {
	p := &cnf.Problem{Vars: cnf.Var(m.take())}
	for range m.take() {
		p.Add(m.takeLits()...)
	}
	for range m.take() {
		c := cnf.Weighted{Bound: m.take(), Lits: m.takeLits()}
		for range c.Lits {
			c.Weights = append(c.Weights, m.take())
		}
		p.Weighted = append(p.Weighted, c)
	}
	return p
}

// An answer is one of these words and, after the first, a byte for each value.
const (
	satisfiable   = "sat\n"
	unsatisfiable = "unsat\n"
)

func packAnswer(answer *cnf.Answer) []byte {
	if answer.Outcome == cnf.Unsatisfiable {
		return []byte(unsatisfiable)
	}
	packed, _ := binary.Append([]byte(satisfiable), binary.LittleEndian, answer.Values) // it takes any []bool
	return packed
}

func unpackAnswer(packed []byte) (*cnf.Answer, error) {
	if string(packed) == unsatisfiable {
		return &cnf.Answer{Outcome: cnf.Unsatisfiable}, nil
	}
	values, found := bytes.CutPrefix(packed, []byte(satisfiable))
	if !found {
		return nil, errors.New("its process wrote something other than an answer, perhaps in an init function")
	}
	answer := &cnf.Answer{Outcome: cnf.Satisfiable, Values: make([]bool, len(values))}
	_, err := binary.Decode(values, binary.LittleEndian, answer.Values)
	return answer, err
}
