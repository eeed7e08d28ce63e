package check

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/reachsat/reachsat/check/internal/exportfile"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
)

// Exported is a file that [Export] wrote.
type Exported struct {
	file   *source.File
	stored *exportfile.File
	built  Property // see [Exported.About]
}

// ReadExport reads a file that [Export] wrote, in this or an earlier version.
func ReadExport(file *source.File) (*Exported, error) {
	stored, err := exportfile.Read(file)
	if err != nil {
		return nil, err
	}
	return &Exported{file: file, stored: stored}, nil
}

// Origin says which model the problem is about.
func (x *Exported) Origin() Origin {
	return Origin{x.stored.Path, x.stored.Format, x.stored.Digest}
}

// About supplies the property from [Never] that was exported. A file holds only the name of such a one.
func (x *Exported) About(p Property) *Exported {
	with := *x
	with.built = p
	return &with
}

func (x *Exported) isOfBalloons() bool { return language(x.stored.Language) == balloonTarget }

func (x *Exported) property() (Property, error) {
	h := x.stored
	if language(h.Language) != goPredicate {
		return parseProperty(language(h.Language), h.Property, &source.File{Name: h.Property, Text: h.Text})
	} else if x.built.situation == nil || x.built.Name != h.Property {
		return Property{}, x.file.Whole("its property %q was built in Go, and must be given to Exported.About", h.Property)
	}
	return x.built, nil
}

// Decode turns a solver's output for the problem into a result. It refuses a model of another origin, and an answer
// that does not satisfy the problem. A witness is replayed; "unsatisfiable" is taken on the solver's word.
// Of the options, only the limits and the prefix count.
func (x *Exported) Decode(ctx context.Context, net *petri.Net, origin Origin, output *source.File, options Options) (Result, error) {
	if x.isOfBalloons() {
		return Result{}, fmt.Errorf("%s was exported from a VASS with balloons, and %s is a net", x.file.Name, origin.Path)
	}
	property, err := x.property()
	if err != nil {
		return Result{}, err
	} else if !property.isSingle() {
		return Result{}, x.file.Whole("its header names %s, which cannot be exported", property.Name)
	}
	return x.decode(origin, output, property, func(answer *cnf.Answer) (Witness, error) {
		if property.situation != nil { // its net has the declarations already
			return x.witness(ctx, net, property, answer, options.forPremises(reach.Default))
		}
		declared, err := Declarations{x.stored.Mutexes, x.stored.Exceptions}.Apply(net)
		if err != nil {
			return Witness{}, x.file.Whole("its header does not fit the model: %v", err)
		}
		return x.witness(ctx, declared, property, answer, options.forPremises(x.stored.Dummies))
	})
}

func (x *Exported) decode(origin Origin, output *source.File, property Property, confirm func(*cnf.Answer) (Witness, error)) (Result, error) {
	start, h := time.Now(), x.stored
	if origin.Digest != h.Digest {
		return Result{}, fmt.Errorf("%s is not the model that %s was exported from, or has changed since", origin.Path, x.file.Name)
	}
	answer, err := h.ReadAnswer(output)
	if err != nil {
		return Result{}, err
	}
	result := Result{Property: property, Engine: h.Engine}
	switch {
	case answer.Outcome == cnf.Unknown:
		result.Reason = "the solver gave up"
	case answer.Outcome == cnf.Unsatisfiable && h.Meaning.UnsatProvesUnreachable:
		result.Verdict, result.Unchecked = property.verdict(false), true
	case answer.Outcome == cnf.Unsatisfiable:
		result.Reason = "the problem is unsatisfiable, but leaves some runs out"
	default:
		witness, err := confirm(answer)
		if undecided, ok := errors.AsType[*UndecidedError](err); ok {
			result.Reason = undecided.Error()
		} else if err != nil {
			return Result{}, err
		} else {
			result.Verdict, result.Reachable, result.Witnesses = property.verdict(true), true, []Witness{witness}
		}
	}
	result.Elapsed = time.Since(start)
	return result, nil
}

func (x *Exported) witness(ctx context.Context, net *petri.Net, property Property, answer *cnf.Answer, options Options) (Witness, error) {
	ctx, s, err := openSession(ctx, net, options)
	if err != nil {
		return Witness{}, err
	}
	defer s.close()
	t, initial, err := s.evaluable(ctx, property)
	if err != nil {
		return Witness{}, err
	}
	lowered, model, err := x.stored.Lowering(net, answer)
	if err != nil {
		return Witness{}, err
	}
	lowered.Settled = t.predicate.Settled
	traces, err := lowered.Decode(ctx, net, model)
	if err != nil {
		return Witness{}, &UndecidedError{err}
	}
	witness, err := s.confirm(ctx, t, traces, initial)
	if isInternal(err) && net.Assignments && !x.stored.Meaning.SatProvesReachable {
		// With assignments, where some firings end depends on their order.
		return Witness{}, &UndecidedError{errors.New("the run that was found for the solution does not end in the situation")}
	}
	return witness, x.blame(err)
}

// blame makes a false witness a fault of the file: that may have been edited, so it is not known to be one of ours.
func (x *Exported) blame(err error) error {
	if failure, internal := errors.AsType[*InternalError](err); internal {
		return x.file.Whole("a model of this problem is no witness: %v", failure.Cause)
	}
	return err
}
