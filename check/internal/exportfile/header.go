package exportfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/reach"
)

// headerStart opens the comments of an export, and is followed by the version of their format.
const headerStart = "reachsat export "

// Header is what an export says about itself, as one "key value" comment each.
type Header struct {
	Path, Format, Digest string // of the model's file

	Property, Language  string
	Text                string // "" for a standard property
	Dummies             reach.Reading
	Mutexes, Exceptions []string // as they are declared on a command line
	Engine              string
	Meaning             lowering.Meaning
	Sought              bool // the property holds if the situation is reachable; for people only

	// [Encode] adds the rest.
	encoding string // for people only
	states   int
	run      *quantity // see [lowering.Lowering]; nil if every model counts
	starts   []entry
	firings  []entry
}

// entry says how many tokens a place starts with, or how often some transitions fire in turn.
type entry struct {
	state predicate.State
	quantity
	names []string
}

// The meanings of the two answers.
const (
	satProves   = "%s: the situation is reachable, by firing the transitions below in their order"
	satSuggests = "a candidate only: %s if the transitions below can fire that often, in some order"
	unsatProves = "%s: the situation is unreachable"
	unsatIsOpen = "nothing: the problem leaves some runs out"
)

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// version is the earliest that can say it all, so that as many readers as possible take the file.
func (h *Header) version() string {
	if h.Mutexes != nil || h.Exceptions != nil {
		return "3"
	}
	loops := slices.ContainsFunc(h.firings, func(e entry) bool { return len(e.names) > 1 })
	return either(loops || h.Sought || h.run != nil || h.starts != nil, "2", "1")
}

func (h *Header) lines(format Format) []string {
	reachable, unreachable := either(h.Sought, "holds", "violated"), either(h.Sought, "violated", "holds")
	lines := []string{
		headerStart + h.version(),
		fmt.Sprintf("model %+q", h.Path), fmt.Sprintf("format %+q", h.Format), "sha256 " + h.Digest,
		fmt.Sprintf("property %+q", h.Property), "language " + h.Language, fmt.Sprintf("text %+q", h.Text),
		"dummies " + h.Dummies.String(), "engine " + h.Engine, "encoding " + h.encoding, fmt.Sprint("states ", h.states),
		"sat " + fmt.Sprintf(either(h.Meaning.SatProvesReachable, satProves, satSuggests), reachable),
		"unsat " + either(h.Meaning.UnsatProvesUnreachable, fmt.Sprintf(unsatProves, unreachable), unsatIsOpen),
	}
	for _, mutex := range h.Mutexes {
		lines = append(lines, fmt.Sprintf("mutex %+q", mutex))
	}
	for _, exception := range h.Exceptions {
		lines = append(lines, fmt.Sprintf("except %+q", exception))
	}
	if h.run != nil {
		lines = append(lines, "legend run VARIABLE, where sat means nothing if that is false", "run "+h.run.spell(format))
	}
	list := func(key string, entries []entry) {
		for _, e := range entries {
			fields := []string{key, fmt.Sprint(e.state + 1), e.spell(format)}
			for _, name := range e.names {
				fields = append(fields, strconv.QuoteToASCII(name))
			}
			lines = append(lines, strings.Join(fields, " "))
		}
	}
	if h.starts != nil {
		lines = append(lines, "legend starts STATE TOKENS PLACE")
		list("starts", h.starts)
	}
	lines = append(lines, "legend fires STATE TIMES TRANSITION"+either(h.version() == "1", "", "...")+", where a true variable counts 1")
	list("fires", h.firings)
	return lines
}

var errNoHeader = errors.New("it has no header of 'reachsat export'")

func parseHeader(lines []string, format Format) (*Header, error) {
	if len(lines) == 0 || !strings.HasPrefix(lines[0], headerStart) {
		return nil, errNoHeader
	}
	if version := strings.TrimSpace(lines[0][len(headerStart):]); !slices.Contains([]string{"1", "2", "3"}, version) {
		return nil, errors.New("it was written by a later version of reachsat")
	}
	h, seen := &Header{}, map[string]bool{}
	for _, line := range lines[1:] {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		if seen[key] = true; h.set(key, value, format) != nil {
			return nil, fmt.Errorf("its header is damaged at %.80q", line)
		}
	}
	for _, key := range []string{"model", "sha256", "property", "language", "text", "dummies", "states", "sat", "unsat"} {
		if !seen[key] {
			return nil, fmt.Errorf("its header has no line %q", key)
		}
	}
	return h, nil
}

func (h *Header) set(key, value string, format Format) (err error) {
	switch key {
	case "model":
		h.Path, err = strconv.Unquote(value)
	case "format":
		h.Format, err = strconv.Unquote(value)
	case "sha256":
		h.Digest = value
	case "property":
		h.Property, err = strconv.Unquote(value)
	case "language":
		h.Language = value
	case "text":
		h.Text, err = strconv.Unquote(value)
	case "dummies":
		err = h.Dummies.UnmarshalText([]byte(value))
	case "mutex":
		value, err = strconv.Unquote(value)
		h.Mutexes = append(h.Mutexes, value)
	case "except":
		value, err = strconv.Unquote(value)
		h.Exceptions = append(h.Exceptions, value)
	case "engine":
		h.Engine = value
	case "states":
		if h.states, err = strconv.Atoi(value); h.states < 1 || h.states > predicate.MaxStates || h.firings != nil || h.starts != nil {
			err = strconv.ErrRange
		}
	case "sat":
		h.Meaning.SatProvesReachable = isVerdict(value)
	case "unsat":
		h.Meaning.UnsatProvesUnreachable = isVerdict(value)
	case "run":
		h.run = &quantity{}
		err = h.run.parse(value, format)
	case "starts":
		h.starts, err = h.appendEntry(h.starts, value, format)
	case "fires":
		h.firings, err = h.appendEntry(h.firings, value, format)
	}
	return err
}

func isVerdict(meaning string) bool {
	return strings.HasPrefix(meaning, "violated") || strings.HasPrefix(meaning, "holds")
}

func (h *Header) appendEntry(entries []entry, text string, format Format) ([]entry, error) {
	fields := append(strings.SplitN(text, " ", 3), "", "")
	state, _ := strconv.Atoi(fields[0])
	e := entry{state: predicate.State(state - 1)}
	if err := e.parse(fields[1], format); err != nil || state < 1 || state > h.states {
		return nil, strconv.ErrSyntax
	}
	for rest := fields[2]; rest != "" || e.names == nil; {
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil {
			return nil, err
		}
		name, _ := strconv.Unquote(quoted)
		e.names, rest = append(e.names, name), strings.TrimPrefix(rest[len(quoted):], " ")
	}
	return append(entries, e), nil
}
