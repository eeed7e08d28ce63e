package vassb

import (
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

// Read parses a .vassb file. Its errors are of type [*source.Diagnostic].
// No word is reserved, and line breaks count as blanks.
func Read(file *source.File) (*System, error) {
	r := &reader{Tokens: source.Tokens{File: file, Find: findToken}}
	r.counters, r.balloonCounters = newTable("counter", &r.system.Counters), newTable("balloon counter", &r.system.BalloonCounters)
	r.states, r.balloonStates = newTable("control state", &r.system.States), newTable("balloon state", &r.system.BalloonStates)
	r.edges = newTable("edge", new([]string))
	if edges := file.Count(":", "a:b->c add()"); edges > 0 {
		r.system.Edges, *r.edges.names = memory.Reserve(nil, r.system.Edges, edges), make([]string, 0, edges)
		r.edges.numbers.Reserve(nil, edges)
	}
	if err := source.Attempt(r.file); err != nil {
		return nil, err
	}
	return &r.system, nil
}

type reader struct {
	source.Tokens
	system                                                  System
	counters, balloonCounters, states, balloonStates, edges *table

	started bool
	depth   int
	vectors int // how many have begun
}

func findToken(f *source.File, start int) (_, end int) {
	start = f.SkipSlashComments(start)
	rest := f.Text[start:]
	if word := source.Word(rest); word != "" || rest == "" {
		return start, start + len(word)
	}
	switch rest[:min(2, len(rest))] {
	case "->", "&&", "||", "==", "!=", "<=", ">=":
		return start, start + 2
	}
	return start, start + 1
}

// atEdge reports whether a colon follows the next token.
func (r *reader) atEdge() bool {
	start, end := findToken(r.File, int(r.Start)+len(r.Token))
	return r.Text[start:end] == ":"
}

func (r *reader) file() {
	for r.Advance(); r.Token != ""; {
		switch at := r.Start; {
		case r.atEdge():
			r.edge()
		case r.Accept("counters"):
			r.declareAll(r.counters)
		case r.Accept("balloon"):
			r.Expect("counters")
			r.declareAll(r.balloonCounters)
		case r.Accept("init"):
			r.init(at)
		case r.Accept("target"):
			r.target()
		default:
			r.Unexpected("'counters', 'balloon counters', 'init', 'target' or an edge, as in 'name: from -> to add (a=1)'")
		}
	}
	if !r.started {
		source.Abort(r.Whole("it has no 'init' line"))
	}
}

func (r *reader) init(at source.Offset) {
	if r.started {
		r.AbortAt(at, "there is a second 'init' line")
	}
	if r.started, r.system.Start = true, State(r.use(r.states)); r.Token == "(" {
		r.system.Initial = r.vector(r.counters, false)
	}
}

func (r *reader) target() {
	t := Target{State: State(r.use(r.states))}
	if !r.atEdge() && r.Accept("where") {
		t.Where = r.condition(r.disjunction())
	}
	r.system.Targets = append(r.system.Targets, t)
}

func (r *reader) edge() {
	e := Edge{Name: r.Token}
	r.declare(r.edges)
	r.Expect(":")
	e.From = State(r.use(r.states))
	r.Expect("->")
	switch e.To = State(r.use(r.states)); {
	case r.Accept("add"):
		e.Change = r.vector(r.counters, true)
	case r.Accept("inflate"):
		e.Action, e.After = Inflate, BalloonState(r.use(r.balloonStates))
		for more := true; more; more = r.Accept("|") {
			e.Contents = append(e.Contents, r.linearSet())
		}
	case r.Accept("deflate"):
		e.Action, e.Before = Deflate, BalloonState(r.use(r.balloonStates))
		r.Expect("->")
		e.After, e.Source = BalloonState(r.use(r.balloonStates)), r.lookUp(r.balloonCounters)
		r.Expect("into")
		e.Into = r.lookUp(r.counters)
	case r.Accept("burst"):
		e.Action, e.Before = Burst, BalloonState(r.use(r.balloonStates))
	default:
		r.Unexpected("'add', 'inflate', 'deflate' or 'burst'")
	}
	r.system.Edges = append(r.system.Edges, e)
}

func (r *reader) linearSet() (l semilinear.Linear) {
	for first := true; first || r.Accept("+"); first = false {
		if v := r.vector(r.balloonCounters, false); r.Accept("*") {
			l.Periods = append(l.Periods, v)
		} else if first {
			l.Base = v
		} else {
			r.Unexpected("'*' after a period")
		}
	}
	return l
}

func (r *reader) vector(axes *table, signed bool) semilinear.Vector {
	entries := make([]semilinear.Entry, 0, 8)
	r.vectors++
	axes.lastVector = memory.Extend(nil, axes.lastVector, len(*axes.names))
	for r.Expect("("); r.Token != ")" && (len(entries) == 0 || r.Accept(",")); {
		at := r.Start
		e := semilinear.Entry{Axis: r.lookUp(axes), Count: 1}
		if axes.lastVector[e.Axis] == r.vectors {
			r.AbortAt(at, "this vector names %q twice", source.Clip((*axes.names)[e.Axis]))
		}
		if r.Expect("="); r.Token == "-" && !signed {
			r.AbortAt(r.Start, "only 'add' takes negative numbers")
		} else if r.Accept("-") {
			e.Count = -1
		} else {
			r.Accept("+")
		}
		e.Count *= r.Number("a count", 0, semilinear.MaxCount)
		entries, axes.lastVector[e.Axis] = append(entries, e), r.vectors
	}
	if !r.Accept(")") {
		r.Unexpected("',' or ')'")
	}
	return source.Must(semilinear.Gather(entries...))
}
