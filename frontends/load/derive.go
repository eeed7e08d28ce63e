package load

import (
	"context"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/threads"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/shift"
	"github.com/reachsat/reachsat/internal/memory"
)

// Kind is a sort of model. Each reduces to the one before it.
type Kind uint8

// The kinds.
const (
	Net Kind = iota
	Balloons
	Program
)

func (k Kind) String() string {
	return [...]string{"a net", "a VASS with balloons", "a program"}[k]
}

// KindOf returns what a file holds. An empty format stands for the one that the extension implies.
// Where there is no such format it returns Net, and leaves the complaint to reading.
func KindOf(file, format string) Kind {
	chosen, _ := chooseFormat(file, format)
	return chosen.Kind
}

// FormatOf returns the format of a name, or for "" the one that the extension of a file implies.
func FormatOf(file, format string) (Format, error) { return chooseFormat(file, format) }

// Kind returns the sort of the model.
func (m *Model) Kind() Kind {
	switch {
	case m.Program != nil:
		return Program
	case m.Balloons != nil:
		return Balloons
	}
	return Net
}

func readProgram(file *source.File) (*Model, error) {
	p, err := program.Parse(file)
	return &Model{Program: p}, err
}

func readBalloons(file *source.File) (*Model, error) {
	system, err := vassb.Read(file)
	if err != nil {
		return nil, err
	}
	// States are declared by use, so a misspelt one would make the target unreachable without a word.
	entered := map[vassb.State]bool{system.Start: true}
	for _, e := range system.Edges {
		entered[e.To] = true
	}
	m := &Model{Balloons: system}
	if i := slices.IndexFunc(system.Targets, func(t vassb.Target) bool { return !entered[t.State] }); i >= 0 {
		m.Warnings = append(m.Warnings, file.Whole("no edge leads to %s, the state of a target", system.States[system.Targets[i].State]))
	}
	return m, nil
}

// Violations returns a VASS with balloons whose target is reachable exactly if a k-bounded run of the model,
// which is a program, violates a property. It keeps within so many bytes, unless that is 0.
func (m *Model) Violations(ctx context.Context, k int, property program.Property, bytes int64) (*Model, error) {
	system, err := threads.ToVASSB(ctx, memory.NewMeter(bytes/2), m.Program, k, property)
	if err != nil {
		return nil, fmt.Errorf("deriving a VASS with balloons: %w", err)
	}
	return &Model{Balloons: system}, nil
}

// deflate gives the conversion a net whose target is reachable exactly if one of the system is.
func (c *Conversion) deflate(ctx context.Context) error {
	translation, err := shift.ToNet(ctx, c.model.Balloons)
	if err != nil {
		return fmt.Errorf("deriving a net: %w", err)
	}
	condition, err := translation.Target.Condition()
	if err != nil {
		return err
	}
	// Few of its names are the user's, so it is no news that some are respelled.
	defer func() { c.Warnings = nil }()
	if c.model = (Model{Net: translation.Net}); !c.writer.target {
		c.rename()
		c.model.Target = targetOf(expression(c.model.Net, condition, condition.Root()))
		return nil
	}
	var box func(*petri.Net) formula.Expr
	if c.model.Net, box, err = boxed(translation.Net, condition); err != nil {
		return err
	}
	c.rename()
	c.model.Target = targetOf(box(c.model.Net))
	return nil
}
