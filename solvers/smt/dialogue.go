package smt

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/smtlib"
	"github.com/reachsat/reachsat/solvers/internal/process"
)

// dialogue is one process and what it has been told. After an error it is of no more use.
type dialogue struct {
	process   *process.Process
	logic     smtlib.Logic
	printer   *smtlib.Printer
	output    *process.Output
	responses *smtlib.Responses
	told      struct{ clauseLits, weighted, numbers, linear int }
}

// reply is an answer with its model or its core.
type reply struct {
	cnf.Answer
	core []cnf.Lit
}

func begin(command process.Command, logic smtlib.Logic) (*dialogue, error) {
	p, err := command.Start()
	if err != nil {
		return nil, err
	}
	d := &dialogue{process: p, logic: logic, printer: smtlib.NewPrinter(p.Input()), output: p.Output(0)}
	d.responses = smtlib.NewResponses("output", d.output)
	d.printer.Command("(set-option :print-success false)") // the standard's default is true
	d.printer.EnableCores()
	d.printer.Begin(logic)
	return d, nil
}

func (d *dialogue) ask(ctx context.Context, p *cnf.Problem, clauses, assumptions []cnf.Lit) (r reply, err error) {
	d.output.Remaining = process.OutputLimit(int(p.Vars) + len(p.Numbers))
	err = d.exchange(ctx, func() {
		d.tellNews(p, clauses)
		d.printer.CheckSat(assumptions...)
	}, func() (err error) {
		r.Outcome, err = d.responses.Status()
		return err
	})
	switch {
	case err != nil:
	case r.Outcome == cnf.Satisfiable && int(p.Vars)+len(p.Numbers) > 0:
		err = d.exchange(ctx, func() { d.printer.GetValues() }, func() error {
			model, err := d.responses.Values(p.Vars, len(p.Numbers))
			if err == nil {
				r.Answer = *model
			}
			return err
		})
	case r.Outcome == cnf.Unsatisfiable && len(assumptions) > 0:
		err = d.exchange(ctx, d.printer.GetUnsatAssumptions, func() (err error) {
			if r.core, err = d.responses.Literals(p.Vars); err == nil && !within(r.core, assumptions) {
				return errors.New("its core has a literal that was not assumed")
			}
			return err
		})
	}
	return r, err
}

func within(some, all []cnf.Lit) bool {
	sorted := slices.Sorted(slices.Values(all))
	return !slices.ContainsFunc(some, func(l cnf.Lit) bool {
		_, found := slices.BinarySearch(sorted, l)
		return !found
	})
}

func (d *dialogue) tellNews(p *cnf.Problem, clauses []cnf.Lit) {
	d.printer.DeclareBooleans(p.Vars)
	for _, domain := range p.Numbers[d.told.numbers:] {
		d.printer.DeclareNumber(domain)
	}
	for rest := clauses[d.told.clauseLits:]; len(rest) > 0; {
		end := slices.Index(rest, 0)
		d.printer.AssertClause(rest[:end])
		rest = rest[end+1:]
	}
	for _, c := range p.Weighted[d.told.weighted:] {
		d.printer.AssertWeighted(c)
	}
	for _, c := range p.Linear[d.told.linear:] {
		d.printer.AssertLinear(c)
	}
	d.told.clauseLits, d.told.weighted, d.told.numbers, d.told.linear = len(clauses), len(p.Weighted), len(p.Numbers), len(p.Linear)
}

func (d *dialogue) exchange(ctx context.Context, say func(), hear func() error) error {
	return d.process.Exchange(ctx, func() error {
		say()
		return d.printer.Flush()
	}, func() error {
		err := hear()
		if err != nil && d.output.Ended {
			return fmt.Errorf("%w; %w", err, d.process.Failure())
		}
		return err
	})
}
