package check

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

// headerStart opens the comments of an export, and is followed by the version of their format. With them an answer
// is decoded from the file alone, so no later change to an encoding can strand a stored export.
const headerStart = "reachsat export "

// Origin identifies the file of a model.
type Origin struct {
	Path   string
	Format string // "" if the extension says it
	Digest string // of its text
}

// header is what an export says about itself, as one "key value" comment each.
type header struct {
	Origin
	property string
	language language
	text     string // "" for a standard property
	dummies  reach.Reading
	declared Declarations
	engine   string
	encoding string // for people only
	states   int
	meaning  lowering.Meaning
	sought   bool // the property holds if the situation is reachable; for people only

	run     *quantity // see [lowering.Lowering]; nil if every model counts
	starts  []entry
	firings []entry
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
func (h *header) version() string {
	if h.declared.Mutexes != nil || h.declared.Exceptions != nil {
		return "3"
	}
	loops := slices.ContainsFunc(h.firings, func(e entry) bool { return len(e.names) > 1 })
	return either(loops || h.sought || h.run != nil || h.starts != nil, "2", "1")
}

func (h *header) lines(format ExportFormat) []string {
	reachable, unreachable := either(h.sought, "holds", "violated"), either(h.sought, "violated", "holds")
	lines := []string{
		headerStart + h.version(),
		fmt.Sprintf("model %+q", h.Path), fmt.Sprintf("format %+q", h.Format), "sha256 " + h.Digest,
		fmt.Sprintf("property %+q", h.property), "language " + string(h.language), fmt.Sprintf("text %+q", h.text),
		"dummies " + h.dummies.String(), "engine " + h.engine, "encoding " + h.encoding, fmt.Sprint("states ", h.states),
		"sat " + fmt.Sprintf(either(h.meaning.SatProvesReachable, satProves, satSuggests), reachable),
		"unsat " + either(h.meaning.UnsatProvesUnreachable, fmt.Sprintf(unsatProves, unreachable), unsatIsOpen),
	}
	for _, mutex := range h.declared.Mutexes {
		lines = append(lines, fmt.Sprintf("mutex %+q", mutex))
	}
	for _, exception := range h.declared.Exceptions {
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

func parseHeader(lines []string, format ExportFormat) (*header, error) {
	if len(lines) == 0 || !strings.HasPrefix(lines[0], headerStart) {
		return nil, errors.New("it has no header of 'reachsat export'")
	}
	if version := strings.TrimSpace(lines[0][len(headerStart):]); !slices.Contains([]string{"1", "2", "3"}, version) {
		return nil, errors.New("it was written by a later version of reachsat")
	}
	h, seen := &header{}, map[string]bool{}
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

func (h *header) set(key, value string, format ExportFormat) (err error) {
	switch key {
	case "model":
		h.Path, err = strconv.Unquote(value)
	case "format":
		h.Format, err = strconv.Unquote(value)
	case "sha256":
		h.Digest = value
	case "property":
		h.property, err = strconv.Unquote(value)
	case "language":
		h.language = language(value)
	case "text":
		h.text, err = strconv.Unquote(value)
	case "dummies":
		err = h.dummies.UnmarshalText([]byte(value))
	case "mutex":
		value, err = strconv.Unquote(value)
		h.declared.Mutexes = append(h.declared.Mutexes, value)
	case "except":
		value, err = strconv.Unquote(value)
		h.declared.Exceptions = append(h.declared.Exceptions, value)
	case "engine":
		h.engine = value
	case "states":
		if h.states, err = strconv.Atoi(value); h.states < 1 || h.states > predicate.MaxStates || h.firings != nil || h.starts != nil {
			err = strconv.ErrRange
		}
	case "sat":
		h.meaning.SatProvesReachable = isVerdict(value)
	case "unsat":
		h.meaning.UnsatProvesUnreachable = isVerdict(value)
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

func (h *header) appendEntry(entries []entry, text string, format ExportFormat) ([]entry, error) {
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
