package suite

import (
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/registry"
)

func (p *planner) solvers() (names []string) {
	known := slices.Collect(source.Names(registry.All(), func(b solvers.Backend) string { return b.Name }))
	var missing []string
	for _, entry := range or(p.Solvers, results.Default) {
		candidates := []string{entry}
		if entry == all {
			candidates = known
		}
		for _, candidate := range candidates {
			installed := true
			for _, name := range solversOf(candidate) {
				if _, err := registry.Find(p.anchored(name)); err != nil && !slices.Contains(known, name) {
					p.refuse(entry, "%v", err)
				} else if err != nil {
					installed, missing = false, append(missing, name)
				}
			}
			if installed {
				names = append(names, candidate)
			}
		}
	}
	if missing != nil {
		p.note("left out, since not installed: %s", strings.Join(missing, ", "))
	}
	return names
}

func solversOf(entry string) []string {
	if entry == results.Default {
		return nil
	}
	return registry.Split(entry)
}

// anchored makes the path of a solver's program absolute, since the runs may start elsewhere.
// It is from the suite's folder if the suite names the solver, and else from the current one.
func (p *planner) anchored(solver string) string {
	form, command, _ := strings.Cut(solver, ":")
	program, _, _ := strings.Cut(command, " ")
	if !strings.Contains(program, "/") || filepath.IsAbs(program) || strings.ContainsAny(program, `"'`) {
		return solver
	}
	path := within(p.dir, program)
	if !strings.Contains(p.file.Text, form+":"+program) {
		path = source.Must(filepath.Abs(program))
	}
	return form + ":" + shellescape.Quote(filepath.ToSlash(path)) + command[len(program):]
}
