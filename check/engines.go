package check

import (
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/equation"
	"github.com/reachsat/reachsat/check/explicit"
	"github.com/reachsat/reachsat/check/prefixsat"
	"github.com/reachsat/reachsat/encode/logic"
	meter "github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/solvers"
)

// The names of engines that other code depends on.
const (
	autoEngine     = "auto"
	prefixEngine   = "prefix"
	equationEngine = "state-equation"
)

// EngineInfo describes an engine.
type EngineInfo struct {
	Name    string
	Summary string

	usesSolver  bool
	memoryShare int64
	open        func(s *session, memory int64) engine.Engine
}

// Engines lists the engines, in the order in which "auto" starts them.
func Engines() []EngineInfo {
	return []EngineInfo{
		{
			Name: prefixEngine, Summary: "unfolds a safe net and asks a SAT solver", usesSolver: true, memoryShare: 4,
			open: func(s *session, memory int64) engine.Engine {
				s.unfolding.Memory = (memory + 1) / 2
				return prefixsat.New(s.net, s.prefix.await, s.solving.optionsFor(prefixEngine, (memory+1)/2), s.solving.backendsFor(false))
			},
		},
		{
			Name: "explicit", Summary: "visits every state of any net, breadth first", memoryShare: 3,
			open: func(s *session, memory int64) engine.Engine {
				return explicit.New(s.net, engine.Resources{Memory: meter.NewMeter(memory)})
			},
		},
		{
			Name: equationEngine, Summary: "asks an arithmetic solver how often each transition could fire", usesSolver: true, memoryShare: 1,
			open: func(s *session, memory int64) engine.Engine {
				levels := explicit.New(s.net, engine.Resources{Memory: meter.NewMeter((memory + 1) / 2)}).InitialCode
				return equation.New(s.net, levels, engine.Resources{Memory: meter.NewMeter(memory), Lemmas: &engine.Lemmas{}, Solver: func(f *logic.Formula) *solvers.Session {
					return solvers.Open(f, s.solving.optionsFor(equationEngine, (memory+1)/2), s.solving.backendsFor(true)...)
				}})
			},
		},
	}
}

func chooseEngines(options Options, solving *solving) ([]EngineInfo, error) {
	auto := options.Engine == "" || options.Engine == autoEngine
	var chosen []EngineInfo
	names := []string{autoEngine}
	for _, e := range Engines() {
		names = append(names, e.Name)
		if e.Name == options.Engine && !solving.suits(e) {
			return nil, fmt.Errorf("the %s engine has no use for the solver or the encoding that is named", e.Name)
		}
		if e.Name == options.Engine || auto && solving.suits(e) && (options.Prefix == nil || e.Name == prefixEngine) {
			chosen = append(chosen, e)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("there is no engine %q; the engines are: %s", options.Engine, strings.Join(names, ", "))
	}
	return chosen, nil
}
