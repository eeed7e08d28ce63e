// Package version tells which build of reachsat is running. It reads only the program's own build information.
package version

import "runtime/debug"

// release is set by the linker: -ldflags "-X github.com/reachsat/reachsat/internal/version.release=v1.2.3".
var release string

// String returns the version of a release, or else the one that the go command derived from the module or its
// repository, or else "(devel)".
func String() string {
	if release != "" {
		return release
	} else if info, found := debug.ReadBuildInfo(); found && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
