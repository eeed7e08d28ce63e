package simplex

import "math"

// guide steers the dual rule as a dual simplex whose objective is the distance from the point where it started.
// Any objective would do, so floating point is safe here. Having one keeps the search from wandering.
type guide struct {
	hints []hint // by variable
	round uint64
}

type hint struct {
	cost  float64 // of moving a non-basic variable off its bound: the magnitude of its reduced cost
	norm  float64 // the squared length of a basic variable's row, as Devex estimates it (Harris, 1973)
	exits int     // from the basis
	round uint64  // in any other round the hint is void
}

// reluctance steers the sparsest rule away from the variables that it keeps coming back to.
func (h *hint) reluctance() float64 { return float64(1 + h.exits) }

// leastCost keeps ratios apart where a variable is free to move or rounding has used up its cost.
const leastCost = 1e-7

func (g *guide) grow()  { g.hints = append(g.hints, hint{}) }
func (g *guide) reset() { g.round++ }

func (s *Simplex) hint(v Var) *hint {
	h := &s.guide.hints[v]
	if h.round != s.guide.round {
		s.renewHint(v)
	}
	return h
}

func (s *Simplex) renewHint(v Var) {
	// Costs that differ a little avoid the ties that make a dual simplex stall.
	cost := 1 + float64(v.Scatter(s.guide.round)>>40)/(1<<26)
	if s.status[v].blocked == [2]bool{} {
		cost *= leastCost
	}
	s.guide.hints[v] = hint{cost: cost, norm: 1, round: s.guide.round}
}

// updateGuide follows the pivot whose row and column are loaded, which moves leaving in a direction.
func (s *Simplex) updateGuide(leaving Var, direction Side, entering Term) {
	pivot := math.Abs(entering.Coefficient.Float())
	price := min(s.hint(entering.Var).cost/pivot, 1e100)
	for _, t := range s.row {
		h, saving := s.hint(t.Var), price*math.Abs(t.Coefficient.Float())
		if s.status[t.Var].blocked[direction.Along(t.Coefficient)] {
			h.cost += saving
		} else {
			h.cost = max(h.cost-saving, leastCost)
		}
	}
	left := s.hint(leaving)
	left.cost = price
	norm := min(left.norm/(pivot*pivot), 1e100)
	for _, t := range s.column {
		h, c := s.hint(t.Var), t.Coefficient.Float()
		h.norm = max(h.norm, c*c*norm)
	}
	s.hint(entering.Var).norm = max(norm, 1)
}
