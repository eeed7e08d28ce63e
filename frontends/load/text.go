package load

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"syscall"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

// MaxTextBytes limits an input after decompression, so that a small archive cannot exhaust memory.
const MaxTextBytes = 512 << 20

// readBufferBytes is large enough for system calls not to show in the time taken.
const readBufferBytes = 32 << 10

// firstBlockBytes is the room for a stream of unknown size, which then doubles. The odd byte makes it
// pass [MaxTextBytes] narrowly, instead of reaching it and doubling once more.
const firstBlockBytes = 4<<10 + 1

// Text reads a stream that may be compressed with gzip or xz. The text is UTF-8, or UTF-16 with a
// byte-order mark; bytes that are neither are taken for Latin-1. An error is a [*source.Diagnostic].
func Text(r io.Reader, name string) (*source.File, error) { return TextWithin(r, name, MaxTextBytes) }

// TextWithin is like [Text] with another limit on the size.
func TextWithin(r io.Reader, name string, limit int64) (*source.File, error) {
	raw, err := Bytes(r, name, limit)
	if err != nil {
		return nil, err
	}
	return decode(raw)
}

// Bytes is like [TextWithin] for a binary file: it only decompresses.
func Bytes(r io.Reader, name string, limit int64) (*source.File, error) {
	data, err := readBytes(r, limit)
	if err != nil {
		return nil, unreadable(name, err)
	}
	return &source.File{Name: name, Text: data}, nil
}

func readBytes(r io.Reader, limit int64) (string, error) {
	var guard *memory.Guard
	if input, ok := r.(memory.Input); ok {
		r, guard = input.Reader, input.Guard
	}
	buffered := bufio.NewReaderSize(r, readBufferBytes)
	for _, c := range compressors() {
		start, err := buffered.Peek(len(c.magic))
		if err != nil && !errors.Is(err, io.EOF) {
			return "", err
		}
		if string(start) == c.magic {
			return c.decompress(buffered, limit, guard)
		}
	}
	return readAll(buffered, knownSize(r), limit, guard)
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

func readAll(r io.Reader, size, limit int64, guard *memory.Guard) (string, error) {
	if size > limit {
		return "", checkSize(size, limit)
	} else if !guard.Affords(size) {
		return "", memory.ErrLimit
	}
	// The spare byte lets the read that finds the end do without growing.
	raw, limited := memory.Reserve[byte](nil, nil, int(max(size+1, firstBlockBytes))), io.LimitReader(r, limit+1)
	for {
		n, err := limited.Read(raw[len(raw):cap(raw)])
		switch raw = raw[:len(raw)+n]; {
		case errors.Is(err, io.EOF):
			// Nothing writes to it again, and a copy would take longer than the reading.
			return unsafe.String(unsafe.SliceData(raw), len(raw)), checkSize(int64(len(raw)), limit)
		case err != nil:
			return "", err
		case int64(len(raw)) > limit:
			return "", checkSize(int64(len(raw)), limit)
		case len(raw) == cap(raw) && !guard.Affords(2*int64(len(raw))):
			return "", memory.ErrLimit
		}
		raw = memory.Reserve(nil, raw, 1)
	}
}

func decode(raw *source.File) (*source.File, error) {
	text := raw.Text
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		text = decodeUnicode(text)
	}
	if err := requireText(text); err != nil {
		return nil, unreadable(raw.Name, err)
	}
	// Nearly all input needs no decoding, and checking that is much faster.
	if text = strings.TrimPrefix(text, "\ufeff"); !utf8.ValidString(text) {
		text = decodeLatin(text)
	}
	return &source.File{Name: raw.Name, Text: text}, nil
}

// decodeUnicode heeds a byte-order mark. What it cannot decode becomes U+FFFD, so it does not fail.
func decodeUnicode(text string) string {
	text, _, _ = transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text)
	return text
}

// decodeLatin keeps what is UTF-8, since one pasted comment must not change the names in the rest of a file.
func decodeLatin(text string) string {
	decoded := make([]byte, 0, len(text)+len(text)/16)
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		decoded, text = utf8.AppendRune(decoded, r), text[size:]
	}
	return string(decoded)
}

func checkSize(size, limit int64) error {
	if size > limit {
		return fmt.Errorf("the text is larger than the limit of %d MiB", limit>>20)
	}
	return nil
}

func unreadable(name string, err error) error {
	if errors.Is(err, memory.ErrLimit) {
		return fmt.Errorf("reading %s: %w", name, memory.ErrLimit)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if errors.Is(err, syscall.EISDIR) {
		err = errors.New("this is a folder; name a file in it")
	}
	return &source.Diagnostic{File: name, Message: err.Error()}
}
