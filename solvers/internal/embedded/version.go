// Package embedded tells the version of a solver that is linked into the program.
// It reads only the program's own build information.
package embedded

import (
	"context"
	"runtime/debug"
)

// Probe returns the Probe of a back end whose solver is in a Go module.
func Probe(module string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) {
		if info, found := debug.ReadBuildInfo(); found {
			for _, linked := range append(info.Deps, &info.Main) {
				if linked.Path == module && linked.Version != "" {
					return linked.Version, nil
				}
			}
		}
		return "(devel)", nil
	}
}
