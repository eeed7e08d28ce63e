package generate

import (
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Philosophers has n of them, at least 2, who each take the left fork and then the right one.
// It has one deadlock, after n steps.
func Philosophers(n int) *petri.Net { return philosophers("philosophers", n, false) }

// orderedPhilosophers never deadlocks, since the last one takes the right fork first.
func orderedPhilosophers(n int) *petri.Net { return philosophers("philosophers-ordered", n, true) }

func philosophers(name string, n int, ordered bool) *petri.Net {
	b := petri.NewBuilder(fmt.Sprint(name, "-", n))
	forks, thinks, waits, eats := places(b, "fork", n, 1), places(b, "thinks", n, 1), places(b, "waits", n, 0), places(b, "eats", n, 0)
	for i := range n {
		sides, own := []string{"left", "right"}, set{forks[i], forks[(i+1)%n]}
		if ordered && i == n-1 {
			slices.Reverse(sides)
			slices.Reverse(own)
		}
		connect(b, b.Transition(fmt.Sprint(sides[0], i)), set{own[0], thinks[i]}, set{waits[i]})
		connect(b, b.Transition(fmt.Sprint(sides[1], i)), set{waits[i], own[1]}, set{eats[i]})
		connect(b, b.Transition(fmt.Sprint("release", i)), set{eats[i]}, append(own, thinks[i]))
	}
	return build(b)
}

// Buffer passes items through n cells. It never deadlocks, and has 2^n markings and about n²/2 events.
func Buffer(n int) *petri.Net {
	b := petri.NewBuilder(fmt.Sprint("buffer-", n))
	empty, full := places(b, "empty", n, 1), places(b, "full", n, 0)
	connect(b, b.Transition("put"), set{empty[0]}, set{full[0]})
	for i := 1; i < n; i++ {
		connect(b, b.Transition(fmt.Sprint("move", i)), set{full[i-1], empty[i]}, set{empty[i-1], full[i]})
	}
	connect(b, b.Transition("get"), set{full[n-1]}, set{empty[n-1]})
	return build(b)
}

// SharedFlags has n flags that are raised and lowered under one lock. It never deadlocks, and its
// prefix, with n·2^n events for 2^n markings, is as large as a prefix gets.
func SharedFlags(n int) *petri.Net {
	b := petri.NewBuilder(fmt.Sprint("shared-flags-", n))
	lock, down, up := b.Place("lock", 1), places(b, "down", n, 1), places(b, "up", n, 0)
	for i := range n {
		connect(b, b.Transition(fmt.Sprint("raise", i)), set{lock, down[i]}, set{lock, up[i]})
		connect(b, b.Transition(fmt.Sprint("lower", i)), set{lock, up[i]}, set{lock, down[i]})
	}
	return build(b)
}

func tokenRing(n int) *petri.Net       { return ring("token-ring", n, false) }
func faultyTokenRing(n int) *petri.Net { return ring("token-ring-faulty", n, true) }

// ring passes a token round n stations, which need it to enter. The place "inside" counts those that have,
// so safeness is mutual exclusion. If it is faulty, the last station can hand the token on as it enters.
func ring(name string, n int, faulty bool) *petri.Net {
	b := petri.NewBuilder(fmt.Sprint(name, "-", n))
	u, token := newUsers(b, n), places(b, "token", n, 0)
	b.Mark(token[0], 1)
	for i := range n {
		next := token[(i+1)%n]
		connect(b, b.Transition(fmt.Sprint("enter", i)), set{u.wants[i], token[i]}, set{u.critical[i], u.inside})
		connect(b, b.Transition(fmt.Sprint("leave", i)), set{u.critical[i], u.inside}, set{u.thinks[i], next})
		connect(b, b.Transition(fmt.Sprint("pass", i)), set{u.thinks[i], token[i]}, set{u.thinks[i], next})
	}
	if faulty {
		connect(b, b.Transition("hurry"), set{u.wants[n-1], token[n-1]}, set{u.critical[n-1], u.inside, token[0]})
	}
	return build(b)
}

// dme is Martin's distributed mutual exclusion: the token rests, and a cell that needs it asks its right neighbour.
func dme(n int) *petri.Net {
	b := petri.NewBuilder(fmt.Sprint("dme-", n))
	u, has, lacks := newUsers(b, n), places(b, "has", n, 0), places(b, "lacks", n, 1)
	fetches, forwards := places(b, "fetches", n, 0), places(b, "forwards", n, 0)
	request, grant := places(b, "request", n, 0), places(b, "grant", n, 0) // between a cell and its left neighbour
	b.Mark(has[0], 1)
	b.Mark(lacks[0], 0)
	for i := range n {
		right := (i + 1) % n
		step := func(name string, in, out set) { connect(b, b.Transition(fmt.Sprint(name, i)), in, out) }
		step("enter", set{u.wants[i], has[i]}, set{u.critical[i], u.inside})
		step("leave", set{u.critical[i], u.inside}, set{u.thinks[i], has[i]})
		step("fetch", set{u.wants[i], lacks[i]}, set{fetches[i], request[right]})
		step("receive", set{fetches[i], grant[right]}, set{u.critical[i], u.inside})
		step("give", set{request[i], has[i]}, set{grant[i], lacks[i]})
		step("forward", set{request[i], lacks[i]}, set{forwards[i], request[right]})
		step("relay", set{forwards[i], grant[right]}, set{grant[i], lacks[i]})
	}
	return build(b)
}

// users are the clients of a protocol for mutual exclusion.
type users struct {
	thinks, wants, critical set
	inside                  petri.Place
}

func newUsers(b *petri.Builder, n int) users {
	u := users{places(b, "thinks", n, 1), places(b, "wants", n, 0), places(b, "critical", n, 0), b.Place("inside", 0)}
	for i := range n {
		connect(b, b.Transition(fmt.Sprint("ask", i)), set{u.thinks[i]}, set{u.wants[i]})
	}
	return u
}

type set []petri.Place

func places(b *petri.Builder, stem string, n int, tokens petri.Tokens) set {
	all := make(set, n)
	for i := range all {
		all[i] = b.Place(fmt.Sprint(stem, i), tokens)
	}
	return all
}

func connect(b *petri.Builder, t petri.Transition, in, out set) {
	for _, p := range in {
		b.Arc(petri.In, t, p, 1)
	}
	for _, p := range out {
		b.Arc(petri.Out, t, p, 1)
	}
}

// build cannot fail: the names are distinct and the weights are 1.
func build(b *petri.Builder) *petri.Net {
	net, err := b.Build()
	if err != nil {
		panic(err)
	}
	return net
}
