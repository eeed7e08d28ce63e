package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/frontends/source"
)

// campaign has 40 instances, whose times have log-normal noise.
func campaign(random *rand.Rand, repeats int, noise float64, seconds func(instance int) float64) (records []results.Record) {
	for i := range 40 * repeats {
		records = append(records, run(fmt.Sprint("m", i%40), "auto", results.Holds, seconds(i%40)*math.Exp(noise*random.NormFloat64())))
	}
	return records
}

func compared(a, b []results.Record) *Comparison {
	return source.Must(Compare(source.Must(New(a, Options{})), source.Must(New(b, Options{})), DefaultThresholds()))
}

func TestNoiseIsRarelyAChangeAndTwiceTheTimeMostlyIs(t *testing.T) {
	const trials = 100
	usual := func(int) float64 { return 1 }
	oneSlower := func(instance int) float64 { return float64(1 + count(instance == 7)) }
	for _, c := range []struct {
		repeats int
		noise   float64
	}{{1, 0.07}, {2, 0.07}, {3, 0.1}, {10, 0.3}} {
		random := rand.New(rand.NewPCG(1, uint64(c.repeats)))
		var alarms, found int
		for range trials {
			a := campaign(random, c.repeats, c.noise, usual)
			alarms += count(!strings.Contains(plain(compared(a, campaign(random, c.repeats, c.noise, usual))), "No change"))
			found += count(strings.Contains(plain(compared(a, campaign(random, c.repeats, c.noise, oneSlower))), "  m7 p "))
		}
		if alarms > trials/20 || found < trials*4/5 {
			t.Errorf("%+v: %d false alarms, and found in %d of %d", c, alarms, found, trials)
		}
	}
}

func TestShortRunsShowInTheMean(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	a, b := campaign(random, 1, 0.2, func(int) float64 { return 0.004 }), campaign(random, 1, 0.2, func(int) float64 { return 0.008 })
	wantText(t, compared(a, b), "Changed in B: 1 column slower on the whole.")
	wantText(t, compared(b, a), "Changed in B: 1 column faster on the whole.")
	if !compared(a, b).Worse() || compared(b, a).Worse() || compared(a, b).Contradicted() {
		t.Error("only the slower campaign is worse, and neither contradicts the other")
	}
}

func TestChangesOfOneInstance(t *testing.T) {
	one := func(records ...results.Record) []results.Record { return records }
	solved := func(seconds float64) results.Record { return run("m", "auto", results.Holds, seconds) }
	opposite, late := run("m", "auto", results.Violated, 1), run("m", "auto", results.Timeout, 10)
	refuted := opposite
	refuted.Expected = results.Holds
	for _, c := range []struct {
		a, b                []results.Record
		want                string
		contradicted, worse bool
	}{
		{one(solved(1)), one(opposite), "m p [auto]: holds in A, violated in B", true, false},
		{one(solved(1)), one(solved(1), solved(2), opposite), "holds and violated (disputed) in B", true, false},
		{one(late), one(refuted), "time-out in A, violated (wrong) in B", true, false},
		{one(refuted), one(refuted), "the same in both, but wrong", false, false},
		{one(solved(1)), one(late), "Lost instance column A B m p auto 1.00 time-out", false, true},
		{one(late), one(solved(1)), "1 instance gained.", false, false},
		{one(solved(9)), one(late), "time limit. No change", false, false},
		{one(solved(1)), one(solved(1.4)), "No change", false, false},
		{one(solved(0.01)), one(solved(0.04)), "No change", false, false},
		{one(solved(1)), one(solved(2)), "m p auto 1.00 2.00 2.00 1+1 -", false, true},
		{one(solved(1), solved(1.01), solved(0.99)), one(solved(1.3), solved(1.31), solved(1.32)), "1 instance slower.", false, true},
		{one(solved(1), solved(0.3), solved(3)), one(solved(2), solved(0.4), solved(5)), "vary too much. More would tell. No change", false, false},
		{one(solved(2)), one(run("m", "bmc", results.Holds, 1)), "Faster instance column A B B/A runs p m p auto to bmc 2.00 1.00 0.500", false, false},
	} {
		got := compared(c.a, c.b)
		if wantText(t, got, c.want); got.Contradicted() != c.contradicted || got.Worse() != c.worse {
			t.Errorf("%s: contradicted %v, worse %v", c.want, got.Contradicted(), got.Worse())
		}
	}
}

func TestWhatCannotBeComparedIsNamed(t *testing.T) {
	a, b := twoColumns(), twoColumns()[:7]
	b[6] = run("m1", "pdr", results.Holds, 1)
	a[0].Digest, b[0].Digest, b[0].Verdict, b[2].Limits.Seconds = "old", "new", results.Violated, 20
	wantText(t, compared(a, b), "Only B has pdr.", "2 cases left out: run in only one", "1 case left out: the model", "10 s in A, 10 s; 20 s in B.")
	for want, other := range map[string]results.Record{"no column": run("m1", "pdr", results.Holds, 1), "no instance": run("x", "bmc", results.Holds, 1)} {
		_, err := Compare(source.Must(New(a, Options{})), source.Must(New([]results.Record{other}, Options{})), DefaultThresholds())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestABusyMachineIsNoChange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	// Each run waits for up to some multiple of its CPU time, and the first instances are slower.
	waiting := func(load float64, slower int, cpuToo bool) []results.Record {
		records := campaign(random, 1, 0.03, func(int) float64 { return 1 })
		for i := range records {
			records[i].Seconds *= (1 + load*random.Float64()) * float64(1+count(i < slower))
			records[i].CPUSeconds *= float64(1 + count(i < slower && cpuToo))
		}
		return records
	}
	wantText(t, compared(waiting(4, 0, false), waiting(6, 0, false)), "as on a busy machine.", "No change")
	wantText(t, compared(waiting(4, 0, false), waiting(4, 40, true)), "1 column slower on the whole.")
	for _, slower := range []int{2, 20, 40} {
		wantText(t, compared(waiting(0, 0, false), waiting(0, slower, false)), fmt.Sprint("B: ", slower, " instances"))
	}
}
