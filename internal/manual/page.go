// Package manual tests the documentation: it runs the commands that a page shows, and checks its output, Go code
// and links. Only tests import it. docs/architecture.md describes the marks that a page can give it.
package manual

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// page is what can be tested of a Markdown file.
type page struct {
	blocks  []block
	links   []string
	anchors map[string]bool
}

// block is a code block, or a whole command within a sentence.
type block struct {
	line     int
	text     string
	language string
	mark     string // the HTML comment before it
}

func (b block) name() string { return fmt.Sprint("line ", b.line) }

var (
	markPattern    = regexp.MustCompile(`^<!-- (.*) -->\s*$`)
	inlineCommand  = regexp.MustCompile(`^reachsat .*examples/`)
	outsideAnchors = regexp.MustCompile(`[^\pL\pN _-]`)
)

func parse(source []byte) *page {
	p := &page{anchors: map[string]bool{}}
	lineAt := func(offset int) int { return 1 + bytes.Count(source[:offset], []byte("\n")) }
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			if n.Lines().Len() == 0 {
				break
			}
			b := block{line: lineAt(n.Lines().At(0).Start), text: string(n.Lines().Value(source)), mark: markBefore(n, source)}
			if fenced, ok := n.(*ast.FencedCodeBlock); ok {
				b.language = string(fenced.Language(source))
			}
			p.blocks = append(p.blocks, b)
		case *ast.CodeSpan:
			if code := plainText(n, source); inlineCommand.MatchString(code) {
				p.blocks = append(p.blocks, block{line: lineAt(n.FirstChild().(*ast.Text).Segment.Start), text: code})
			}
		case *ast.Link:
			p.links = append(p.links, string(n.Destination))
		case *ast.Image:
			p.links = append(p.links, string(n.Destination))
		case *ast.Heading:
			p.addAnchor(plainText(n, source))
		}
		return ast.WalkContinue, nil
	})
	return p
}

func markBefore(n ast.Node, source []byte) string {
	if html, ok := n.PreviousSibling().(*ast.HTMLBlock); ok {
		if match := markPattern.FindSubmatch(html.Lines().Value(source)); match != nil {
			return string(match[1])
		}
	}
	return ""
}

func plainText(n ast.Node, source []byte) (plain string) {
	if t, ok := n.(*ast.Text); ok {
		return strings.ReplaceAll(string(t.Value(source)), "\n", " ")
	}
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		plain += plainText(child, source)
	}
	return plain
}

// addAnchor names a heading as GitHub does.
func (p *page) addAnchor(heading string) {
	base := strings.ReplaceAll(outsideAnchors.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	anchor := base
	for n := 1; p.anchors[anchor]; n++ {
		anchor = fmt.Sprint(base, "-", n)
	}
	p.anchors[anchor] = true
}
