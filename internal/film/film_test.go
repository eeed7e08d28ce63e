package film

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/oracle"
)

var ample = Detail{Witnesses: 10, Frames: 100, Total: 1000, Unrolled: 6, Places: 100, Enabling: true}

// valuesAt returns the tracks that are not 0 after a frame.
func valuesAt(f *Film, frame int) map[Track]int64 {
	values := map[Track]int64{}
	for _, frame := range f.Frames[:frame+1] {
		for _, c := range frame.Changes {
			if values[f.Tracks[c.Track]] = c.Value; c.Value == 0 {
				delete(values, f.Tracks[c.Track])
			}
		}
	}
	return values
}

func spellValues(f *Film, frame int) string {
	var words []string
	for track, value := range valuesAt(f, frame) {
		words = append(words, fmt.Sprint(track.Name, "=", value))
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func TestAbridgingKeepsTheSteps(t *testing.T) {
	var draw func(t *rapid.T, depth int) trace.Steps
	draw = func(t *rapid.T, depth int) (steps trace.Steps) {
		for range rapid.IntRange(0, 5).Draw(t, "steps") {
			if depth > 0 && rapid.Bool().Draw(t, "loop") {
				steps = steps.Repeat(rapid.Int64Range(0, 9).Draw(t, "times"), draw(t, depth-1)...)
			} else {
				steps = append(steps, trace.Step{Transition: petri.Transition(rapid.IntRange(0, 9).Draw(t, "transition"))})
			}
		}
		return steps
	}
	net := &petri.Net{Transitions: make([]petri.TransitionInfo, 10)}
	rapid.Check(t, func(t *rapid.T) {
		steps, detail := draw(t, 3), Detail{Frames: rapid.IntRange(0, 60).Draw(t, "frames"), Unrolled: rapid.IntRange(0, 30).Draw(t, "unrolled")}
		shots := shotsOf(&trace.Run{Net: net, Steps: steps}, detail)
		var joined trace.Trace
		for _, s := range shots {
			flat := trace.Steps(s.steps).Flat()
			if joined = append(joined, flat...); s.length.Int64() != int64(len(flat)) || !s.leap && len(flat) != 1 {
				t.Fatalf("a shot of %d steps has the length %v", len(flat), s.length)
			}
		}
		if !slices.Equal(joined, steps.Flat()) || len(shots) > detail.Frames+1 {
			t.Fatalf("%d shots of %v, want %v", len(shots), joined, steps.Flat())
		}
	})
}

func TestFramesAgreeWithTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := oracle.CounterNet(t, petri.Features{Inhibitors: true, Assignments: true})
		random, markings := oracle.Random(t), [][]petri.Tokens{net.InitialMarking()}
		var fired trace.Trace
		for try := 0; try < 100 && len(fired) < 25 && len(net.Transitions) > 0; try++ {
			step := random.IntN(len(net.Transitions))
			if next := oracle.Fire(markings[len(fired)], net.Transitions[step]); next != nil && slices.Max(next) < 1<<40 {
				fired, markings = append(fired, petri.Transition(step)), append(markings, next)
			}
		}
		detail := ample
		detail.Frames = rapid.IntRange(2, 30).Draw(t, "frames")
		f := source.Must(ofNet(t.Context(), source.Must(trace.Replay(net, nil, fired)), detail))
		for i, frame := range f.Frames {
			values, marking := valuesAt(f, i), markings[source.Must(strconv.Atoi(frame.Steps))]
			for _, track := range f.Tracks {
				if track.Group == Places && values[track] != int64(marking[track.Index]) ||
					track.Group == Enabled && values[track] != bit(oracle.Fire(marking, net.Transitions[track.Index]) != nil) {
					t.Fatalf("after %s steps, %v is %d in %v", frame.Steps, track, values[track], marking)
				}
			}
		}
	})
}

func TestHugeLoops(t *testing.T) {
	net := source.Must(load.Read(strings.NewReader("tr up -> p\ntr down p ->\n"), "counter.net", "")).Net
	up, down := trace.Step{Transition: 0}, trace.Step{Transition: 1}
	wave := trace.Steps{}.Repeat(1<<60, up).Repeat(1<<60, down)
	run := source.Must(trace.Play(t.Context(), net, nil, trace.Script{Steps: trace.Steps{}.Repeat(1<<10, wave...).Repeat(1<<60+1, up)}))
	detail := ample
	detail.Enabling = false
	f := source.Must(ofNet(t.Context(), run, detail))
	var got []string
	for _, i := range []int{1, 2, 3, 6, 7, len(f.Frames) - 1} {
		got = append(got, f.Frames[i].Steps+":"+spellValues(f, i))
	}
	want := []string{
		"1:p=1", "1152921504606846975:p=1152921504606846975", "1152921504606846976:p=1152921504606846976",
		"2305843009213693952:", "2358877398425608912896:", "2362336162939429453825:p=1152921504606846977",
	}
	if !slices.Equal(got, want) || len(f.Frames) != 17 {
		t.Errorf("%d frames with %q", len(f.Frames), got)
	}
}

