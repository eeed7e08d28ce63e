package threaded

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
)

// Shape limits a random program. The zero value allows everything.
type Shape struct {
	Flat bool // no recursion, and no threads but those of init
}

// Random draws a small program, whose text is in its File, and a k from 0 to 2 to go with it.
func Random(random *rand.Rand, shape Shape) (p *program.Program, k int) {
	d := &drawing{Rand: random, Shape: shape, wild: min(random.IntN(8), 3), fragile: random.IntN(4) > 0}
	for i := range 1 + d.IntN(3) {
		v := d.variable(fmt.Sprint("g", i))
		d.scope = append(d.scope, v)
		d.line("shared %v := %d", v, v.least+d.IntN(4)/3)
	}
	d.procedures = make([][]variable, 2+d.IntN(3))
	for i := range d.procedures {
		if d.IntN(4) == 0 {
			d.procedures[i] = []variable{d.variable("a")}
		}
	}
	var starts []string
	for i := range 1 + (3+d.IntN(7))/4 {
		i = max(i-d.IntN(5)/4, 0) % len(d.procedures)
		starts = append(starts, fmt.Sprintf("spawn(%s)", d.thread(i, d.constant)))
	}
	d.line("init: %s;", strings.Join(starts, ", "))
	for i, parameters := range d.procedures {
		d.current = i
		length := pick(d, 0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4)
		d.block(fmt.Sprintf("p%d(%s)", i, strings.Join(describe(parameters), ", ")), parameters, length, d.statement)
	}
	return source.Must(program.Parse(&source.File{Name: "random.prog", Text: d.text.String()})), d.IntN(3)
}

type drawing struct {
	*rand.Rand
	Shape
	wild    int  // from 0 to 3: how freely it loops and recurses
	fragile bool // it has assertions, and stores that may be out of range

	procedures [][]variable // their parameters
	current    int
	scope      []variable
	locals     int
	depth      int
	text       strings.Builder
}

type variable struct {
	name        string
	least, most int
}

func (v variable) String() string {
	if v.least == 0 && v.most == 1 {
		return "bool " + v.name
	}
	return fmt.Sprintf("int[%d..%d] %s", v.least, v.most, v.name)
}

func describe(variables []variable) (texts []string) {
	for _, v := range variables {
		texts = append(texts, v.String())
	}
	return texts
}

func pick[T any](d *drawing, items ...T) T { return items[d.IntN(len(items))] }

func (d *drawing) variable(name string) variable {
	return pick(d, variable{name, 0, 1}, variable{name, 0, 1}, variable{name, 0, 1}, variable{name, 0, 2}, variable{name, -1, 1})
}

func (d *drawing) line(format string, args ...any) {
	fmt.Fprintf(&d.text, strings.Repeat("  ", d.depth)+format+"\n", args...)
}

func (d *drawing) block(head string, parameters []variable, length int, statement func()) {
	outer := d.scope
	d.line("%s {", head)
	d.scope, d.depth = slices.Concat(outer, parameters), d.depth+1
	for range length {
		statement()
	}
	d.scope, d.depth = outer, d.depth-1
	d.line("}")
}

func (d *drawing) constant(v variable) string { return fmt.Sprint(v.least + d.IntN(v.most-v.least+1)) }

// value draws an expression to store in a variable.
func (d *drawing) value(v variable) string {
	switch other := pick(d, d.scope...); d.IntN(8) {
	case 0:
		if d.fragile {
			return other.name + pick(d, " + 1", " - 1", " * 2", " * -1")
		}
	case 1:
		if d.fragile || v.least <= other.least && other.most <= v.most {
			return other.name
		}
	case 2:
		return "!" + other.name
	}
	return d.constant(v)
}

func (d *drawing) arguments(procedure int, draw func(variable) string) (arguments []string) {
	for _, v := range d.procedures[procedure] {
		arguments = append(arguments, draw(v))
	}
	return arguments
}

func (d *drawing) thread(procedure int, draw func(variable) string) string {
	return strings.Join(append([]string{fmt.Sprint("p", procedure)}, d.arguments(procedure, draw)...), ", ")
}

