package report

import (
	"fmt"
	"io"
	"strings"

	pretty "github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

// table has names under the headings "instance" and "column", and figures under the others.
type table struct {
	Title, Caption string
	Header         []string
	Rows           [][]string
}

// Style is a way of writing tables as text.
type Style int

// The styles.
const (
	Plain Style = iota
	Markdown
)

// document is a sequence of paragraphs. Empty lists and tables are left out.
type document struct {
	style      Style
	paragraphs []string
}

// lineWidth is where plain prose is wrapped.
const lineWidth = 110

func (d *document) escape(plain string) string {
	if d.style == Plain {
		return plain
	}
	var escaped strings.Builder
	for i, r := range plain {
		// An underscore after a letter or digit opens no emphasis, and the table library escapes bars.
		if strings.ContainsRune("\\`*[]<>&~$", r) || r == '_' && (i == 0 || !isAlphanumeric(plain[i-1])) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

func isAlphanumeric(b byte) bool {
	return '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}

func (d *document) prose(sentences string) {
	lines := strings.Split(text.WrapSoft(d.escape(sentences), lineWidth), "\n")
	d.paragraphs = append(d.paragraphs, strings.Join(each(lines, strings.TrimSpace), "\n"))
}

func (d *document) titled(title, body string) {
	if d.style == Markdown {
		d.paragraphs = append(d.paragraphs, "### "+d.escape(title), body)
	} else {
		d.paragraphs = append(d.paragraphs, title+"\n"+body)
	}
}

func (d *document) list(title string, items []string) {
	if len(items) > 0 {
		d.titled(title, "- "+strings.Join(each(items, d.escape), "\n- "))
	}
}

func (d *document) table(t table) {
	if len(t.Rows) == 0 {
		return
	}
	cells := func(row []string) pretty.Row { return each(row, func(cell string) any { return d.escape(cell) }) }
	writer := pretty.NewWriter()
	writer.AppendHeader(cells(t.Header))
	writer.AppendRows(each(t.Rows, cells))
	var figures []pretty.ColumnConfig
	for i, heading := range t.Header {
		if heading != "instance" && heading != "column" {
			figures = append(figures, pretty.ColumnConfig{Number: i + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
		}
	}
	writer.SetColumnConfigs(figures)
	writer.SetStyle(pretty.Style{Box: pretty.BoxStyle{PaddingLeft: "  "}})
	if d.style == Markdown {
		d.titled(t.Title, writer.RenderMarkdown())
	} else {
		d.titled(t.Title, writer.Render())
	}
	if t.Caption != "" {
		d.prose(t.Caption)
	}
}

func (d *document) write(w io.Writer) error {
	_, err := fmt.Fprintln(w, strings.Join(d.paragraphs, "\n\n"))
	return err
}
