package simplex

import "github.com/reachsat/reachsat/solvers/presburger/internal/exact"

// Row returns a variable as a sum of non-basic ones, with the forms first. It is valid until the next call
// that may move the point.
func (s *Simplex) Row(v Var) Sum {
	form := s.vars[v].form
	if !s.status[v].basic {
		s.row = append(s.row[:0], Term{v, exact.One()})
		return s.row
	}
	if form == nil {
		form = Sum{{v, exact.One()}}
	}
	for _, t := range form {
		for _, c := range s.kernel.rows[t.Var] {
			s.scratch.Add(c.v, t.Coefficient, c.coefficient)
		}
	}
	s.row = s.scratch.Drain(s.row[:0])
	// What these multiples of forms leave of v can only be non-basic structural variables.
	s.addNonBasic(exact.One(), form)
	for _, t := range s.row {
		s.addNonBasic(t.Coefficient.Neg(), s.vars[t.Var].form)
	}
	s.row = s.scratch.Drain(s.row)
	return s.row
}

func (s *Simplex) addNonBasic(factor exact.Rat, sum Sum) {
	s.work += 5 + 2*len(sum)
	for i := range sum {
		if t := &sum[i]; !s.status[t.Var].basic {
			s.scratch.Add(t.Var, factor, t.Coefficient)
		}
	}
}

// loadColumn finds how fast each basic variable follows a non-basic one. It returns the front part of the
// column, which has the structural variables.
func (s *Simplex) loadColumn(v Var) (structural Sum) {
	x := &s.vars[v]
	s.addKernelColumn(exact.One(), v)
	for _, use := range x.uses {
		if !s.status[use.Var].basic {
			s.addKernelColumn(use.Coefficient.Neg(), use.Var)
		}
	}
	s.column = s.scratch.Drain(s.column[:0])
	n := len(s.column)
	s.addBasic(exact.One(), x.uses)
	for _, t := range s.column {
		s.addBasic(t.Coefficient, s.vars[t.Var].uses)
	}
	s.column = s.scratch.Drain(s.column)
	return s.column[:n]
}

func (s *Simplex) addKernelColumn(factor exact.Rat, form Var) {
	for _, l := range s.kernel.columns[form] {
		s.scratch.Add(l.v, factor, s.kernel.rows[l.v][l.at].coefficient)
	}
}

func (s *Simplex) addBasic(factor exact.Rat, sum Sum) {
	s.work += 5 + 2*len(sum)
	for i := range sum {
		if t := &sum[i]; s.status[t.Var].basic {
			s.scratch.Add(t.Var, factor, t.Coefficient)
		}
	}
}

// move adds a step to the non-basic variable whose column is loaded.
func (s *Simplex) move(v Var, step exact.Value) {
	s.vars[v].value.AddScaled(exact.One(), &step)
	if s.noteBlocks(v); s.Delegated() {
		s.deputy.shadow[v] = s.vars[v].value.Real.Float()
	}
	s.work += 50 + (10+step.Real.Cost())*len(s.column)
	if !step.Real.IsZero() || !step.Delta.IsZero() {
		s.moves++
	}
	for _, t := range s.column {
		s.vars[t.Var].value.AddScaled(t.Coefficient, &step)
		s.suspect(t.Var)
	}
}

// pivot swaps a basic variable, whose row is loaded, for a term of that row. It takes the structural part of
// the entering variable's column, and uses up the row.
func (s *Simplex) pivot(leaving Var, entering Term, column Sum) {
	s.strain += entering.Coefficient.Bits() / 32 * (len(s.row) + len(s.column))
	// Adding this multiple of the equation row - leaving = 0 to the entering variable cancels it.
	factor := entering.Coefficient.Inv().Neg()
	update := s.row[:0]
	for _, t := range s.row {
		if s.vars[t.Var].form == nil {
			break
		}
		update = append(update, Term{t.Var, t.Coefficient.Mul(factor)})
	}
	if s.vars[leaving].form != nil {
		update = append(update, Term{leaving, factor.Neg()})
	}
	s.kernel.addToRows(column, update) // which also empties the row of a leaving structural variable
	if s.vars[entering.Var].form == nil {
		for _, t := range update {
			s.kernel.insert(entering.Var, t.Var, t.Coefficient)
		}
	}
	s.status[leaving].basic, s.status[entering.Var].basic = false, true
	s.noteBlocks(leaving)
	s.suspect(entering.Var)
}

// Moves counts how often the point has changed.
func (s *Simplex) Moves() uint64 { return s.moves }

// Strain measures the work of all pivots so far on numbers whose products outgrow a word.
func (s *Simplex) Strain() int { return s.strain }
