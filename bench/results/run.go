package results

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Names in a [Column].
const (
	// Reachsat is the tool of every column that is not an outside tool's.
	Reachsat = "reachsat"
	// Auto is the engine of a column that names none.
	Auto = "auto"
	// Default is the solver or the encoding of a column that names none.
	Default = "default"
)

// Instance is a question about a model: a row of a table.
type Instance struct {
	Model    string `json:"model"`
	Property string `json:"property"`
	// Given holds the options that are part of the question, such as "-k 1".
	Given string `json:"given,omitempty"`
}

func (i Instance) String() string {
	return Printable(i.Model) + " " + i.Question()
}

// Question is the property with what is given.
func (i Instance) Question() string { return Printable(strings.TrimSpace(i.Property + " " + i.Given)) }

// Column is a way of answering, as it was asked for. An outside tool has its own name as the
// engine, and [Default] as solver and encoding.
type Column struct {
	Tool     string `json:"tool"`
	Engine   string `json:"engine"`
	Solver   string `json:"solver"`
	Encoding string `json:"encoding"`
	// Flags holds further options of check, such as "--no-reduce".
	Flags string `json:"flags,omitempty"`
}

// Outside reports whether the column is another tool's.
func (c Column) Outside() bool { return c.Tool != Reachsat }

// String is a short label, such as "auto", "prefix/gini/at-most-one=product" or "cunf".
func (c Column) String() string {
	if c.Outside() {
		return Printable(c.Tool)
	}
	named := slices.DeleteFunc([]string{c.Engine, c.Solver, c.Encoding}, func(part string) bool { return part == Default })
	return Printable(strings.TrimSpace(strings.Join(named, "/") + " " + c.Flags))
}

// Run identifies one process of a campaign.
type Run struct {
	Instance
	Column
	Repeat int `json:"repeat"` // from 1
}

func (r Run) String() string {
	if r.Repeat > 1 {
		return fmt.Sprintf("%v [%v] #%d", r.Instance, r.Column, r.Repeat)
	}
	return fmt.Sprintf("%v [%v]", r.Instance, r.Column)
}

// Printable spells out the characters that would break a line or command a terminal.
func Printable(name string) string {
	var text strings.Builder
	for _, r := range name {
		if unicode.IsGraphic(r) {
			text.WriteRune(r)
		} else {
			text.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return text.String()
}
