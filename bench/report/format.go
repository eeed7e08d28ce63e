package report

import (
	"math"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// none stands in a table where a figure does not apply.
const none = "-"

// figure has three significant digits, or all those before the point.
func figure(x float64) string {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return none
	case x == 0 || x >= 99.95:
		return humanize.Commaf(math.Round(x))
	}
	return strconv.FormatFloat(x, 'f', min(2-int(math.Floor(math.Log10(x*1.0005))), 4), 64)
}

func span(low, high float64) string {
	if figure(low) == none || figure(high) == none {
		return none
	}
	return figure(low) + " to " + figure(high)
}

func integer(n int) string { return humanize.Comma(int64(n)) }

func counted(n int, noun string) string { return integer(n) + " " + english.PluralWord(n, noun, "") }

func bytesText(n float64) string {
	if n <= 0 {
		return none
	}
	return humanize.IBytes(uint64(n))
}
