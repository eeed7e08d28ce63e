package mpsat

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/atomicfile"
)

// sealStart begins the first line of what -Up writes, which is otherwise the net's own text. Workcraft only hands
// that file back. It holds no prefix: validating one takes as long as building it, and many questions need none.
const sealStart = "# reachsat-mpsat: safe and consistent "

// seal vouches for a text, but not for an edited one.
func seal(text string) string { return fmt.Sprintf("%s%x", sealStart, sha256.Sum256([]byte(text))) }

func (c *call) store(ctx context.Context, text string) error {
	if _, err := c.decide(ctx, nil); err != nil {
		return err
	} else if c.vetted {
		text = seal(text) + "\n" + text
	}
	return atomicfile.Write(c.output, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// readNet reads a .g text under any name, and returns it without its seal.
func (c *call) readNet() (string, error) {
	file, err := readText(c.input)
	if fault, ok := errors.AsType[*source.Diagnostic](err); ok {
		return "", fmt.Errorf("%w (%s)", c.foreignInput(), fault.Message)
	} else if err != nil {
		return "", err
	}
	text := file.Text
	if first, rest, _ := strings.Cut(text, "\n"); strings.HasPrefix(first, sealStart) {
		text, c.vetted = rest, first == seal(rest)
	} else if strings.HasPrefix(strings.TrimSpace(text), "<") { // XML
		return "", c.foreignInput()
	}
	model, err := load.Read(strings.NewReader(file.Text), c.input, "g")
	if err != nil {
		return "", err
	}
	if c.net = model.Net; c.vetted {
		return text, nil
	}
	for _, warning := range model.Warnings {
		c.warn("%v", warning)
	}
	return text, c.inspect()
}

func (c *call) foreignInput() error {
	return fmt.Errorf("%s is neither a .g file nor the output of this program's %s", c.input, unfoldFlag)
}

// inspect reports what MPSAT does about the structure of a net.
func (c *call) inspect() error {
	var sources, sinks trace.Trace
	for t, info := range c.net.Transitions {
		if len(info.Pre) == 0 {
			sources = append(sources, petri.Transition(t))
		} else if len(info.Post) == 0 {
			sinks = append(sinks, petri.Transition(t))
		}
	}
	var crowded []string
	for _, place := range c.net.Places {
		if place.Initial > 1 {
			crowded = append(crowded, place.Name)
		}
	}
	switch {
	case crowded != nil:
		return fmt.Errorf("the initial marking is not safe: place(s) %s", strings.Join(crowded, ", "))
	case sources != nil:
		return fmt.Errorf("the net contains %d transition(s) with empty preset: %s", len(sources), c.spell(sources))
	case sinks != nil:
		c.warn("the net contains %d transition(s) with empty postset: %s", len(sinks), c.spell(sinks))
	}
	for _, s := range c.net.Signals {
		if s.Kind != petri.Dummy && s.Declared == petri.Unknown && !slices.ContainsFunc(s.Transitions, c.isDirected) {
			c.warn("signal %s is assigned initial value 0", s.Name)
		}
	}
	return nil
}

func (c *call) isDirected(t petri.Transition) bool {
	edge := c.net.Transitions[t].Edge
	return edge == petri.Rise || edge == petri.Fall
}

func (c *call) spell(steps trace.Trace) string { return strings.Join(steps.Names(c.net), ", ") }

// causes returns the steps of a run of a safe net that its last one depends on, and that one.
func causes(net *petri.Net, steps trace.Trace) trace.Trace {
	var kept trace.Trace
	needed := map[petri.Place]bool{}
	for _, t := range slices.Backward(steps) {
		before := len(needed)
		for _, a := range net.Transitions[t].Post {
			delete(needed, a.Place)
		}
		if kept == nil || len(needed) < before {
			kept = append(kept, t)
			for _, a := range net.Transitions[t].Pre {
				needed[a.Place] = true
			}
		}
	}
	slices.Reverse(kept)
	return kept
}
