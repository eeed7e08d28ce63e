package check

import (
	"fmt"
	"strings"
	"time"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/explicit"
	"github.com/reachsat/reachsat/check/prefixsat"
)

// EngineInfo describes an engine.
type EngineInfo struct {
	Name    string
	Summary string

	usesPrefix bool // and a solver
	// delay lets the engines before it answer small questions alone, and so always in the same way.
	delay time.Duration
	open  func(s *session, memory int64) engine.Engine
}

// Engines lists the engines, in the order in which "auto" prefers them.
func Engines() []EngineInfo {
	return []EngineInfo{
		{
			Name: "prefix", Summary: "unfolds a safe net and asks a SAT solver", usesPrefix: true,
			open: func(s *session, memory int64) engine.Engine {
				return prefixsat.New(s.net, s.prefix.await, s.backend, memory/2)
			},
		},
		{
			Name: "explicit", Summary: "visits every state of any net, breadth first", delay: 25 * time.Millisecond,
			open: func(s *session, memory int64) engine.Engine { return explicit.New(s.net, memory) },
		},
	}
}

func chooseEngines(options Options) ([]EngineInfo, error) {
	auto := options.Engine == "" || options.Engine == "auto"
	needsPrefix := options.Solver != "" || options.Prefix != nil
	var chosen []EngineInfo
	names := []string{"auto"}
	for _, e := range Engines() {
		names = append(names, e.Name)
		if e.Name == options.Engine || auto && (e.usesPrefix || !needsPrefix) {
			chosen = append(chosen, e)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("there is no engine %q; the engines are: %s", options.Engine, strings.Join(names, ", "))
	}
	return chosen, nil
}
