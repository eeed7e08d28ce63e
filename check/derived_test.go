package check_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/internal/corpus"
)

func checkProgram(t *testing.T, p *program.Program, k int, property program.Property) (result check.Result) {
	t.Helper()
	err := check.RunProgram(t.Context(), p, k, []program.Property{property}, check.Options{Threads: 1}, func(r check.Result) { result = r })
	if err != nil {
		t.Fatal(err)
	}
	if violated := result.Verdict == check.Violated; *result.K != k || result.Reachable != violated || violated && result.Witnesses[0].Program == nil {
		t.Errorf("the result is %+v", result)
	}
	return result
}

func TestCorpusOfPrograms(t *testing.T) {
	for _, row := range corpus.Table(t, "programs/expected.tsv") {
		model := source.Must(load.File(corpus.Path(t, "programs/"+row["file"]), ""))
		r := checkProgram(t, model.Program, source.Must(strconv.Atoi(row["k"])), source.Must(program.PropertyNamed(row["property"])))
		if r.Verdict.String() != row["verdict"] {
			t.Errorf("%v: got %v %s", row, r.Verdict, r.Reason)
		}
	}
}

func TestCorpusOfBalloons(t *testing.T) {
	for _, row := range corpus.Table(t, "vassb/expected.tsv") {
		model, r := source.Must(load.File(corpus.Path(t, "vassb/"+row["file"]), "")), check.Result{}
		err := check.RunVASSB(t.Context(), model.Balloons, []vassb.Property{vassb.Reachability}, check.Options{Threads: 1}, func(got check.Result) { r = got })
		if err != nil || r.Verdict.String() != row["verdict"] {
			t.Errorf("%v: got %v %s, %v", row, r.Verdict, r.Reason, err)
		}
	}
}

func TestProgramsRefuseWhatCannotBePromised(t *testing.T) {
	p := source.Must(load.File("../examples/programs/livelock.prog", "")).Program
	ignore := func(check.Result) {}
	for want, options := range map[string]check.Options{"shortest": {Shortest: true}, "one witness": {Witnesses: 2}, "certificates": {Certify: true}} {
		if err := check.RunProgram(t.Context(), p, 1, program.Properties(), options, ignore); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if check.RunProgram(t.Context(), p, -1, program.Properties(), check.Options{}, ignore) == nil {
		t.Error("a negative k is taken")
	}
}

func TestAnEndedCallLeavesAProgramUnknown(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(errors.New("enough"))
	p, results := source.Must(load.File("../examples/programs/suite/pipeline.prog", "")).Program, 0
	err := check.RunProgram(ctx, p, 2, program.Properties(), check.Options{}, func(r check.Result) {
		if results++; r.Verdict != check.Unknown || !strings.Contains(r.Reason, "enough") {
			t.Errorf("%s: %v %s", r.Property.Name, r.Verdict, r.Reason)
		}
	})
	if err != nil || results != 3 {
		t.Error(results, err)
	}
}

func TestWitnessesDoNotSuspendAThreadJustToResumeIt(t *testing.T) {
	p := source.Must(load.File("../examples/programs/lost-wakeup.prog", "")).Program
	if run := checkProgram(t, p, 2, program.Assertions).Witnesses[0].Program; run.Joined() != nil {
		t.Errorf("the steps are %+v", run.Stem)
	}
}
