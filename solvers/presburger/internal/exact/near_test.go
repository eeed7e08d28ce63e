package exact

import (
	"math"
	"testing"
)

func TestNear(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0", 3 - 1e-12: "3", -0.5: "-1/2", 2.0/3 + 1e-13: "2/3", -1234.0 / 4999: "-1234/4999", 1e6 + 0.2: "5000001/5", math.Inf(1): "0",
	} {
		if got := Near(x).String(); got != want {
			t.Errorf("Near(%v) = %s, want %s", x, got, want)
		}
	}
}
