package program

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/source"
)

// use is a call or a spawn. It may come before the procedure, so it is resolved at the end.
type use struct {
	*Statement
	name string
	at   source.Offset
}

func (p *parser) declare(v *Variable, at source.Offset) {
	if slices.ContainsFunc(p.scope[p.blockStart:], func(other *Variable) bool { return other.Name == v.Name }) {
		p.AbortAt(at, "%q is already declared in this block", source.Clip(v.Name))
	}
	if v.Index = len(p.current.Locals); v.Index == maxLocals {
		p.AbortAt(at, "a procedure may have at most %d parameters and locals", maxLocals)
	}
	p.current.Locals, p.scope = append(p.current.Locals, v), append(slices.Clip(p.scope), v)
}

func (p *parser) variable(name string, at source.Offset) *Variable {
	for _, v := range slices.Backward(p.scope) {
		if v.Name == name {
			return v
		}
	}
	v := p.shared[name]
	if v == nil {
		known := source.Names(slices.Concat(p.scope, p.program.Shared), func(v *Variable) string { return v.Name })
		p.AbortAt(at, "there is no variable %q here%s", source.Clip(name), source.Hint{Name: name, Known: known})
	}
	return v
}

func (p *parser) resolve(u use) {
	if u.Procedure = p.procedures[u.name]; u.Procedure == nil {
		known := slices.AppendSeq([]string{"assert", "await", "spawn"}, source.Keys(p.procedures))
		p.AbortAt(u.at, "there is no procedure %q%s", source.Clip(u.name), source.Hint{Name: u.name, Known: slices.Values(known)})
	}
	if want := len(u.Procedure.Parameters); want != len(u.Arguments) {
		p.AbortAt(u.at, "wrong number of arguments: %q takes %d, not %d", source.Clip(u.name), want, len(u.Arguments))
	}
}

// start adds a thread of init.
func (p *parser) start(initial store, u use) {
	start, err := initial.start(u.Statement)
	if err != nil {
		p.AbortAt(u.at, "%v", err)
	}
	p.program.Init = append(p.program.Init, start)
}
