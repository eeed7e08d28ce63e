package render

import (
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// writeBalloonRun spells the run of a VASS with balloons, a line for each edge.
func writeBalloonRun(out *strings.Builder, indent string, s *vassb.System, run *vassb.Run) {
	t := &table{indent: indent}
	t.row("edge", "to", "balloon", "counters")
	var add func(events []vassb.Event, nesting string)
	add = func(events []vassb.Event, nesting string) {
		for i, e := range events {
			switch changed := assignments(e.Changed, s.Counters); {
			case !t.shows(i, len(events)):
			case e.Block != nil:
				t.row(fmt.Sprintf("%s%d times:", nesting, e.Times), "", "", changed)
				add(e.Block, nesting+"  ")
			default:
				t.row(nesting+s.Edges[e.Edge].Name, s.States[s.Edges[e.Edge].To], BalloonEvent(s, e), changed)
			}
		}
	}
	if add(run.Stem, ""); len(run.Loop) > 0 {
		t.note("== loop: these edges repeat for ever")
		add(run.Loop, "")
	}
	t.write(out)
	writeRemarks(out, indent, balloonRemarks(s, run))
}

func balloonRemarks(s *vassb.System, run *vassb.Run) (remarks []Remark) {
	switch end := configuration(s, run.End); {
	case len(run.Loop) > 0:
		remarks = append(remarks, Remark{"before", end}, Remark{"after", configuration(s, run.Again)},
			Remark{"repeats", "a round leaves at least as many tokens, and balloons of each kind"})
	case run.Target >= 0:
		remarks = append(remarks, Remark{"end", end}, Remark{"target", s.SpellTarget(s.Targets[run.Target])})
	default:
		remarks = append(remarks, Remark{"end", end})
	}
	if run.Fair {
		remarks = append(remarks, Remark{"fair", "the loop takes from every counter that has tokens, and from every kind of balloon that is there"})
	}
	return remarks
}

// BalloonEvent says what a step did to a balloon, if anything.
func BalloonEvent(s *vassb.System, e vassb.Event) string {
	edge, holds, balloon := s.Edges[e.Edge], vassb.Spell(e.Holds, s.BalloonCounters), "one"
	if e.Balloon > 0 {
		balloon = fmt.Sprint("#", e.Balloon)
	}
	switch edge.Action {
	case vassb.Inflate:
		return fmt.Sprintf("inflates %s with %s", balloon, holds)
	case vassb.Deflate:
		return fmt.Sprintf("%s holds %s and pours %s into %s", balloon, holds, s.BalloonCounters[edge.Source], s.Counters[edge.Into])
	case vassb.Burst:
		return fmt.Sprintf("%s bursts with %s", balloon, holds)
	}
	return ""
}

func assignments(entries []semilinear.Entry, names []string) string {
	parts := make([]string, len(entries))
	for i, e := range entries {
		parts[i] = fmt.Sprintf("%s=%d", names[e.Axis], e.Count)
	}
	return strings.Join(parts, " ")
}

func configuration(s *vassb.System, c vassb.Configuration) string {
	parts := []string{s.States[c.State] + " " + vassb.Spell(semilinear.Of(c.Counters...), s.Counters)}
	for _, kind := range c.Balloons {
		parts = append(parts, counted(kind.Count, s.BalloonStates[kind.State]+" balloon")+" "+vassb.Spell(kind.Holds, s.BalloonCounters))
	}
	return strings.Join(parts, ", ")
}

type jsonBalloonRun struct {
	Steps    []any            `json:"steps"` // each a name or a jsonLoop
	Loop     []any            `json:"loop,omitempty"`
	Balloons []jsonBalloon    `json:"balloons"` // one for each name above of an edge that uses a balloon
	State    string           `json:"state"`
	Counters map[string]int64 `json:"counters"`
}

type jsonBalloon struct {
	Edge    string           `json:"edge"`
	Balloon int              `json:"balloon,omitempty"`
	Holds   map[string]int64 `json:"holds"`
}

func balloonsJSON(s *vassb.System, run *vassb.Run) jsonBalloonRun {
	byName := func(v semilinear.Vector, names []string) map[string]int64 {
		counts := map[string]int64{}
		for _, e := range v {
			counts[names[e.Axis]] = e.Count
		}
		return counts
	}
	spelled := jsonBalloonRun{Balloons: []jsonBalloon{}, State: s.States[run.End.State], Counters: byName(semilinear.Of(run.End.Counters...), s.Counters)}
	var spell func([]vassb.Event) []any
	spell = func(events []vassb.Event) []any {
		steps := make([]any, len(events))
		for i, e := range events {
			if e.Block != nil {
				steps[i] = jsonLoop{Repeat: e.Times, Steps: spell(e.Block)}
				continue
			}
			edge := &s.Edges[e.Edge]
			if steps[i] = &edge.Name; edge.Action != vassb.Add {
				spelled.Balloons = append(spelled.Balloons, jsonBalloon{edge.Name, e.Balloon, byName(e.Holds, s.BalloonCounters)})
			}
		}
		return steps
	}
	spelled.Steps = spell(run.Stem)
	spelled.Loop = spell(run.Loop)
	return spelled
}
