package suite

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/source"
)

// table holds the verdicts of a file. A part of a key is empty if the file has no such column.
type table struct {
	cells   map[cellKey]cell
	contest bool
}

type cellKey struct{ path, property, k string }

type cell struct {
	word         string
	line, column int
}

func readTable(file *source.File, verdicts string) *table {
	t := &table{cells: map[cellKey]cell{}}
	for i, line := range strings.Split(file.Text, "\n") {
		if fields := strings.Fields(line); len(fields) > 2 && fields[0] == "FORMULA" {
			t.contest = true
			t.cells[cellKey{property: strings.ReplaceAll(fields[1], "_", "-")}] = cell{fields[2], i + 1, 1}
		}
	}
	if !t.contest {
		t.readRows(file, cmp.Or(verdicts, "verdict"))
	}
	return t
}

func (t *table) readRows(file *source.File, verdicts string) {
	reader := csv.NewReader(strings.NewReader(file.Text))
	reader.LazyQuotes, reader.FieldsPerRecord = true, -1
	if first, _, _ := strings.Cut(strings.TrimSpace(file.Text), "\n"); strings.Contains(first, "\t") {
		reader.Comma = '\t'
	} else if !strings.Contains(first, ",") {
		reader.Comma = ';' // as spreadsheets save it where the comma is the decimal sign
	}
	header, _ := reader.Read()
	index := func(names ...string) int {
		return slices.IndexFunc(header, func(title string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(title)) })
		})
	}
	model, property, k, verdict := index("model", "file"), index("property"), index("k"), index(verdicts)
	if verdict < 0 || model < 0 && property < 0 {
		file.AbortAt(0, `the header must name the column %q, and "model", "file" or "property"`, verdicts)
	}
	for {
		row, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF):
			return
		case err != nil:
			source.Abort(file.Whole("%v", err))
		case len(row) <= max(model, property, k, verdict):
			line, _ := reader.FieldPos(0)
			source.Abort(&source.Diagnostic{File: file.Name, Line: line, Column: 1, Message: "the row has too few fields"})
		}
		field := func(i int) string {
			if i < 0 {
				return ""
			}
			return strings.TrimSpace(row[i])
		}
		key := cellKey{property: strings.ReplaceAll(field(property), "_", "-"), k: field(k)}
		if model >= 0 {
			key.path = within(filepath.Dir(file.Name), field(model))
		}
		line, column := reader.FieldPos(verdict)
		t.cells[key] = cell{field(verdict), line, column}
	}
}
