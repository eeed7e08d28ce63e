// Package reach reads Victor Khomenko's Reach language and signal assertions, and expands them
// against a net into a state predicate. The language is described in docs/reach.md.
// It explores no net itself, and opens no file.
//
// Faults of a text are reported as [*source.Diagnostic].
package reach

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/stats"
)

// ErrTooLarge says that an expansion needs more than [Model.Memory].
var ErrTooLarge = errors.New("the expanded property does not fit in the memory limit")

// Spec is a well-typed text. It never changes, and may be expanded many times, also concurrently.
type Spec struct {
	file    *source.File
	dialect dialect
	root    *node
	reading Reading // the text's own choice
	states  int

	variables, memos, tables int // how many of each an expansion keeps
}

// Model is what a text is expanded against.
type Model struct {
	Net     *petri.Net
	Dummies Reading // unless Default, overrides the text's own choice
	Memory  int64   // in bytes; 0 is no limit

	// Prefix is called when the expansion first meets an event or a condition, and InitialCode when
	// it first meets `is_init` of a signal with no declared level. Their errors are passed on unchanged.
	Prefix      func() (*unfold.Prefix, error)
	InitialCode func() (petri.Code, error)

	// Live says which transitions can fire. Only the result of [Spec.WithoutEvents] may call it.
	Live func() ([]bool, error)
}

// Expansion is a text expanded against one net.
type Expansion struct {
	Predicate *predicate.Predicate
	Notes     []*source.Diagnostic // warnings about the text

	spec  *Spec
	model Model
	known derived
}

// Parse reads a Reach text and checks its types.
func Parse(file *source.File) (*Spec, error) {
	return compile(file, reachDialect, (*checker).specification)
}

// ParseAssertion reads a signal assertion. That states an invariant, so the predicate is its negation.
func ParseAssertion(file *source.File) (*Spec, error) {
	return compile(file, assertionDialect, (*checker).specification)
}

// Evaluate returns the value of a constant expression of any type, spelled as `string` does, and
// the warnings about it.
func Evaluate(ctx context.Context, file *source.File, model Model) (string, []*source.Diagnostic, error) {
	spec, err := compile(file, reachDialect, (*checker).constant)
	if err != nil {
		return "", nil, err
	}
	var text string
	x := newExpander(ctx, spec, model)
	err = x.run(func() { text = x.format(x.eval(spec.root), spec.root.typ) })
	return text, x.notes.List(), err
}

func compile(file *source.File, d dialect, checkRoot func(*checker, *node)) (*Spec, error) {
	spec := &Spec{file: file, dialect: d, states: 1}
	err := source.Attempt(func() {
		parse(spec)
		checkRoot(&checker{file: file}, spec.root)
		planReuse(spec)
	})
	if err != nil {
		return nil, err
	}
	return spec, nil
}

// Expand evaluates away everything but the state atoms.
func (s *Spec) Expand(ctx context.Context, model Model) (*Expansion, error) {
	defer stats.Enter(ctx, stats.Encode).Leave()
	var result *predicate.Predicate
	x := newExpander(ctx, s, model)
	if err := x.run(func() { result = x.builder.Predicate(x.term(s.root), s.states) }); err != nil {
		return nil, err
	}
	result.Settled = x.reading == Settled && x.hasDummies
	return &Expansion{Predicate: result, Notes: x.notes.List(), spec: s, model: model, known: x.derived}, nil
}
