package film

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/dustin/go-humanize"
)

// shot is what one frame shows: a step, or a leap over many.
type shot[S any] struct {
	steps []S
	cut
}

type cut struct {
	leap   bool
	length *big.Int
	round  string
}

// editor abridges sequences in which a step may be a repetition of others.
type editor[S any] struct {
	Detail
	open   func(S) (body []S, times int64) // no body for a single step
	repeat func(body []S, times int64) S
}

// abridge shows a long repetition by its first round and its last. If there are still too many frames, it leaps over
// those in the middle. It opens only the parts that it shows.
func (e editor[S]) abridge(steps []S) []shot[S] {
	const front, back = false, true
	head, rest := e.take([]shot[S]{{steps: steps}}, e.Frames/2, front)
	slices.Reverse(rest)
	tail, rest := e.take(rest, e.Frames/2, back)
	slices.Reverse(tail)
	var middle []S
	for _, s := range rest {
		middle = append(middle, s.steps...)
	}
	if len(middle) > 0 {
		head = append(head, shot[S]{middle, cut{leap: true}})
	}
	shots := slices.Concat(head, tail)
	for i := range shots {
		shots[i].length = e.length(shots[i].steps)
	}
	return shots
}

// take opens the parts on a stack until it has so many shots.
func (e editor[S]) take(stack []shot[S], count int, backwards bool) (shots, rest []shot[S]) {
	for len(stack) > 0 && len(shots) < count {
		top := stack[len(stack)-1]
		parts, whole := e.split(top)
		if !backwards {
			slices.Reverse(parts)
		}
		if stack = append(stack[:len(stack)-1], parts...); whole {
			shots = append(shots, top)
		}
	}
	return shots, stack
}

// split returns the parts of a shot, or reports that it is fit to be a frame.
func (e editor[S]) split(s shot[S]) (parts []shot[S], whole bool) {
	part := func(steps ...S) shot[S] { return shot[S]{steps, cut{round: s.round}} }
	switch half := len(s.steps) / 2; {
	case s.leap || len(s.steps) == 0:
		return nil, s.leap
	case half > 0:
		return []shot[S]{part(s.steps[:half]...), part(s.steps[half:]...)}, false
	}
	body, times := e.open(s.steps[0])
	switch {
	case body == nil:
		return nil, true
	case times == 0:
		return nil, false
	case times == 1:
		return []shot[S]{part(body...)}, false
	case times <= 3 || e.length(s.steps).Cmp(big.NewInt(int64(e.Unrolled))) <= 0:
		return []shot[S]{part(e.repeat(body, times/2)), part(e.repeat(body, times-times/2))}, false
	}
	all := humanize.Comma(times)
	return []shot[S]{
		{body, cut{round: "round 1 of " + all}},
		{[]S{e.repeat(body, times-2)}, cut{leap: true, round: "rounds 2 to " + humanize.Comma(times-1)}},
		{body, cut{round: fmt.Sprintf("round %s of %[1]s", all)}},
	}, false
}

func (e editor[S]) length(steps []S) *big.Int {
	total, singles := new(big.Int), int64(0)
	for _, step := range steps {
		if body, times := e.open(step); body == nil {
			singles++
		} else {
			each := e.length(body)
			total.Add(total, each.Mul(each, big.NewInt(times)))
		}
	}
	return total.Add(total, big.NewInt(singles))
}

// abridgeLasso abridges a stem and a loop, and returns the frame at which the loop starts, or 0 if it is empty.
func (e editor[S]) abridgeLasso(stem, loop []S) (shots []shot[S], loopStart int) {
	if len(loop) == 0 {
		return e.abridge(stem), 0
	}
	e.Frames /= 2
	shots = e.abridge(stem)
	return append(shots, e.abridge(loop)...), len(shots) + 1
}