func scenesOf(ctx context.Context, t *testing.T, m *load.Model, property check.Property, detail Detail) []Scene {
	results := source.Must(check.Model(t.Context(), m, []check.Property{property}, check.Options{Threads: 1}))
	return Scenes(ctx, m, results, detail)[0]
}

func named(name string) check.Property { return source.Must(check.Named(name))[0] }

func example(name string) *load.Model { return source.Must(load.File("../../examples/"+name, "")) }

func TestLevelsAtTheStart(t *testing.T) {
	m := source.Must(load.Read(strings.NewReader(".outputs a b\n.graph\np a-\na- b+\nb+ q\n.marking {p}\n.end\n"), "levels.g", ""))
	detail := ample
	detail.Enabling = false
	f := scenesOf(t.Context(), t, m, named("deadlock-freeness"), detail)[0].Films[0]
	if first, last := spellValues(f, 0), spellValues(f, 2); first != "a=1 p=1" || last != "b=1 q=1" {
		t.Errorf("from %s to %s", first, last)
	}
}

func TestEnvironmentKeepsInStep(t *testing.T) {
	runOf := func(name string, steps ...string) *trace.Run {
		net, fired := example(name).Net, trace.Trace{}
		for _, step := range steps {
			fired = append(fired, petri.Transition(slices.Index(net.TransitionNames(), step)))
		}
		return source.Must(trace.Replay(net, nil, fired))
	}
	w := check.Witness{Runs: []*trace.Run{runOf("mutex.g", "r1+", "g1+", "r1-")}, Environment: runOf("mutex-client.g", "r1+", "g1+", "work1", "r1-")}
	var moments []int
	for _, f := range source.Must(ofNets(t.Context(), w, ample)) {
		for _, frame := range f.Frames {
			moments = append(moments, frame.Moment)
		}
	}
	if want := []int{0, 1, 2, 4, 0, 1, 2, 3, 4}; !slices.Equal(moments, want) {
		t.Errorf("moments %v, want %v", moments, want)
	}
}

func TestBalloons(t *testing.T) {
	f := scenesOf(t.Context(), t, example("batches-cancelled.vassb"), named("target"), ample)[0].Films[0]
	end := valuesAt(f, len(f.Frames)-1)
	shipped, billed := end[f.Tracks[0]], end[f.Tracks[1]]
	if shipped-billed != 1000 || len(end) != 3 || end[Track{Group: States, Name: "closed", Index: 1}] != 1 {
		t.Errorf("it ends in %v", end)
	}
	if first := spellValues(f, 1); !strings.HasPrefix(first, "open=1 placed (parcels=") {
		t.Errorf("the first step gives %s", first)
	}
}

func TestProgramAcrossALeap(t *testing.T) {
	const text = `shared int[0..40] n := 0
init: spawn(main);
main() {
  while (n < 40) { add(1) }
  assert(false)
}
add(int[0..1] by) { n := n + by }`
	detail := ample
	detail.Frames = 8
	f := scenesOf(t.Context(), t, source.Must(load.Read(strings.NewReader(text), "count.prog", "")), named("assertions"), detail)[0].Films[0]
	var got []string
	for i, frame := range f.Frames {
		thread := frame.Move.Threads[0]
		got = append(got, fmt.Sprintf("%s %d(%s) %s", frame.Steps, thread.Line, thread.Locals, spellValues(f, i)))
	}
	want := "0 4() |1 4() |2 7(by=1) |3 4() n=1|4 4() n=1|118 4() n=39|119 7(by=1) n=39|120 4() n=40|121 5() n=40|122 5() n=40"
	if strings.Join(got, "|") != want || !f.Frames[9].Move.Fails {
		t.Errorf("got %q", got)
	}
}

func TestAnEndedContextLeavesNoFilm(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if s := scenesOf(ended, t, example("vme.g"), named("csc"), ample)[0]; s.Films != nil || !errors.Is(s.Err, context.Canceled) {
		t.Errorf("got %+v", s)
	}
}
