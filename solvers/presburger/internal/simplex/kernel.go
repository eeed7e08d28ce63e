package simplex

import "github.com/reachsat/reachsat/solvers/presburger/internal/exact"

// kernel is the part of the tableau where the rows of basic structural variables meet the columns of
// non-basic forms. It is the inverse of the square matrix of those forms and variables, and the rest of the
// tableau follows from it. A net with many transitions fills a whole tableau far sooner than this.
type kernel struct {
	rows    [][]cell // by structural variable
	columns [][]link // by form
	room    int      // for cells in the rows, which keep it when they shrink
	work    int

	// Scratch space.
	position []int32 // by form: its index in the pivot row plus one, or 0
	met      []bool  // by index in the pivot row
}

type cell struct {
	link
	coefficient exact.Rat
}

// link leads from a row to its entry in a column, or back.
type link struct {
	v  Var
	at int32
}

func (k *kernel) grow() {
	k.rows, k.columns, k.position = append(k.rows, nil), append(k.columns, nil), append(k.position, 0)
}

func (k *kernel) empty() {
	clear(k.rows)
	clear(k.columns)
	k.room = 0
}

func (k *kernel) insert(row, column Var, coefficient exact.Rat) {
	room := cap(k.rows[row])
	k.rows[row] = append(k.rows[row], cell{link{column, int32(len(k.columns[column]))}, coefficient})
	k.columns[column] = append(k.columns[column], link{row, int32(len(k.rows[row]) - 1)})
	if k.work += 20 + coefficient.Cost(); cap(k.rows[row]) > room {
		k.room += cap(k.rows[row]) - room
		k.work += 20 * cap(k.rows[row]) // fresh memory is most of the cost of filling in
	}
}

// remove fills the gaps with the last entries of the row and of the column.
func (k *kernel) remove(row Var, at int) {
	k.work += 20
	cells := k.rows[row]
	gone := cells[at].link
	links := k.columns[gone.v]
	lastLink := links[len(links)-1]
	links[gone.at], k.rows[lastLink.v][lastLink.at].at = lastLink, gone.at
	k.columns[gone.v] = links[:len(links)-1]
	if last := len(cells) - 1; at != last {
		cells[at] = cells[last]
		k.columns[cells[at].v][cells[at].at].at = int32(at)
	}
	k.rows[row] = cells[:len(cells)-1]
}

// addToRows adds a multiple of the pivot row to each of some rows.
func (k *kernel) addToRows(multiples, pivot Sum) {
	for i, t := range pivot {
		k.position[t.Var] = int32(i + 1)
	}
	k.met = append(k.met[:0], make([]bool, len(pivot))...)
	for _, m := range multiples {
		cells := k.rows[m.Var]
		k.work += 2 * (len(cells) + len(pivot))
		for at := len(cells) - 1; at >= 0; at-- {
			c := &cells[at]
			if i := k.position[c.v] - 1; i >= 0 {
				k.met[i] = true
				k.work += c.coefficient.Cost()
				if c.coefficient = c.coefficient.AddMul(m.Coefficient, pivot[i].Coefficient); c.coefficient.IsZero() {
					k.remove(m.Var, at)
				}
			}
		}
		for i, met := range k.met {
			if !met {
				k.insert(m.Var, pivot[i].Var, m.Coefficient.Mul(pivot[i].Coefficient))
			}
		}
		clear(k.met)
	}
	for _, t := range pivot {
		k.position[t.Var] = 0
	}
}
