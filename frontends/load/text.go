package load

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/reachsat/reachsat/frontends/source"
)

// MaxTextBytes limits an input after decompression, so that a small archive cannot exhaust memory.
const MaxTextBytes = 512 << 20

// readBufferBytes is large enough for system calls not to show in the time taken.
const readBufferBytes = 32 << 10

type compressor struct {
	name, extension, magic string
	open                   func(io.Reader) (io.Reader, error)
}

func compressors() []compressor {
	return []compressor{
		{"gzip", ".gz", "\x1f\x8b", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
		{"xz", ".xz", "\xfd7zXZ\x00", func(r io.Reader) (io.Reader, error) { return xz.NewReader(r) }},
	}
}

// Text reads a stream that may be compressed with gzip or xz. The text is UTF-8, or UTF-16 with a
// byte-order mark; bytes that are neither become U+FFFD. An error is a [*source.Diagnostic].
func Text(r io.Reader, name string) (*source.File, error) { return TextWithin(r, name, MaxTextBytes) }

// TextWithin is like [Text] with another limit on the size.
func TextWithin(r io.Reader, name string, limit int64) (*source.File, error) {
	return readFile(r, name, limit, true)
}

// readFile leaves the bytes as they are, unless they are text.
func readFile(r io.Reader, name string, limit int64, isText bool) (*source.File, error) {
	text, err := readBytes(r, limit)
	if err == nil && isText {
		text, err = decode(text, limit)
	}
	if err != nil {
		return nil, unreadable(name, err)
	}
	return &source.File{Name: name, Text: text}, nil
}

func readBytes(r io.Reader, limit int64) (string, error) {
	buffered := bufio.NewReaderSize(r, readBufferBytes)
	for _, c := range compressors() {
		start, err := buffered.Peek(len(c.magic))
		if err != nil && !errors.Is(err, io.EOF) {
			return "", err
		}
		if string(start) == c.magic {
			return c.decompress(buffered, limit)
		}
	}
	return readAll(buffered, knownSize(r), limit)
}

func (c compressor) decompress(r io.Reader, limit int64) (text string, err error) {
	if r, err = c.open(r); err == nil {
		text, err = readAll(r, 0, limit)
	}
	if err != nil {
		return "", fmt.Errorf("decompressing %s: %w", c.name, err)
	}
	return text, nil
}

// knownSize returns the size of a regular file, and 0 for any other stream.
func knownSize(r io.Reader) int64 {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

func readAll(r io.Reader, size, limit int64) (string, error) {
	var raw strings.Builder
	if size <= limit {
		raw.Grow(int(size))
		if _, err := io.Copy(&raw, io.LimitReader(r, limit+1)); err != nil {
			return "", err
		}
	}
	return raw.String(), checkSize(max(size, int64(raw.Len())), limit)
}

func decode(text string, limit int64) (_ string, err error) {
	// Nearly all input needs no decoding, and checking that is much faster.
	if !utf8.ValidString(text) || strings.HasPrefix(text, "\ufeff") {
		if text, _, err = transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text); err != nil {
			return "", err
		}
	}
	return text, checkSize(int64(len(text)), limit)
}

func checkSize(size, limit int64) error {
	if size > limit {
		return fmt.Errorf("the text is larger than the limit of %d MiB", limit>>20)
	}
	return nil
}

func unreadable(name string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &source.Diagnostic{File: name, Message: err.Error()}
}
