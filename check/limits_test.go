package check_test

import (
	"runtime"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check"
)

// No estimate limits these searches.
func TestWithinMemoryEndsTheSearchAndNotTheContext(t *testing.T) {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("needs a process without the race detector's memory")
	}
	debug.FreeOSMemory()
	var held runtime.MemStats
	runtime.ReadMemStats(&held)
	ctx, cancel := check.WithinMemory(t.Context(), int64(held.Sys-held.HeapReleased)+128<<20)
	defer cancel()
	for _, engine := range []string{"prefix", "explicit"} {
		options := check.Options{Engine: engine, NoReduce: true, Witnesses: 2, Threads: 1}
		results, err := check.All(ctx, generate.SharedFlags(60), []check.Property{named(t, "deadlock-freeness")}, options)
		if err != nil {
			t.Fatal(err)
		}
		expectUnknown(t, results[0], "memory limit")
	}
	results, err := check.All(ctx, generate.Buffer(3), []check.Property{named(t, "safeness")}, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	expectVerdict(t, results[0], check.Holds)
}
