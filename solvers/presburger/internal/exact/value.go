package exact

// Value is Real + Delta*δ for a positive infinitesimal δ, which makes x < c the bound x <= c - δ
// (Dutertre and de Moura, 2006).
type Value struct{ Real, Delta Rat }

// Sub returns v - w.
func (v Value) Sub(w Value) Value { return Value{v.Real.Sub(w.Real), v.Delta.Sub(w.Delta)} }

// Scale returns c*v.
func (v Value) Scale(c Rat) Value { return Value{v.Real.Mul(c), v.Delta.Mul(c)} }

// AddScaled adds c*w to v.
func (v *Value) AddScaled(c Rat, w *Value) {
	if v.Real = v.Real.AddMul(c, w.Real); !w.Delta.IsZero() {
		v.Delta = v.Delta.AddMul(c, w.Delta)
	}
}

// Cmp returns the sign of v - w.
func (v *Value) Cmp(w *Value) int {
	if order := v.Real.Cmp(w.Real); order != 0 || v.Delta.num|w.Delta.num == 0 {
		return order
	}
	return v.Delta.Cmp(w.Delta)
}

// IsInt reports whether v is an integer.
func (v *Value) IsInt() bool { return v.Real.IsInt() && v.Delta.IsZero() }

// Floor returns the greatest integer that is at most v.
func (v Value) Floor() Value {
	if v.Real.IsInt() && v.Delta.Sign() < 0 {
		return Value{Real: v.Real.Sub(One())}
	}
	return Value{Real: v.Real.Floor()}
}
