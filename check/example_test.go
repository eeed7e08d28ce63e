package check_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
)

// Load a model, check its default properties, and read the trace.
func Example() {
	model, err := load.File("../examples/philosophers.ll_net", "")
	if err != nil {
		log.Fatal(err)
	}
	results, err := check.Model(context.Background(), model, nil, check.Options{Shortest: true, Threads: 1})
	if err != nil {
		log.Fatal(err)
	}
	traces, _ := results[0].Traces()
	fmt.Println(results[0].Property.Name, results[0].Verdict, traces[0].Steps)
	// Output: deadlock-freeness violated [left1 left2 left3 left4 left5]
}

// Ask an STG for a standard property and for one in the Reach language, within a time limit.
func ExampleRunModel() {
	model, err := load.File("../examples/vme.g", "")
	if err != nil {
		log.Fatal(err)
	}
	properties, err := check.Named("csc")
	if err != nil {
		log.Fatal(err)
	}
	both, err := check.Reach("read and write", &source.File{Text: `$S"dsr" & $S"dsw"`})
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	err = check.RunModel(ctx, model, append(properties, both), check.Options{Shortest: true, Threads: 1}, func(r check.Result) {
		fmt.Println(r.Property.Name, r.Verdict)
		traces, _ := r.Traces()
		for _, trace := range traces {
			fmt.Println(trace.Steps)
		}
	})
	if err != nil {
		fmt.Println(err)
	}
	// Output:
	// csc violated
	// [dsr+ lds+ ldtack+ d+ dtack+ dsr- d- dtack- dsr+]
	// [dsr+ lds+ ldtack+]
	// read and write holds
}

// The witness against termination of a program has a loop.
func ExampleModel_program() {
	model, err := load.Read(strings.NewReader(`shared bool done := false
		init: spawn(poll);
		poll() { if (!done) { spawn(poll) } }`), "poll.prog", "")
	if err != nil {
		log.Fatal(err)
	}
	properties, _ := check.Named("termination")
	results, err := check.Model(context.Background(), model, properties, check.Options{K: new(1), Threads: 1})
	if err != nil {
		log.Fatal(err)
	}
	traces, _ := results[0].Traces()
	fmt.Printf("%v, for ever: %q\n", results[0].Verdict, traces[0].Loop)
	// Output: violated, for ever: ["poll#1 3: if (!done)" "poll#1 3: spawn(poll)"]
}

// Build a net and a predicate in Go.
func ExampleNever() {
	b := petri.NewBuilder("producer")
	buffer, produce := b.Place("buffer", 0), b.Transition("produce")
	b.Arc(petri.Out, produce, buffer, 2)
	net, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	terms := predicate.NewBuilder(net)
	overflow, err := check.Never("overflow", terms, terms.Marked(predicate.In(0), buffer, 5))
	if err != nil {
		log.Fatal(err)
	}
	results, err := check.All(context.Background(), net, []check.Property{overflow}, check.Options{Shortest: true})
	if err != nil {
		log.Fatal(err)
	}
	traces, _ := results[0].Traces()
	fmt.Println(results[0].Verdict, traces[0].Steps)
	// Output: violated [produce produce produce]
}
