package plot

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

func TestALogarithmicAxisHasAFewTrueLabels(t *testing.T) {
	for low := 1e-4; low < 1e4; low *= 1.3 {
		for high := low; high < 1e9; high *= 1.7 {
			labels := 0
			for _, tick := range Log("", low, high).ticks {
				if tick.Label == "" {
					continue
				}
				labels++
				if said, err := strconv.ParseFloat(strings.ReplaceAll(tick.Label, ",", ""), 64); err != nil || math.Abs(said/tick.Value-1) > 1e-9 {
					t.Fatalf("%g is labelled %s", tick.Value, tick.Label)
				}
			}
			if labels < 2 || labels > 10 {
				t.Fatalf("%g to %g has %d labels", low, high, labels)
			}
		}
	}
}
