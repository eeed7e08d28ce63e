package source

import (
	"encoding/json"
	"errors"
	"io"
	"iter"
	"strings"
)

// Results yields the JSON values of a file that a check wrote, each with where it starts. A number that is
// decoded into an interface is a [json.Number]. It aborts at a value that is not a T.
func Results[T any](f *File) iter.Seq2[Offset, T] {
	return func(yield func(Offset, T) bool) {
		decoder := json.NewDecoder(strings.NewReader(f.Text))
		for decoder.UseNumber(); ; {
			var result T
			at := Offset(len(f.Text) - len(strings.TrimLeft(f.Text[decoder.InputOffset():], " \t\r\n")))
			if err := decoder.Decode(&result); errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				f.AbortAt(at, "not the result of a check: %v", err)
			}
			if !yield(at, result) {
				return
			}
		}
	}
}
