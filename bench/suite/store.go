package suite

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/atomicfile"
)

// Digest is a short name for a value, by its JSON.
func Digest[T any](value T) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(value) // it is given only strings, numbers and structs of them
	return fmt.Sprintf("%.10x", hash.Sum(nil))
}

// storeMark is a file that keeps the inputs beside it out of the suites.
const storeMark = ".reachsat-inputs"

// store returns the path of an input. The path depends on the text, so a job never finds its input changed.
func (p *planner) store(name, text string) string {
	path := filepath.Join(p.Inputs, Digest(text)+"-"+name)
	if info, err := os.Stat(path); err == nil && info.Size() == int64(len(text)) {
		return path
	}
	must(os.MkdirAll(p.Inputs, 0o777))
	must(os.WriteFile(filepath.Join(p.Inputs, storeMark), nil, 0o666))
	must(atomicfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}))
	return path
}

// asUTF8 spells out the bytes of a file's name that JSON cannot hold.
func asUTF8(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return strings.Trim(strconv.Quote(name), `"`)
}

// portable returns a path to a file's contents that a job can hold.
func (p *planner) portable(path string) string {
	if utf8.ValidString(path) {
		return path
	}
	return p.store(strings.ToValidUTF8(filepath.Base(path), "_"), string(source.Must(os.ReadFile(path))))
}
