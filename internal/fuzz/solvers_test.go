package fuzz_test

import (
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/dimacs"
	"github.com/reachsat/reachsat/encode/opb"
	"github.com/reachsat/reachsat/encode/smtlib"
	"github.com/reachsat/reachsat/frontends/source"
)

type solverFormat struct {
	sat        string // an answer in which only the first variable is true
	write      func(io.Writer, iter.Seq[string], *cnf.Problem) error
	read       func(name, text string) ([]string, *cnf.Problem, error)
	readAnswer func(name, text string, p *cnf.Problem) (*cnf.Answer, error)
}

var solverFormats = []solverFormat{
	{"s SATISFIABLE\nv 1 0", dimacs.Write, dimacs.Read, dimacs.ReadAnswer},
	{"s SATISFIABLE\nv x1 0", opb.Write, opb.Read, opb.ReadAnswer},
	{"sat ((b1 true))", smtlib.Write, smtlib.Read, smtlib.ReadAnswer},
}

func (format solverFormat) roundTrip(t *testing.T, text string) {
	spell := func(text string) (string, error) {
		_, p, err := format.read("copy", text)
		var out strings.Builder
		if err == nil && p.Vars < 1000 { // a script declares each
			err = format.write(&out, slices.Values([]string{}), p)
		}
		return out.String(), err
	}
	if first, err := spell(text); err == nil && first != "" {
		if second, err := spell(first); second != first {
			t.Errorf("%s\nreads back as\n%s\n%v", first, second, err)
		}
	}
}

// FuzzExport decodes a file in any of the formats. Whatever its header says, a witness must replay.
func FuzzExport(f *testing.F) {
	net := subject(f, "g").Net
	fuzz(f, decoded(func(t *testing.T, file *source.File) error {
		exported, err := check.ReadExport(file)
		if err != nil {
			return err
		}
		for _, format := range solverFormats {
			format.roundTrip(t, file.Text)
			options := check.Options{Threads: 1, Memory: workMemory}
			result, err := exported.Decode(briefly(t), net, exported.Origin(), &source.File{Name: "answer", Text: format.sat}, options)
			if _, internal := errors.AsType[*check.InternalError](err); internal || result.Verdict != check.Unknown && len(result.Witnesses) != 1 {
				t.Errorf("the verdict is %v, and the error %v", result.Verdict, err)
			}
		}
		return nil
	}))
}

// FuzzCompetitionAnswer has the answers for DIMACS and OPB, which are dialects of one format.
func FuzzCompetitionAnswer(f *testing.F) { fuzzAnswers(f, solverFormats[:2]...) }
func FuzzSMTLIBAnswer(f *testing.F)      { fuzzAnswers(f, solverFormats[2]) }

func fuzzAnswers(f *testing.F, formats ...solverFormat) {
	_, problem, err := smtlib.Read("subject", stored(f, "problem.smt2")[0])
	must(0, err)(f)
	// A solver's own output is not decoded first.
	fuzz(f, func(t *testing.T, file *source.File) error {
		for _, format := range formats {
			switch answer, err := format.readAnswer(file.Name, file.Text, problem); {
			case err != nil:
				checkMessage(t, file, err)
			case answer.Outcome == cnf.Unsatisfiable && !strings.Contains(strings.ToLower(file.Text), "unsat"):
				t.Error("the answer is taken to be unsatisfiable")
			case answer.Outcome == cnf.Satisfiable:
				_ = problem.Check(answer)
			}
		}
		return nil
	})
}
