package fuzz_test

import (
	"testing"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/unfold"
)

func FuzzReach(f *testing.F)     { fuzzReach(f, reach.Parse) }
func FuzzAssertion(f *testing.F) { fuzzReach(f, reach.ParseAssertion) }

func fuzzReach(f *testing.F, parse func(*source.File) (*reach.Spec, error)) {
	net := subject(f, "g").Net
	prefix := must(unfold.Build(f.Context(), net, unfold.Options{Threads: 1}))(f)
	model := reach.Model{
		Net: net, Memory: workMemory,
		Prefix:      func() (*unfold.Prefix, error) { return prefix, nil },
		InitialCode: func() (petri.Code, error) { return prefix.InitialCode(), nil },
	}
	fuzz(f, func(t *testing.T, file *source.File) error {
		spec, err := parse(file)
		if err != nil {
			if _, _, failure := reach.Evaluate(briefly(t), file, model); unless(failure, reach.ErrTooLarge) != nil {
				checkMessage(t, file, failure)
			}
			return err
		}
		expansion, err := spec.Expand(briefly(t), model)
		if err != nil {
			return unless(err, reach.ErrTooLarge)
		}
		for _, note := range expansion.Notes {
			checkMessage(t, file, note)
		}
		expansion.Explain(briefly(t), func(predicate.Atom) bool { return len(file.Text)%2 == 0 })
		return nil
	})
}

func FuzzContestXML(f *testing.F)  { fuzzFormulas(f) }
func FuzzLoLAFormula(f *testing.F) { fuzzFormulas(f) }

func fuzzFormulas(f *testing.F) {
	net := subject(f, "net").Net
	bind := func(f *formula.Formula) (err error) {
		if f.Kind == formula.Bound {
			_, err = f.Sum(net)
		} else {
			_, err = f.Predicate(net)
		}
		return err
	}
	fuzz(f, decoded(func(t *testing.T, file *source.File) error {
		formula.Recognise(file)
		formulas, err := formula.Read(file)
		for _, first := range formulas {
			again, err := formula.Read(&source.File{Name: "copy", Text: first.Text()})
			if err != nil || len(again) != 1 || again[0].Kind != first.Kind {
				t.Fatalf("%s\ndoes not read back: %v", first.Text(), err)
			}
			before, after := bind(first), bind(again[0])
			if (before == nil) != (after == nil) {
				t.Errorf("%s gives %v, and gave %v", first.Text(), after, before)
			} else if before != nil {
				checkMessage(t, file, before)
			}
		}
		return err
	}))
}
