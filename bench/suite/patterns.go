package suite

import (
	"errors"
	"regexp"
)

// Patterns read the output of an outside tool. In each, ^ and $ match at every line.
type Patterns struct {
	Holds       Pattern `toml:"holds" json:"holds,omitzero"`
	Violated    Pattern `toml:"violated" json:"violated,omitzero"`
	Value       Pattern `toml:"value" json:"value,omitzero"` // its last group is a bound
	GivesUp     Pattern `toml:"gives-up" json:"gives_up,omitzero"`
	OutOfMemory Pattern `toml:"out-of-memory" json:"out_of_memory,omitzero"`
}

// fitting keeps a number in the output from answering a question for a verdict, and a verdict one for a bound.
func (p Patterns) fitting(q question) Patterns {
	if q.kind == boundKind {
		p.Holds, p.Violated = Pattern{}, Pattern{}
	} else {
		p.Value = Pattern{}
	}
	return p
}

// Pattern is a regular expression. The zero value matches nothing.
type Pattern struct {
	text     string
	compiled *regexp.Regexp
}

// UnmarshalText compiles it.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	if p.text = string(text); p.text == "" {
		return errors.New("an empty pattern would match every output")
	} else if _, err = regexp.Compile(p.text); err == nil {
		p.compiled, err = regexp.Compile("(?m)" + p.text)
	}
	return err
}

// MarshalText returns it as it was written.
func (p Pattern) MarshalText() ([]byte, error) { return []byte(p.text), nil }

// Find returns the last group of the first match, or the match if there are no groups.
func (p Pattern) Find(output string) (text string, found bool) {
	if p.compiled != nil {
		if groups := p.compiled.FindStringSubmatch(output); groups != nil {
			return groups[len(groups)-1], true
		}
	}
	return "", false
}
