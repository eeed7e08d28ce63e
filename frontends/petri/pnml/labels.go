package pnml

import (
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/source/markup"
)

// label is a property of a node or an arc. Tools write one as a child element or as an attribute.
type label struct {
	at          source.Offset
	name, text  string
	isAttribute bool
}

// labels reads an element to its end, and passes each of the named labels that is not empty to use.
func (r *reader) labels(e markup.Element, names []string, use func(label) error) error {
	for _, a := range e.Attributes {
		name, text := a.Name, strings.TrimSpace(a.Value)
		if text == "" {
			continue
		}
		if slices.Contains(names, name) {
			if err := use(label{e.At, name, text, true}); err != nil {
				return err
			}
		} else if feature := featureOf(name); feature != "" {
			return r.refuse(e.At, feature, "attribute "+name)
		}
	}
	return r.Children(func(child markup.Element) error {
		switch {
		case child.Name == "toolspecific":
			return r.toolSpecific(child, use)
		case child.Name == "delay":
			return r.delay(child)
		case !slices.Contains(names, child.Name), r.spellsDots(child.Name) && e.Name != "arc":
			return r.other(child)
		}
		text, err := r.labelText(child, r.insideLabel)
		if err != nil || text == "" {
			return err
		}
		return use(label{child.At, child.Name, text, false})
	})
}

// labelText returns the text of a label, from wherever tools put it. Its other children go to rest.
func (r *reader) labelText(e markup.Element, rest func(markup.Element) error) (string, error) {
	var text string
	// The blanks keep two values from running together into one number.
	add := func(value string) {
		if value = strings.TrimSpace(value); text == "" {
			text = value
		} else if value != "" {
			text = source.Clip(text) + " " + value
		}
	}
	add(e.Attribute("value"))
	bare, err := r.Content(func(child markup.Element) error {
		if child.Name != "text" && child.Name != "value" {
			return rest(child)
		}
		value, err := r.Content(rest)
		add(value)
		return err
	})
	add(bare)
	return text, err
}

// insideLabel is stricter than other, because any further child might hold the label's value.
func (r *reader) insideLabel(e markup.Element) error {
	if e.Name == "graphics" || e.Name == "toolspecific" {
		return r.Skip(e)
	}
	return r.refuseElement(e)
}

// count is a number that a file may state more than once, but only consistently.
type count struct {
	value  petri.Tokens
	stated bool
}

func (r *reader) setCount(c *count, l label, what string, least petri.Tokens) error {
	// PIPE lists the colours of its tokens, and calls the only one of a plain net Default.
	text := strings.TrimPrefix(l.text, "Default,")
	if value, named := r.constants[text]; named {
		text = value
	}
	if strings.Contains(text, ",") && !source.IsDigit(l.text[0]) {
		return r.refuseLabel(l, colouredNets)
	}
	value, err := source.Number(r.File, l.at, strings.TrimSpace(text), what, least, petri.MaxTokens)
	if err != nil {
		return err
	}
	if c.stated && c.value != value {
		return r.At(l.at, "%s is given both as %d and as %d", what, c.value, value)
	}
	*c = count{value, true}
	return nil
}
