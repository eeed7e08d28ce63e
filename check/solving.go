package check

import (
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/reachsat/reachsat/check/internal/exportfile"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/registry"
)

// solving is what the options say about solvers and encodings.
type solving struct {
	backends []solvers.Backend // none if each engine is to take its default
	choices  encodings.Choices
	keys     []encodings.Key // that were set
	bound    int64

	dump    func(name string, write func(io.Writer) error) error
	queries atomic.Int64
}

func newSolving(options Options) (*solving, error) {
	s := &solving{bound: options.Bound, dump: options.DumpQueries}
	if err := options.checkValues(); err != nil {
		return nil, err
	}
	for _, name := range options.Solvers {
		backend, err := registry.Find(name, options.Backends...)
		if err != nil {
			return nil, err
		}
		s.backends = append(s.backends, backend)
	}
	for _, setting := range options.Encodings {
		key, err := s.choices.Set(setting, options.OwnEncodings...)
		if err != nil {
			return nil, err
		}
		s.keys = append(s.keys, key)
	}
	return s, nil
}

// suits reports whether an engine uses all that was named.
func (s *solving) suits(e EngineInfo, least solverUse) bool {
	return (e.solver >= least || len(s.backends)+len(s.keys) == 0) &&
		!slices.ContainsFunc(s.keys, func(k encodings.Key) bool { return k.Engine != "" && k.Engine != e.Name })
}

func (s *solving) backendsFor(numbers bool) []solvers.Backend {
	if len(s.backends) > 0 {
		return s.backends
	}
	return []solvers.Backend{registry.Default(numbers)}
}

func (s *solving) optionsFor(engine string, memory int64) solvers.Options {
	options := solvers.Options{Choices: s.choices, Bound: s.bound, Memory: memory}
	if s.dump != nil {
		options.Observe = func(q solvers.Query) error {
			format := exportfile.FormatFor(q.Backend.Capabilities)
			comments := []string{fmt.Sprintf("a query of the %s engine to the solver %s", engine, q.Backend.Name)}
			for _, m := range q.Objective {
				comments = append(comments, fmt.Sprintf("the sum to minimise has %d*n%d", m.Coefficient, m.Var))
			}
			return s.dump(fmt.Sprintf("%06d-%s.%s", s.queries.Add(1), engine, format.Name), func(w io.Writer) error {
				return format.Write(w, slices.Values(comments), q.Problem)
			})
		}
	}
	return options
}
