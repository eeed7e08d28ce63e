package plot

import (
	"math"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/go-analyze/charts/chartdraw"
)

// Axis is a named range of values with its ticks.
type Axis struct {
	Name     string
	Min, Max float64
	log      bool
	ticks    []chartdraw.Tick
}

// Log returns a logarithmic axis that covers two positive values.
func Log(name string, low, high float64) Axis {
	margin := max(1.2, math.Sqrt(3*low/high)) // a range of 1 to 3 has at least two ticks
	a := Axis{Name: name, Min: low / margin, Max: high * margin, log: true}
	first, last := int(math.Floor(math.Log10(a.Min))), int(math.Ceil(math.Log10(a.Max)))
	decades := math.Log10(a.Max / a.Min)
	for exponent := first; exponent <= last; exponent++ {
		for digit := 1; digit <= 9; digit++ {
			tick := chartdraw.Tick{Value: float64(digit) * math.Pow10(exponent)}
			if digit == 1 && exponent%(1+int(decades)/8) == 0 || decades < 3 && (digit == 2 || digit == 5) || decades < 0.75 {
				tick.Label = humanize.CommafWithDigits(tick.Value*(1+1e-12), max(0, -exponent))
			}
			if a.Min <= tick.Value && tick.Value <= a.Max {
				a.ticks = append(a.ticks, tick)
			}
		}
	}
	return a
}

// WithEdge extends a logarithmic axis by a place for the values that it does not cover, which it returns.
func (a Axis) WithEdge() (Axis, float64) {
	span := a.Max / a.Min
	edge := a.Max * math.Pow(span, 0.09)
	a.Max = edge * math.Pow(span, 0.03)
	a.ticks = append(slices.Clip(a.ticks), chartdraw.Tick{Value: edge, Label: "none"})
	return a, edge
}

// Count returns a linear axis from 0 to n or a little more, with ticks at round integers.
func Count(name string, n int) Axis {
	const maxTicks = 10
	step := 1
	for i := 0; n > step*maxTicks; i++ {
		step = step * []int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10, ...
	}
	a := Axis{Name: name, Max: float64(max(n, 1)) * 1.02}
	for value := 0; float64(value) <= a.Max; value += step {
		a.ticks = append(a.ticks, chartdraw.Tick{Value: float64(value), Label: humanize.Comma(int64(value))})
	}
	return a
}

// Names returns an axis that has the ith name at -i, so that they read downwards.
func Names(names []string) Axis {
	a := Axis{Min: 0.4 - float64(len(names)), Max: 0.6}
	for i, name := range names {
		a.ticks = append(a.ticks, chartdraw.Tick{Value: -float64(i), Label: clip(name)})
	}
	return a
}

func (a Axis) grid() (lines []chartdraw.GridLine) {
	for _, tick := range a.ticks {
		if tick.Label != "" {
			lines = append(lines, chartdraw.GridLine{Value: tick.Value})
		}
	}
	return lines
}

// scale is an axis as the library wants it. Its own logarithmic range has no values below 1.
type scale struct {
	chartdraw.ContinuousRange
	axis Axis
}

func (a Axis) scale() *scale {
	return &scale{chartdraw.ContinuousRange{Min: a.position(a.Min), Max: a.position(a.Max)}, a}
}

func (a Axis) position(value float64) float64 {
	if a.log {
		return math.Log(min(max(value, a.Min), a.Max))
	}
	return value
}

func (s *scale) Translate(value float64) int {
	return s.ContinuousRange.Translate(s.axis.position(value))
}

func (s *scale) GetTicks(chartdraw.ValueFormatter) []chartdraw.Tick { return s.axis.ticks }
