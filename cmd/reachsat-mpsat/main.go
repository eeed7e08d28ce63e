// Command reachsat-mpsat is reachsat behind the command line of MPSAT, for Workcraft. See docs/workcraft.md.
package main

import (
	"os"

	"github.com/reachsat/reachsat/internal/mpsat"
	"github.com/reachsat/reachsat/internal/process"
)

func main() {
	ctx, stop := process.Interruptible()
	status := mpsat.Run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(int(status))
}
