package pushdown

// Solo is what a thread can do on its own, at any depth of recursion, from the heads that were asked about.
// It is a graph of heads whose paths are the runs that never return from the frame they start in: an edge is a step
// that does not return, or a whole call (Sharir and Pnueli, 1981).
type Solo struct {
	system *System
	allows func(Head, *Step) bool

	index    map[Head]int32
	vertices []vertex
	expanded int
	returns  map[exit]link // the first link of a run to each exit
	news     []exit
}

type vertex struct {
	head    Head
	links   []link  // out of it
	level   []link  // into it, with no more frames on the stack
	calls   []link  // into it, with one more
	exits   []State // in which its frame can return
	escapes bool    // before that, the thread can fail or block
}

// link is a step, and if callee is set, the rest of a call that it makes.
type link struct {
	from, to int32 // to is returned if the step returns
	step     *Step
	callee   *exit
}

const returned = -1

type exit struct {
	vertex int32
	state  State
}

// Solo starts an analysis of the steps that pass a test, or of all if that is nil.
func (s *System) Solo(allows func(Head, *Step) bool) *Solo {
	return &Solo{system: s, allows: allows, index: map[Head]int32{}, returns: map[exit]link{}}
}

// Exits returns the states in which the frame of a head can return, and whether the thread can fail or block before.
func (s *Solo) Exits(h Head) (exits []State, escapes bool) {
	v := s.explore(h)
	return s.vertices[v].exits, s.vertices[v].escapes
}

// Heads lists the heads that can follow from those that were asked about.
func (s *Solo) Heads() []Head {
	heads := make([]Head, len(s.vertices))
	for i := range heads {
		heads[i] = s.vertices[i].head
	}
	return heads
}

func (s *Solo) explore(h Head) int32 {
	root := s.vertex(h)
	for len(s.news) > 0 || s.expanded < len(s.vertices) {
		if len(s.news) == 0 {
			s.expanded++
			s.expand(int32(s.expanded - 1))
			continue
		}
		e := s.news[0]
		s.news = s.news[1:]
		v := &s.vertices[e.vertex]
		v.exits = append(v.exits, e.state)
		for _, l := range v.level {
			s.exit(l, e.state)
		}
		for _, call := range v.calls {
			s.resume(call, e)
		}
	}
	return root
}

func (s *Solo) vertex(h Head) int32 {
	v, known := s.index[h]
	if s.system.budget.Use(50, 0); !known {
		s.system.budget.Use(200, 200)
		v, s.vertices = int32(len(s.vertices)), append(s.vertices, vertex{head: h})
		s.index[h] = v
	}
	return v
}

func (s *Solo) expand(v int32) {
	h := s.vertices[v].head
	steps := s.system.Steps(h)
	if len(steps) == 0 {
		s.escape(v)
	}
	for i := range steps {
		switch step := &steps[i]; {
		case step.Fails:
			s.escape(v)
		case s.allows != nil && !s.allows(h, step):
		case step.Top == NoFrame:
			s.exit(link{v, returned, step, nil}, step.State)
		default:
			s.join(link{v, s.vertex(Head{step.State, step.Top}), step, nil})
		}
	}
}

// resume adds the link for a call that has an exit.
func (s *Solo) resume(call link, e exit) {
	s.join(link{call.from, s.vertex(Head{e.state, call.step.Below}), call.step, &e})
}

func (l link) pushes() bool { return l.callee == nil && l.step.Below != NoFrame }

func (s *Solo) join(l link) {
	s.system.budget.Use(150, 64)
	s.vertices[l.from].links = append(s.vertices[l.from].links, l)
	to := &s.vertices[l.to]
	if to.escapes {
		s.escape(l.from)
	}
	if l.pushes() {
		to.calls = append(to.calls, l)
		for _, state := range to.exits {
			s.resume(l, exit{l.to, state})
		}
		return
	}
	to.level = append(to.level, l)
	for _, state := range to.exits {
		s.exit(l, state)
	}
}

func (s *Solo) exit(first link, state State) {
	e := exit{first.from, state}
	s.system.budget.Use(40, 0)
	if _, known := s.returns[e]; !known {
		s.system.budget.Use(150, 64)
		s.returns[e], s.news = first, append(s.news, e)
	}
}

func (s *Solo) escape(from int32) {
	for open := []int32{from}; len(open) > 0; open = open[1:] {
		if v := &s.vertices[open[0]]; !v.escapes {
			v.escapes = true
			for _, into := range [][]link{v.level, v.calls} {
				for _, l := range into {
					open = append(open, l.from)
				}
			}
		}
	}
}
