package check_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// A front end lowers a language of its own to a net and a predicate, and lifts the trace back.
// In this one, each line is a job that takes (+) and gives back (-) some locks.
func Example_ownFrontEnd() {
	jobs, err := lowerJobs(`
		backup +disk +tape -tape -disk
		restore +tape +disk -disk -tape`)
	if err != nil {
		log.Fatal(err)
	}
	results, err := check.All(context.Background(), jobs.net, []check.Property{jobs.stuck}, check.Options{Shortest: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Property.Name, results[0].Verdict)
	for _, t := range results[0].Witnesses[0].Runs[0].Steps.Flat() {
		fmt.Println(jobs.meaning[t])
	}
	// Unordered output:
	// stuck violated
	// backup takes disk
	// restore takes tape
}

type loweredJobs struct {
	net     *petri.Net
	stuck   check.Property
	meaning map[petri.Transition]string // for lifting a trace
}

// lowerJobs makes a place of each lock and of each position in a job, and a transition of each action.
func lowerJobs(text string) (jobs loweredJobs, err error) {
	b, locks := petri.NewBuilder("jobs"), map[string]petri.Place{}
	jobs.meaning = map[petri.Transition]string{}
	var ends []petri.Place
	for line := range strings.Lines(strings.TrimSpace(text)) {
		job, actions, _ := strings.Cut(strings.TrimSpace(line), " ")
		at := b.Place(job+" at 0", 1)
		for i, action := range strings.Fields(actions) {
			lock, kind, verb := action[1:], petri.In, "takes"
			if action[0] == '-' {
				kind, verb = petri.Out, "gives back"
			}
			if _, known := locks[lock]; !known {
				locks[lock] = b.Place(lock, 1)
			}
			t, next := b.Transition(fmt.Sprint(job, " step ", i+1)), b.Place(fmt.Sprint(job, " at ", i+1), 0)
			b.Arc(petri.In, t, at, 1)
			b.Arc(petri.Out, t, next, 1)
			b.Arc(kind, t, locks[lock], 1)
			jobs.meaning[t], at = job+" "+verb+" "+lock, next
		}
		ends = append(ends, at)
	}
	if jobs.net, err = b.Build(); err != nil {
		return jobs, err
	}
	terms, now := predicate.NewBuilder(jobs.net), predicate.In(0)
	var finished []logic.Term
	for _, end := range ends {
		finished = append(finished, terms.Marked(now, end, 1))
	}
	jobs.stuck, err = check.Never("stuck", terms, terms.Graph.And(terms.Deadlock(now), terms.Graph.And(finished...).Not()))
	return jobs, err
}
