package check

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/reach"
)

// headerStart opens the comments of an export, and gives the version of their format. With them an answer is
// decoded from the file alone, so no later change to an encoding can strand a stored export.
const headerStart = "reachsat export 1"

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
	engine   string
	encoding string // for people only
	states   int
	meaning  lowering.Meaning
	firings  []storedFiring
}

// storedFiring says how often a transition fires: a numeric variable, or else a sum of Boolean ones.
type storedFiring struct {
	state      predicate.State
	transition string
	numeric    bool
	number     linear.Var
	digits     cnf.Digits
}

func (f *storedFiring) count(answer *cnf.Answer) *big.Rat {
	if f.numeric {
		return answer.Number(f.number)
	}
	return f.digits.Value(answer.Value)
}

// The meanings of the two answers.
const (
	satProves   = "violated: the situation is reachable, by firing the transitions below in their order"
	satSuggests = "a candidate only: violated if the transitions below can fire that often, in some order"
	unsatProves = "holds: the situation is unreachable"
	unsatIsOpen = "nothing: the problem leaves some runs out"
)

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func (h *header) lines(format ExportFormat) []string {
	lines := []string{
		headerStart,
		fmt.Sprintf("model %+q", h.Path), fmt.Sprintf("format %+q", h.Format), "sha256 " + h.Digest,
		fmt.Sprintf("property %+q", h.property), "language " + string(h.language), fmt.Sprintf("text %+q", h.text),
		"dummies " + h.dummies.String(), "engine " + h.engine, "encoding " + h.encoding, fmt.Sprint("states ", h.states),
		"sat " + either(h.meaning.SatProvesReachable, satProves, satSuggests),
		"unsat " + either(h.meaning.UnsatProvesUnreachable, unsatProves, unsatIsOpen),
		"legend fires STATE TIMES TRANSITION, where a true variable counts 1",
	}
	for _, f := range h.firings {
		lines = append(lines, fmt.Sprintf("fires %d %s %+q", f.state+1, f.times(format), f.transition))
	}
	return lines
}

// times spells a count as "n3", "b12" or "#5+1*b12+2*-b13".
func (f *storedFiring) times(format ExportFormat) string {
	literal := func(l cnf.Lit) string { return either(l.Negated(), "-", "") + format.boolean + fmt.Sprint(l.Var()) }
	switch d := f.digits; {
	case f.numeric:
		return fmt.Sprint("n", f.number)
	case d.Offset == 0 && slices.Equal(d.Weights, []int64{1}):
		return literal(d.Lits[0])
	}
	parts := []string{fmt.Sprint("#", f.digits.Offset)}
	for i, l := range f.digits.Lits {
		parts = append(parts, fmt.Sprintf("%d*%s", f.digits.Weights[i], literal(l)))
	}
	return strings.Join(parts, "+")
}

func parseHeader(lines []string, format ExportFormat) (*header, error) {
	if len(lines) == 0 || lines[0] != headerStart {
		if len(lines) > 0 && strings.HasPrefix(lines[0], "reachsat export ") {
			return nil, errors.New("it was written by a later version of reachsat")
		}
		return nil, errors.New("it has no header of 'reachsat export'")
	}
	h, seen := &header{}, map[string]bool{}
	for _, line := range lines[1:] {
		key, value, _ := strings.Cut(line, " ")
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
	case "engine":
		h.engine = value
	case "states":
		if h.states, err = strconv.Atoi(value); h.states < 1 || h.states > predicate.MaxStates || h.firings != nil {
			err = strconv.ErrRange
		}
	case "sat":
		h.meaning.SatProvesReachable = strings.HasPrefix(value, "violated")
	case "unsat":
		h.meaning.UnsatProvesUnreachable = strings.HasPrefix(value, "holds")
	case "fires":
		err = h.addFiring(value, format)
	}
	return err
}

func (h *header) addFiring(text string, format ExportFormat) (err error) {
	// A failure leaves err set; the values that come with it are not used.
	number := func(text string, bits int) int64 {
		n, failure := strconv.ParseInt(text, 10, bits)
		if failure != nil || n < 0 {
			err = strconv.ErrSyntax
		}
		return n
	}
	fields := append(strings.SplitN(text, " ", 3), "", "")
	f := storedFiring{state: predicate.State(number(fields[0], 32) - 1)}
	times := fields[1]
	if name, numeric := strings.CutPrefix(times, "n"); numeric {
		f.numeric, f.number = true, linear.Var(number(name, 32))
	} else {
		if !strings.HasPrefix(times, "#") {
			times = "#0+1*" + times
		}
		parts := strings.Split(times[1:], "+")
		f.digits.Offset = number(parts[0], 64)
		for _, part := range parts[1:] {
			weight, literal, _ := strings.Cut(part, "*")
			name, negated := strings.CutPrefix(literal, "-")
			l := cnf.Var(number(strings.TrimPrefix(name, format.boolean), 32)).Lit()
			if negated {
				l = l.Not()
			}
			f.digits.Lits, f.digits.Weights = append(f.digits.Lits, l), append(f.digits.Weights, number(weight, 64))
		}
	}
	name, failure := strconv.Unquote(fields[2])
	if failure != nil || f.state < 0 || int(f.state) >= h.states {
		return strconv.ErrSyntax
	}
	f.transition = name
	h.firings = append(h.firings, f)
	return err
}
