package source

import (
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strings"
)

// HoldsResults reports whether a text starts as JSON objects do, or an array of them.
func (f *File) HoldsResults() bool {
	rest := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(f.Text), "["))
	rest, braced := strings.CutPrefix(rest, "{")
	return braced && strings.HasPrefix(strings.TrimSpace(rest), `"`)
}

// Results yields the JSON values of a file that a check wrote, or of an array of them, each with where it starts.
// A number that is decoded into an interface is a [json.Number]. It aborts at a value that is not a T.
func Results[T any](f *File) iter.Seq2[Offset, T] {
	return func(yield func(Offset, T) bool) {
		decoder := json.NewDecoder(strings.NewReader(f.Text))
		for decoder.UseNumber(); ; {
			var result T
			rest := strings.TrimLeft(f.Text[decoder.InputOffset():], " \t\r\n")
			at := Offset(len(f.Text) - len(rest))
			var err error
			if strings.HasPrefix(rest, "[") || strings.HasPrefix(rest, "]") {
				_, err = decoder.Token()
			} else if err = decoder.Decode(&result); err == nil && !yield(at, result) {
				return
			}
			if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mistyped.Field != "" {
				f.AbortAt(at, "not the result of a check: %q cannot be this %s", strings.ToLower(mistyped.Field), mistyped.Value)
			} else if errors.Is(err, io.EOF) && rest == "" {
				return
			} else if err != nil {
				f.AbortAt(at, "not the result of a check: %v", err)
			}
		}
	}
}
