package reach

import (
	"fmt"
	"strings"
)

// Reading says how `@` treats the dummy transitions of an STG.
type Reading uint8

// The readings. MPSAT has the last three, as -F, -Fe and -Fs.
const (
	Default Reading = iota // `@signal` looks through dummies; `@transition` and `@event` do not
	Direct                 // nothing looks through dummies
	Through                // every `@` looks through dummies
	Settled                // as Through, and the states just after a dummy are left out
)

var readingNames = [...]struct{ word, flag string }{
	Default: {"default", "default"},
	Direct:  {"direct", "F"},
	Through: {"through", "Fe"},
	Settled: {"settled", "Fs"},
}

func (r Reading) String() string {
	if r > Settled {
		return fmt.Sprintf("Reading(%d)", r)
	}
	return readingNames[r].word
}

// UnmarshalText accepts a reading's name or MPSAT's flag for it, in any case, with or without a dash.
func (r *Reading) UnmarshalText(text []byte) error {
	name := strings.TrimPrefix(string(text), "-")
	for reading, names := range readingNames {
		if strings.EqualFold(name, names.word) || strings.EqualFold(name, names.flag) {
			*r = Reading(reading)
			return nil
		}
	}
	return fmt.Errorf("%q is no reading of dummies; the choices are direct (F), through (Fe) and settled (Fs)", text)
}