func (d *drawing) condition() string {
	switch v := pick(d, d.scope...); d.IntN(12) {
	case 0, 1:
		return d.condition() + pick(d, " && ", " || ") + d.condition()
	case 2:
		return v.name + pick(d, " < ", " <= ", " > ", " >= ", " == ", " != ") + pick(d, d.scope...).name
	case 3, 4:
		return pick(d, "!", "!", "") + v.name
	default:
		return v.name + pick(d, " = ", " = ", " != ") + d.constant(v)
	}
}

func (d *drawing) guard() string {
	if d.IntN(4) == 0 {
		return "*"
	}
	return "(" + d.condition() + ")"
}

func (d *drawing) branch(statement func()) {
	if d.block("if "+d.guard(), nil, 1+d.IntN(2), statement); d.IntN(4) == 0 {
		d.block("else", nil, 1+d.IntN(2), statement)
	}
}

func (d *drawing) statement() {
	switch roll := d.IntN(23); {
	case d.depth < 3 && roll >= 17:
		d.race()
	case d.depth > 2 || roll >= 13:
		d.brief()
	case roll < 3:
		d.branch(d.statement)
	case roll < 3+d.wild:
		d.block("while "+pick(d, d.guard(), d.guard(), d.guard(), "(true)", "(true)"), nil, d.IntN(3), d.statement)
	case roll < 8:
		first := d.IntN(2) == 0
		d.block("atomic", nil, 1+d.IntN(3), func() {
			if first {
				d.line("await(%s)", d.condition())
			} else {
				d.brief()
			}
			first = false
		})
	case roll < 9 && (d.wild < 3 || d.Flat):
		d.line("await(%s)", d.condition())
	case roll < 9:
		d.line("if (%s) { spawn(%s) }", d.condition(), d.thread(d.current, d.value))
	case roll < 11:
		d.start("p%d(%s)", "")
	default:
		d.spawn()
	}
}

// race draws statements in which it matters whether the thread is preempted.
func (d *drawing) race() {
	v := d.scope[0]
	value, consequence := d.constant(v), d.statement
	switch roll := d.IntN(6); {
	case roll < 2 && d.fragile:
		consequence = func() { d.line("assert(false)") }
	case roll < 4 && d.wild > 0 && !d.Flat:
		consequence = func() {
			d.line("spawn(%s)", d.thread(d.current, d.value))
		}
	case roll == 4 && d.wild > 0:
		consequence = func() { d.block("while ("+d.condition()+")", nil, d.IntN(2), d.brief) }
	}
	switch d.line("%s := %s", v.name, value); d.IntN(4) {
	case 0:
		d.line("await(%s != %s)", v.name, value)
		consequence()
	case 1:
		d.line("%s := %s", v.name, d.constant(v))
	default:
		d.block(fmt.Sprintf("if (%s != %s)", v.name, value), nil, 1, consequence)
	}
}

// brief draws a statement that an atomic block can hold.
func (d *drawing) brief() {
	v := pick(d, d.scope...)
	switch roll := d.IntN(20); {
	case roll < 4 && d.fragile:
		d.line("assert(%s)", d.condition())
	case roll == 4 && d.depth < 4:
		d.branch(d.brief)
	case roll == 5:
		d.locals++
		v = d.variable(fmt.Sprint("x", d.locals))
		d.line("local %v := %s", v, pick(d, "*", d.value(v)))
		d.scope = append(d.scope, v)
	case roll == 6:
		d.line("%s := *", v.name)
	case roll == 7:
		d.line("%s;", pick(d, "skip", "return"))
	case roll < 10:
		d.spawn()
	default:
		d.line("%s := %s", v.name, d.value(v))
	}
}

func (d *drawing) spawn() {
	if d.Flat {
		d.line("skip")
	} else {
		d.start("spawn(p%d%s)", ", ")
	}
}

// start draws a call or a spawn. A tame one goes to a later procedure, and a wild one tends to have a guard.
func (d *drawing) start(format, beforeArguments string) {
	target := d.IntN(len(d.procedures))
	if later := len(d.procedures) - d.current - 1; d.Flat || d.IntN(4) >= d.wild {
		if later == 0 {
			d.line("skip")
			return
		}
		target = d.current + 1 + d.IntN(later)
	}
	arguments := strings.Join(d.arguments(target, d.value), ", ")
	if arguments != "" {
		arguments = beforeArguments + arguments
	}
	if target <= d.current && d.IntN(4) > 0 {
		format = "if " + d.guard() + " { " + format + " }"
	}
	d.line(format, target, arguments)
}
