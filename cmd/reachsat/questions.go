package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/catalogue"
	"github.com/reachsat/reachsat/internal/stats"
)

// questions are the flags that say what to ask of a model.
type questions struct {
	asked   []question // in the order of the command line
	dummies reach.Reading
	prefix  string
	design

	posed func([]check.Property) // if not nil, is told the properties before the model is read
}

type question struct {
	kind questionKind
	text string
}

type questionKind uint8

const (
	byName questionKind = iota
	byExpression
	byFile
	byInvariant
)

func (q *questions) register(cmd *cobra.Command) {
	add := func(kind questionKind) func(string) error {
		return func(text string) error {
			q.asked = append(q.asked, question{kind, text})
			return nil
		}
	}
	flags := cmd.Flags()
	flags.FuncP("property", "p", "a standard property, by `NAME`; 'reachsat properties' lists them", add(byName))
	flags.FuncP("expression", "e", "a Reach `TEXT` that describes a bad situation", add(byExpression))
	flags.FuncP("file", "f", "a `FILE` with such a text, a LoLA formula, or formulas of the Model Checking Contest", add(byFile))
	flags.Func("invariant", "a signal `ASSERTION` that must always be true, such as 'a -> !b'", add(byInvariant))
	flags.Func("dummies", "`READING` of @ in an STG: direct, through or settled (MPSAT's -F, -Fe and -Fs)", func(text string) error {
		return q.dummies.UnmarshalText([]byte(text))
	})
	q.design.register(cmd)
	flags.StringVar(&q.prefix, "prefix", "", "use the stored prefix in `FILE`.mci, after validating it")
}

// foresee returns the properties as far as the command line tells them, before any file is read.
func (q *questions) foresee(format load.Format) (properties []check.Property) {
	if len(q.asked) == 0 {
		return catalogue.Typical(format)
	}
	for _, asked := range q.asked {
		if asked.kind != byName {
			properties = append(properties, check.Property{Name: asked.text})
		} else if named, err := check.Named(strings.Split(asked.text, ",")...); err == nil { // a wrong name is reported later
			properties = append(properties, named...)
		}
	}
	return properties
}

// pose reads the properties, if any are asked for, and the model. It completes the options.
func (q *questions) pose(ctx context.Context, cmd *cobra.Command, f *files, path string, options *check.Options) (*model, []check.Property, error) {
	var properties []check.Property
	for _, question := range q.asked {
		more, err := question.read(ctx, cmd, f)
		if err != nil {
			return nil, nil, err
		}
		properties = append(properties, more...)
	}
	if q.posed != nil && len(properties) > 0 {
		q.posed(properties)
	}
	m, err := f.readModel(ctx, cmd, path)
	if err == nil {
		err = refuseFlags(cmd, m.Kind())
	}
	if err == nil {
		m.Net, err = q.declared.Apply(m.Net)
	}
	if err == nil {
		err = q.addEnvironment(ctx, cmd, f, properties)
	}
	if options.Dummies = q.dummies; err == nil && q.prefix != "" {
		options.Prefix, err = readInput(ctx, cmd, f, q.prefix, func(r io.Reader, name string) (*unfold.Prefix, error) {
			stored, err := load.Bytes(r, name, largeFileBytes(*options))
			if err != nil {
				return nil, err
			}
			p, err := unfold.ReadMCI(ctx, strings.NewReader(stored.Text), m.Net)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			return p, nil
		})
	}
	return m, properties, err
}

func (q question) read(ctx context.Context, cmd *cobra.Command, f *files) ([]check.Property, error) {
	defer stats.Enter(ctx, stats.Read).Leave()
	text, parse := &source.File{Name: "<expression>", Text: q.text}, check.Reach
	switch q.kind {
	case byName:
		return check.Named(strings.Split(q.text, ",")...)
	case byInvariant:
		text.Name, parse = "<invariant>", check.Invariant
	case byFile:
		var err error
		if text, err = readInput(ctx, cmd, f, q.text, load.Text); err != nil {
			return nil, err
		}
		if formula.Recognise(text) {
			return readFormulas(q.text, text)
		}
	}
	property, err := parse(q.text, text)
	return []check.Property{property}, err
}

func readFormulas(name string, text *source.File) (properties []check.Property, err error) {
	formulas, err := formula.Read(text)
	for _, f := range formulas {
		properties = append(properties, check.Formula(name, f))
	}
	return properties, err
}
