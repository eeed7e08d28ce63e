package generate

import (
	"fmt"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Philosophers has n of them, at least 2, who each take the left fork and then the right one.
// It has one deadlock, after n steps.
func Philosophers(n int) *petri.Net {
	b := petri.NewBuilder(fmt.Sprint("philosophers-", n))
	forks, thinks, waits, eats := places(b, "fork", n, 1), places(b, "thinks", n, 1), places(b, "waits", n, 0), places(b, "eats", n, 0)
	for i := range n {
		left, right := forks[i], forks[(i+1)%n]
		connect(b, b.Transition(fmt.Sprint("left", i)), set{left, thinks[i]}, set{waits[i]})
		connect(b, b.Transition(fmt.Sprint("right", i)), set{waits[i], right}, set{eats[i]})
		connect(b, b.Transition(fmt.Sprint("release", i)), set{eats[i]}, set{left, right, thinks[i]})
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

// MullerPipeline is the STG of n C-elements between two handshaking inputs. All standard properties hold.
func MullerPipeline(n int) *petri.Net {
	b := petri.NewSTGBuilder(fmt.Sprint("muller-pipeline-", n))
	var rise, fall []petri.Transition
	for i := range n + 2 {
		kind, name := petri.Output, fmt.Sprint("c", i)
		if i == 0 || i == n+1 {
			kind = petri.Input
		}
		s := b.Signal(name, kind, petri.Unknown)
		rise, fall = append(rise, b.SignalTransition(name+"+", s, petri.Rise)), append(fall, b.SignalTransition(name+"-", s, petri.Fall))
	}
	for i := range n + 1 {
		handshake := []petri.Transition{rise[i], rise[i+1], fall[i], fall[i+1]}
		for phase, t := range handshake {
			// The token waits in the last phase, before the next request.
			p := b.Place(fmt.Sprintf("link%d.%d", i, phase), petri.Tokens(phase/3))
			b.Arc(petri.Out, t, p, 1)
			b.Arc(petri.In, handshake[(phase+1)%4], p, 1)
		}
	}
	return build(b)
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
