package picture

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The sizes of text, in pixels, as picture.css sets them.
const (
	nameSize   = 13.0
	detailSize = 10.5
	leading    = 1.2

	maxLines    = 4 // of a name or a detail; the tooltip has the whole name
	nameRunes   = 14
	detailRunes = 34
	tokenRunes  = 4 // that fit in a place
)

type line struct {
	text string
	size float64
}

// caption is the text of a node.
type caption struct {
	lines         []line
	width, height float64
}

func captionOf(n *node) (c caption) {
	add := func(text string, size float64, runes int) {
		for _, part := range wrap(printable(text), runes) {
			c.lines = append(c.lines, line{part, size})
			c.width, c.height = max(c.width, textWidth(part, size)), c.height+size*leading
		}
	}
	add(n.name, nameSize, nameRunes)
	for _, detail := range n.details {
		add(detail, detailSize, detailRunes)
	}
	if !fitsInPlace(n.tokens) {
		add(n.tokens, detailSize, 2*detailRunes)
	}
	return c
}

func fitsInPlace(tokens string) bool { return utf8.RuneCountInString(tokens) <= tokenRunes }

// wrap breaks text into lines of about so many characters, after a separator if there is one.
func wrap(text string, runes int) (lines []string) {
	const slack = 4 // a line may be this much longer, to spare a short last one
	rest := []rune(text)
	for len(rest) > runes+slack {
		if len(lines) == maxLines-1 {
			return append(lines, string(rest[:runes])+"…")
		}
		end := runes
		for i := runes; i > runes/3; i-- {
			if strings.ContainsRune(" _.,-", rest[i-1]) {
				end = i
				break
			}
		}
		lines, rest = append(lines, string(rest[:end])), rest[end:]
	}
	if len(rest) > 0 {
		lines = append(lines, string(rest))
	}
	return lines
}

// textWidth is a generous estimate for Helvetica and its like. The viewer chooses the font, so it cannot be measured.
func textWidth(text string, size float64) (width float64) {
	for _, r := range text {
		switch {
		case strings.ContainsRune("fijlrtI .,:;!|/'()[]-", r):
			width += 0.34
		case strings.ContainsRune("mwMW@%…", r) || r >= '⺀':
			width++
		case unicode.IsUpper(r) || r == '&':
			width += 0.74
		default:
			width += 0.6
		}
	}
	return width * size
}
