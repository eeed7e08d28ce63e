// Package load reads and writes models, in any of the formats of its table. It is the only front end that opens files.
package load

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"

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

	raw string // the file, after decompression
}

// Digest returns the SHA-256 of the file's text, in hexadecimal.
func (m *Model) Digest() string {
	text := m.raw
	if !strings.HasPrefix(text, zipMagic) {
		text = decodeUnicode(text) // exports hold digests, so this must not follow changes in decoding
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
}

// File reads the model at a path. An empty format stands for the one that the extension implies or,
// if that is missing or wrong, the content. An error is a [*source.Diagnostic].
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
	expected, refusal := chooseFormat(name, format)
	if refusal != nil && format != "" {
		return nil, refusal
	}
	raw, err := Bytes(r, name, MaxTextBytes)
	if err != nil {
		return nil, err
	} else if strings.Trim(raw.Text, " \t\r\n\ufeff") == "" {
		return nil, raw.Whole("the file is empty")
	}
	var model *Model
	if refusal == nil {
		model, refusal = readAs(expected, raw)
	}
	if refusal != nil {
		if model, err = readByContent(raw, expected, format != "", refusal); err != nil {
			return nil, err
		}
	}
	model.Name, model.raw = name, raw.Text
	return model, nil
}
