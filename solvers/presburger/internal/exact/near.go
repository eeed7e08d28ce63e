package exact

import "math"

// Near returns a simple fraction that differs from x by no more than rounding errors tend to, if there is one.
// It follows the continued fraction.
func Near(x float64) Rat {
	if !(math.Abs(x) < 1<<62) {
		return Rat{}
	}
	whole := math.Round(x)
	part, tolerance := math.Abs(x-whole), 1e-10+1e-13*math.Abs(x)
	if part < 100*tolerance {
		return Int(int64(whole))
	}
	num, den, numBefore, denBefore := 0.0, 1.0, 1.0, 0.0
	for rest := part; math.Abs(num/den-part) > tolerance && den < 1<<24 && rest > tolerance; {
		term := math.Floor(1/rest + 1e-9)
		rest = 1/rest - term
		num, den, numBefore, denBefore = term*num+numBefore, term*den+denBefore, num, den
	}
	return Int(int64(whole)).Add(Int(int64(math.Copysign(num, x-whole))).Div(Int(int64(den))))
}
