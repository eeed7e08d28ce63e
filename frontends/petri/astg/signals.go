package astg

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

// statedLevel is an entry of .initial state, which may precede the declaration of its signal.
type statedLevel struct {
	at    source.Offset
	name  string
	level petri.Level
}

func (r *reader) signalName() (string, error) {
	name, err := r.name()
	if err != nil {
		return "", err
	}
	return name, r.separator()
}

func (r *reader) declare(kind petri.SignalKind) error {
	for r.more() {
		at := r.Pos
		name, err := r.signalName()
		if err != nil {
			return err
		}
		if s, declared := r.draft.SignalNamed(name); !declared {
			r.builder.Signal(name, kind, petri.Unknown)
		} else if earlier := r.draft.Signals[s].Kind; earlier != kind {
			return r.At(at, "%q is declared both as %v and as %v", source.Clip(name), earlier, kind)
		}
	}
	return nil
}

func (r *reader) initialState() error {
	r.more()
	if at := r.Pos; r.While(isNameByte) != "state" {
		return r.At(at, `expected "state" after .initial`)
	}
	for r.more() {
		stated := statedLevel{at: r.Pos, level: petri.High}
		if r.Accept('!') {
			stated.level = petri.Low
			r.more()
		}
		var err error
		if stated.name, err = r.signalName(); err != nil {
			return err
		}
		r.levels = append(memory.Reserve(nil, r.levels, 1), stated)
	}
	return nil
}

func (r *reader) declareLevels() error {
	for _, stated := range r.levels {
		s, declared := r.draft.SignalNamed(stated.name)
		name := source.Clip(stated.name)
		switch {
		case !declared:
			r.warnings.Add(stated.at, "the initial value of the undeclared signal %q is ignored%s", name, r.signalHint(stated.name))
		case r.draft.Signals[s].Kind == petri.Dummy:
			r.warnings.Add(stated.at, "the initial value of the dummy %q is ignored", name)
		case r.draft.Signals[s].Declared == stated.level.Inverted():
			return r.At(stated.at, "signal %q is given both initial values", name)
		default:
			r.builder.Declare(s, stated.level)
		}
	}
	return nil
}

func (r *reader) signalHint(name string) source.Hint {
	return source.Hint{Name: name, Known: source.Names(r.draft.Signals, func(s petri.SignalInfo) string { return s.Name })}
}
