package load

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/unicode"

	"github.com/reachsat/reachsat/frontends/load/readertest"
	"github.com/reachsat/reachsat/frontends/source"
)

const loop = ".dummy t\n.graph\np t\nt p\n.marking {p}\n.end\n"

func compress[W io.WriteCloser](t *testing.T, open func(io.Writer) (W, error), text string) string {
	t.Helper()
	var packed bytes.Buffer
	w, err := open(&packed)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := io.WriteString(w, text); errors.Join(err, w.Close()) != nil {
		t.Fatal("cannot compress the sample")
	}
	return packed.String()
}

func newGzip(w io.Writer) (*gzip.Writer, error) { return gzip.NewWriter(w), nil }

func TestSavedFormsReadAlike(t *testing.T) {
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(loop)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, text := range map[string]string{
		"UPPER.G":       loop,
		"mark.g":        "\ufeff" + loop,
		"latin1.g":      "# R\xf6mer\n" + loop,
		"big.g":         utf16(unicode.BigEndian),
		"little.g.GZ":   compress(t, newGzip, utf16(unicode.LittleEndian)),
		"packed.g.xz":   compress(t, xz.NewWriter, loop),
		"unannounced.g": compress(t, newGzip, loop),
	} {
		model, err := Read(iotest.OneByteReader(strings.NewReader(text)), name, "")
		if err != nil {
			t.Error(err)
		} else if got := readertest.Dump(model.Net); got != "p=1 | t: -p +p | dummy t silent" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func wantDiagnostic(t *testing.T, err error, want string) {
	t.Helper()
	if d, ok := errors.AsType[*source.Diagnostic](err); !ok || !strings.Contains(d.Error(), want) {
		t.Errorf("got %v, want a diagnostic with %q", err, want)
	}
}

func TestReadErrors(t *testing.T) {
	packed := compress(t, newGzip, loop)
	for _, c := range []struct{ name, format, text, want string }{
		{"-", "", "what", "-: the file name does not tell the format; name one of g, ll_net, pnml"},
		{"a.g", "pnlm", loop, `did you mean "pnml"?`},
		{"a.g", "LL_NET", loop, `a.g:1:1: expected "PEP"`},
		{"a.g.gz", "", packed[:len(packed)-1], "a.g.gz: decompressing gzip: the file is truncated"},
		{"a.g.xz", "", compress(t, xz.NewWriter, loop)[:40], "a.g.xz: decompressing xz"},
	} {
		_, err := Read(strings.NewReader(c.text), c.name, c.format)
		wantDiagnostic(t, err, c.want)
	}
}

func TestFileErrors(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sparse.g")
	_, err := File(path, "")
	wantDiagnostic(t, err, path+": ")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, MaxTextBytes+1)); err != nil {
		t.Fatal(err)
	}
	_, err = File(path, "")
	wantDiagnostic(t, err, "larger than the limit of 512 MiB")
}

func TestLimitAppliesAfterDecompression(t *testing.T) {
	const limit = 1 << 20
	for _, size := range []int{limit, limit + 1} {
		_, err := readBytes(strings.NewReader(compress(t, newGzip, strings.Repeat(" ", size))), limit)
		if (err != nil) != (size > limit) {
			t.Errorf("%d bytes: error %v", size, err)
		}
	}
}

func TestWarningsAreCapped(t *testing.T) {
	model, err := Read(strings.NewReader(strings.Repeat(".slowenv\n", 100_000)+loop), "a.g", "")
	if err != nil {
		t.Fatal(err)
	}
	if n := len(model.Warnings); n != 21 || model.Warnings[20].Message != "further warnings not shown: 99980" {
		t.Errorf("got %d warnings: %v", n, model.Warnings[max(0, n-1):])
	}
}
