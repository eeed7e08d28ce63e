package render

import (
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/frontends/program"
)

// writeProgramRun spells the run of a program, a line for each step.
func writeProgramRun(out *strings.Builder, indent string, run *program.Run) {
	t := &table{indent: indent, numeric: []bool{true, false, true}}
	t.row("step", "thread", "line", "statement", "effect")
	var before program.Step
	add := func(first int, steps []program.Step) {
		for i, step := range steps {
			if t.shows(i, len(steps)) {
				if step.Thread != before.Thread || step.Turn != before.Turn {
					t.note("-- %s", contextSwitch(run, before, step))
				}
				line, text := run.Source(step.Thread, step.Statement)
				t.row(fmt.Sprint(first+i), run.Name(step.Thread), fmt.Sprint(line), clip(text), Effect(run, step))
			}
			before = step
		}
	}
	if add(1, run.Stem); run.Endless {
		t.note("== loop: this turn of %s never ends, and repeats these steps", run.Name(run.Loop[0].Thread))
	} else if len(run.Loop) > 0 {
		t.note("== loop: these turns repeat for ever, each with the oldest thread of its kind")
	}
	add(len(run.Stem)+1, run.Loop)
	t.write(out)
	writeRemarks(out, indent, programRemarks(run))
}

func programRemarks(run *program.Run) (remarks []Remark) {
	if run.Failed != nil {
		remarks = append(remarks, Remark{"failure", fmt.Sprintf("line %d, %s: %s", run.Failed.Position.Line, run.Failed.Text, run.Failure)})
	} else {
		remarks = append(remarks, Remark{"repeats", whyItRepeats(run)})
	}
	for _, g := range run.Waiting {
		remarks = append(remarks, Remark{"pending", waiting(run, g)})
	}
	if run.Fair {
		remarks = append(remarks, Remark{"fair", whyItIsFair(run)})
	}
	return remarks
}

func contextSwitch(run *program.Run, before, step program.Step) string {
	text := fmt.Sprintf("%s takes turn %d", run.Name(step.Thread), step.Turn)
	if before.Thread == 0 || before.Finishes {
		return text
	}
	return run.Name(before.Thread) + " is suspended; " + text
}

// Effect says what a step of a program did.
func Effect(run *program.Run, step program.Step) string {
	var parts []string
	if s := step.Statement; s != nil && (s.Kind == program.If || s.Kind == program.While) {
		parts = append(parts, fmt.Sprint(step.Holds))
	} else if s != nil && s.Kind == program.Atomic && len(step.Choices) > 0 {
		parts = append(parts, "chooses "+strings.Trim(fmt.Sprint(step.Choices), "[]"))
	}
	for _, c := range step.Changes {
		parts = append(parts, fmt.Sprintf("%s=%d", c.Variable.Name, c.Value))
	}
	for _, thread := range step.Spawned {
		parts = append(parts, "spawns "+run.Name(thread))
	}
	if step.Finishes {
		parts = append(parts, "finishes")
	}
	return strings.Join(parts, ", ")
}

func whyItRepeats(run *program.Run) string {
	switch {
	case !run.Endless:
		return "the loop restores the shared variables, and leaves at least as many pending threads of each kind"
	case run.Deepens > 0:
		return "the loop restores the shared variables and the top frame, on a stack that has grown by " + counted(run.Deepens, "frame")
	}
	return "the loop restores the shared variables and the stack"
}

func waiting(run *program.Run, g program.Group) string {
	line, _ := run.Source(g.Thread, g.At)
	text := run.Name(g.Thread)
	if g.Count > 1 {
		text += fmt.Sprintf(" and %d like it", g.Count-1)
	}
	if g.Turns == 0 {
		text += ", not started"
	} else {
		text += fmt.Sprintf(", at line %d after %s", line, counted(g.Turns, "turn"))
	}
	if g.Growth > 0 {
		text += fmt.Sprintf(", %d more each round", g.Growth)
	}
	switch {
	case g.Served:
		return text + ": the loop runs this kind"
	case g.Ready:
		return text + ": ready, but never run"
	}
	return fmt.Sprintf("%s: never ready, at the await of line %d", text, line)
}

func whyItIsFair(run *program.Run) string {
	if run.Endless {
		return fmt.Sprintf("no other thread is ever ready, and on its own %s can no longer finish, fail or block", run.Name(run.Loop[0].Thread))
	}
	return "the loop runs every kind of thread that is ready between its turns"
}

func counted[N int | int64 | uint](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

type jsonProgramRun struct {
	Steps   []jsonProgramStep `json:"steps"`
	Loop    []jsonProgramStep `json:"loop,omitempty"`
	Endless bool              `json:"endless,omitempty"`
	Failure string            `json:"failure,omitempty"`
}

type jsonProgramStep struct {
	Thread    int                      `json:"thread"`
	Procedure string                   `json:"procedure"`
	Turn      int                      `json:"turn"`
	Line      int                      `json:"line"`
	Statement string                   `json:"statement"`
	Choices   []program.Value          `json:"choices,omitempty"`
	Changes   map[string]program.Value `json:"changes,omitempty"`
	Spawns    []int                    `json:"spawns,omitempty"`
	Finishes  bool                     `json:"finishes,omitempty"`
}

func programJSON(run *program.Run) jsonProgramRun {
	spell := func(steps []program.Step) []jsonProgramStep {
		spelled := make([]jsonProgramStep, len(steps))
		for i, s := range steps {
			line, text := run.Source(s.Thread, s.Statement)
			changes := map[string]program.Value{}
			for _, c := range s.Changes {
				changes[c.Variable.Name] = c.Value
			}
			spelled[i] = jsonProgramStep{
				s.Thread, run.Threads[s.Thread-1].Procedure.Name, s.Turn, line, text, s.Choices, changes, s.Spawned, s.Finishes,
			}
		}
		return spelled
	}
	return jsonProgramRun{spell(run.Stem), spell(run.Loop), run.Endless, run.Failure}
}
