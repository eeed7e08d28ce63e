// Package load reads and writes models, in any of the formats of its table.
package load

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// Model is what a file describes: a net, a VASS with balloons, or a program.
type Model struct {
	Name     string // of the file
	Format   string // the name of the one in which it was read
	Net      *petri.Net
	Target   *formula.Formula // the file's own property of its net, or nil
	Balloons *vassb.System
	Program  *program.Program
	Warnings []*source.Diagnostic

	text string
}

// Digest returns the SHA-256 of the file's text, in hexadecimal.
func (m *Model) Digest() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(m.text))) }

// File reads the model at a path. An empty format stands for the one that the extension implies.
// An error is a [*source.Diagnostic].
func File(path, format string) (*Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()
	return Read(file, path, format)
}

// Read is like [File] for a stream. The name appears in messages and supplies the extension.
func Read(r io.Reader, name, format string) (*Model, error) {
	chosen, err := chooseFormat(name, format)
	if err != nil {
		return nil, err
	}
	text, err := readFile(r, name, MaxTextBytes, chosen.Name != archiveFormat)
	if err != nil {
		return nil, err
	}
	model, err := chosen.read(text)
	if err != nil {
		return nil, err
	}
	model.Format = chosen.Name
	model.Name, model.text = name, text.Text
	return model, nil
}
