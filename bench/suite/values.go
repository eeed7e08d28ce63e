package suite

import (
	"math"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
)

// The values of keys are structs and slices, so that the decoder lets them check their text and gives errors a position.

// valueError keeps the text, since the decoder gives a position only if that was a string.
type valueError struct{ text, expected string }

func (e *valueError) Error() string { return "expected " + e.expected }

// List is some strings. One of them needs no brackets.
type List []string

// UnmarshalText makes a list of one.
func (l *List) UnmarshalText(text []byte) error {
	*l = List{string(text)}
	return nil
}

// Word is a verdict or a bound.
type Word struct{ answer }

// UnmarshalText reads it.
func (w *Word) UnmarshalText(text []byte) (err error) {
	w.answer, err = parseAnswer(string(text))
	return err
}

// Duration is a positive time.
type Duration struct{ time.Duration }

// UnmarshalText reads it.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	if d.Duration, err = time.ParseDuration(string(text)); err != nil || d.Duration <= 0 || d.Duration > 10_000*time.Hour {
		return &valueError{string(text), `a positive duration such as "500ms", "30s" or "5m"`}
	}
	return nil
}

// Size is an amount of memory.
type Size struct{ Bytes int64 }

// UnmarshalText reads it.
func (s *Size) UnmarshalText(text []byte) error {
	bytes, err := humanize.ParseBytes(string(text))
	if s.Bytes = int64(bytes); err != nil || bytes < 1e6 || bytes > math.MaxInt64/2 {
		return &valueError{string(text), `a size from 1MB, such as "500MB" or "4GiB"`}
	}
	return nil
}

// Count is a small positive number.
type Count struct{ N int }

// UnmarshalText reads it.
func (c *Count) UnmarshalText(text []byte) (err error) {
	if c.N, err = strconv.Atoi(string(text)); err != nil || c.N < 1 || c.N > 1024 {
		return &valueError{string(text), "a number from 1 to 1024"}
	}
	return nil
}
