package load

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"github.com/mikelolasagasti/xz"

	"github.com/reachsat/reachsat/internal/memory"
)

const (
	// maxDictionaryBytes is four times what xz -9 asks for. The decoder allocates what the header says.
	maxDictionaryBytes = 256 << 20

	// Beyond so many bytes, a stream may grow by its compressor's ratio at most. That refuses a bomb long before
	// it reaches the limit on the text.
	ratioFreeBytes = 32 << 20
)

type compressor struct {
	name, extension, magic string
	maxRatio               int64 // well above what it does to a net, in which each node has a name of its own
	open                   func(io.Reader) (io.Reader, error)
}

func compressors() []compressor {
	return []compressor{
		{"gzip", ".gz", "\x1f\x8b", 200, func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
		{"xz", ".xz", "\xfd7zXZ\x00", 2000, func(r io.Reader) (io.Reader, error) { return xz.NewReader(r, maxDictionaryBytes) }},
	}
}

func (c compressor) decompress(r io.Reader, limit int64, guard *memory.Guard) (text string, err error) {
	packed := &counter{Reader: r}
	if r, err = c.open(packed); err == nil {
		text, err = readAll(&expansion{counter{Reader: r}, packed, c.maxRatio}, 0, limit, guard)
	}
	switch {
	case err == nil:
		return text, nil
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, xz.ErrBuf):
		err = errors.New("the file is truncated or damaged")
	case errors.Is(err, xz.ErrMemlimit):
		err = fmt.Errorf("the dictionary is larger than the limit of %d MiB", maxDictionaryBytes>>20)
	}
	return "", fmt.Errorf("decompressing %s: %w", c.name, err)
}

type counter struct {
	io.Reader
	bytes int64
}

func (c *counter) Read(data []byte) (int, error) {
	n, err := c.Reader.Read(data)
	c.bytes += int64(n)
	return n, err
}

// expansion is a decompressed stream that fails once it has grown too much.
type expansion struct {
	counter
	packed   *counter
	maxRatio int64
}

func (e *expansion) Read(data []byte) (int, error) {
	if e.bytes > max(ratioFreeBytes, e.maxRatio*e.packed.bytes) {
		return 0, fmt.Errorf("the text is over %d times as large as the file, which is the limit; if it is genuine, decompress it first", e.maxRatio)
	}
	return e.counter.Read(data)
}
