package program_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/oracle/threaded"
	"github.com/reachsat/reachsat/internal/pace"
)

// moves reads a character a step: a dot, or the digit that it chooses.
func moves(text string) (moves []program.Move) {
	for _, c := range text {
		if moves = append(moves, program.Move{}); c != '.' {
			moves[len(moves)-1].Choices = []program.Value{program.Value(c - '0')}
		}
	}
	return moves
}

// schedule reads turns such as "2:..1", and then a loop of turns after "|" or an endless turn after "~".
func schedule(text string) program.Schedule {
	turns := func(text string) (turns []program.Turn) {
		for turn := range strings.FieldsSeq(text) {
			thread, steps, _ := strings.Cut(turn, ":")
			turns = append(turns, program.Turn{Thread: source.Must(strconv.Atoi(thread)), Moves: moves(steps)})
		}
		return turns
	}
	text, endless, _ := strings.Cut(text, "~")
	stem, loop, _ := strings.Cut(text, "|")
	return program.Schedule{Stem: turns(stem), Loop: turns(loop), Endless: moves(endless)}
}

func TestReplay(t *testing.T) {
	const (
		safe, ends, fair = program.Assertions, program.Termination, program.FairTermination

		race  = "spawn(a), spawn(b); a() { x := 1 assert(x) } b() { x := 0 }"
		chain = "spawn(a), spawn(b); a() { spawn(a) } "
		alone = "spawn(a); "
	)
	for _, c := range []struct {
		name, text     string
		k              int
		property       program.Property
		schedule, want string
	}{
		{"a race", race, 1, safe, "1:. 2:. 1:.", ""},
		{"too many turns", race, 0, safe, "1:. 2:. 1:.", "step 3: a#1 has had all the turns"},
		{"no failure", race, 1, safe, "1:..", "does not end in a failure"},
		{"a step after the failure", race, 2, safe, "1:. 2:. 1:..", "step 4: the run has ended"},
		{"an empty turn", race, 2, safe, "1:. 2: 2:. 1:.", "a turn of b#2 has no step"},
		{"no such thread", race, 1, safe, "3:.", "there is no thread 3"},
		{"a finished thread", race, 1, safe, "2:..", "b#2 has finished"},
		{"a failure is not a loop", race, 1, ends, "1:. 2:. 1:.", "without a loop"},
		{"a stray choice", race, 1, safe, "1:1", "more choices"},
		{"a missing choice", alone + "a() { x := * }", 0, safe, "1:.", "needs a choice from 0 to 1"},
		{"a choice out of range", alone + "a() { x := * }", 0, safe, "1:2", "needs a choice from 0 to 1"},
		{"a store out of range", alone + "a() { x := 2 }", 0, safe, "1:.", ""},
		{"an argument out of range", alone + "a() { spawn(b, -1) } b(bool v) { }", 0, safe, "1:.", ""},
		{"a guard", alone + "a() { atomic { await(x) assert(false) } }", 0, safe, "1:.", "is blocked"},
		{"a return in atomic", alone + "a() { b() assert(x) } b() { atomic { if * { return } x := 1 } x := 1 }", 0, safe, "1:.1.", ""},
		{"falling off is free", alone + "a() { b() assert(x) } b() { c() } c() { }", 0, safe, "1:...", ""},
		{"a hidden variable", alone + "a() { if * { local bool x := 1 } assert(x) }", 0, safe, "1:1..", ""},

		{"starving", chain + "b() { }", 0, ends, "| 1:.", ""},
		{"starving is unfair", chain + "b() { }", 0, fair, "| 1:.", "b#2 is ready"},
		{"after the other has run", chain + "b() { }", 0, fair, "2:. | 1:.", ""},
		{"out of turns but ready", chain + "b() { skip skip }", 0, fair, "2:. | 1:.", "b#2 is ready"},
		{"never ready", chain + "b() { await(x) }", 0, fair, "| 1:.", ""},
		{"using up a thread", chain + "b() { }", 0, ends, "| 1:. 2:.", "starts with 1 pending threads like b#2 and leaves 0"},
		{"using up turns", alone + "a() { while (true) { } }", 5, ends, "1:. | 1:.", "cannot repeat"},
		{"other locals", "spawn(a, 0); a(bool v) { spawn(a, 1) }", 0, ends, "| 1:.", "cannot repeat"},
		{"another state", alone + "a() { x := 1 spawn(a) }", 0, ends, "| 1:..", "changes x from 0 to 1"},
		{"ready only within a turn", "spawn(a), spawn(b); a() { x := 1 x := 0 spawn(a) } b() { await(x) }", 1, fair, "| 1:...", ""},
		{"ready between turns", "spawn(a), spawn(b); a() { x := 1 x := 0 spawn(a) } b() { await(x) }", 1, fair, "| 1:. 1:..", "b#2 is ready"},
		{"ready from the second round", alone + "a() { x := 1 x := 0 spawn(a) spawn(b) } b() { await(x) }", 1, fair, "| 1:. 1:...", "b#3 is ready"},
		{"a growing pool", alone + "a() { spawn(a) spawn(b) spawn(b) } b() { }", 0, fair, "| 1:... 3:.", ""},

		{"spinning", alone + "a() { while (true) { } }", 0, fair, "1:~.", ""},
		{"spinning by choice", alone + "a() { while * { } }", 0, ends, "1:~1", ""},
		{"able to finish", alone + "a() { while * { } }", 0, fair, "1:~1", "could always finish"},
		{"able to fail", alone + "a() { while (true) { if * { x := 2 } } }", 0, fair, "1:~.0", "could always fail on line 1"},
		{"able to block", alone + "a() { while (true) { if * { b() } } } b() { await(x) }", 0, fair, "1:~.0", "could always block on line 1"},
		{"trapped by the caller", alone + "a() { b() while (true) { } } b() { while * { } }", 0, fair, "1:.~1", ""},
		{"recursion by choice", alone + "a() { if * { a() skip } }", 0, fair, "1:~1.", "could always finish"},
		{"trapped from the second round", alone + "a() { if * { a() while (true) { } } }", 0, fair, "1:~1.", ""},
		{"trapped from the third round", alone + "a() { if * { a() while (x) { } x := 1 } }", 0, fair, "1:~1.", ""},
		{"a pulse in an endless turn", "spawn(a), spawn(b); a() { while (true) { x := !x } } b() { await(x) }", 0, fair, "1:~....", "b#2 is ready"},
		{"spawning in an endless turn", alone + "a() { while (true) { spawn(b) } } b() { }", 0, fair, "1:~..", "b#2 is ready"},
		{"returning below the start", alone + "a() { while (true) { b() } } b() { skip }", 0, ends, "1:..~...", "returns from the frame"},
		{"another top frame", alone + "a() { while (true) { skip } }", 0, ends, "1:~.", "same statement and locals"},
	} {
		p := source.Must(parse("shared bool x := 0 init: " + c.text))
		_, err := program.Replay(t.Context(), p, c.k, c.property, schedule(c.schedule))
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestLabelsAndRepetition(t *testing.T) {
	p := source.Must(parse("shared int[0..99] n := 0 init: spawn(main); main() { while * { spawn(a) } } a() { skip n := n + 1 }"))
	repeated := func(times int64, turn program.Turn) program.Turn {
		return program.Turn{Repeat: &program.Repeat[program.Turn]{Times: times, Body: []program.Turn{turn}}}
	}
	spawning := &program.Repeat[program.Move]{Times: 100, Body: moves("1.")}
	s := program.Schedule{Stem: []program.Turn{
		{Thread: 1, Moves: []program.Move{{Repeat: spawning}, {Repeat: &program.Repeat[program.Move]{Times: math.MaxInt64}}}},
		repeated(100, program.Turn{Start: program.Start{Procedure: p.Procedures[1]}, Moves: moves("."), Leave: 7}),
		repeated(100, program.Turn{Resume: 7, Moves: moves(".")}),
	}}
	run, err := program.Replay(t.Context(), p, 1, program.Assertions, s)
	if err != nil || len(run.Stem) != 400 || run.Name(run.Stem[399].Thread) != "a#101" || run.Failure != "100 is outside the range 0..99 of n" {
		t.Fatal(err, run)
	}
	spawning.Times = math.MaxInt64
	ctx, cancel := pace.Within(t.Context(), pace.Millisecond)
	defer cancel()
	if _, err := program.Replay(ctx, p, 1, program.Assertions, s); !errors.Is(err, pace.ErrSpent) {
		t.Error(err)
	}
}

// Whatever is tried for a witness, the interpreter and brute force must agree on what it can show.
func TestReplayAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := oracle.Random(t)
		p, k := threaded.Random(random, threaded.Shape{})
		findings, liberal := threaded.Explore(p, k, 300), threaded.Explore(p, k+1, 100)
		for _, property := range program.Properties() {
			if w := findings.Witnesses[property]; w != nil {
				if _, err := program.Replay(t.Context(), p, k, property, *w); err != nil {
					t.Fatalf("%s\n%v at k = %d: %v", p.File.Text, property, k, err)
				}
			}
			for _, w := range slices.Concat(findings.Witnesses[:], liberal.Witnesses[:]) {
				for i := 0; i < 5 && w != nil && findings.Holds(property); i, w = i+1, mutated(random, *w) {
					if _, err := program.Replay(t.Context(), p, k, property, *w); err == nil {
						t.Fatalf("%s\n%v holds at k = %d, but this replays: %+v", p.File.Text, property, k, *w)
					}
				}
			}
		}
	})
}

// mutated moves the start of the loop, or drops a turn.
func mutated(random *rand.Rand, s program.Schedule) *program.Schedule {
	turns := slices.Concat(s.Stem, s.Loop)
	if i := random.IntN(len(turns) + 1); i < len(turns) && random.IntN(2) == 0 {
		turns = slices.Delete(turns, i, i+1)
	}
	split := random.IntN(len(turns) + 1)
	if s.Stem, s.Loop = turns[:split], turns[split:]; len(s.Loop) > 0 {
		s.Endless = nil
	}
	return &s
}
