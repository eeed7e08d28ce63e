package load

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/reachsat/reachsat/frontends/load/readertest"
)

// samples has a model in each format of text, with an accent wherever the format takes one.
var samples = map[string]string{
	"g":      "# é\n" + loop,
	"ll_net": "% é\nPEP\nPTNet\nFORMAT_N\nPL\n\"é\"M1\nTR\n\"t\"\nTP\nPT\n1>1\n",
	"pnml":   "<?xml version='1.0' encoding='ISO-8859-1'?>\n<pnml><net>\n<place id='é€'/>\n</net></pnml>\n",
	"spec":   "# é\nvars a\nrules\ninit a = 1\n",
	"lola":   "{ é } /* c */\nPLACE é;\nMARKING é;\n",
	"net":    "# é\npl {é} (1)\n",
	"vassb":  "// é\ninit s\ne: s -> s add ()\n",
	"prog":   "// é\ninit : spawn(f);\nf() { skip }\n",
}

func outline(t *testing.T, text, name string) (string, int) {
	t.Helper()
	m, err := Read(strings.NewReader(text), name, "")
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	} else if m.Net == nil {
		return m.Format, len(m.Warnings)
	}
	return m.Format + " " + readertest.Dump(m.Net), len(m.Warnings)
}

func TestEveryFormatAsPeopleSaveIt(t *testing.T) {
	for format, text := range samples {
		want, _ := outline(t, text, "m."+format)
		crlf := strings.ReplaceAll(text, "\n", "\r\n")
		latin, _ := charmap.Windows1252.NewEncoder().String(crlf)
		powerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		for _, saved := range []string{
			latin, powerShell, "\ufeff" + crlf, strings.ReplaceAll(text, "\n", "\r"), strings.TrimSpace(text),
			"\n" + strings.ReplaceAll(text, "\n", " \n\n"), compress(t, newGzip, powerShell),
		} {
			for _, name := range []string{"m." + format, "my modèle." + strings.ToUpper(format), "<stdin>", "m.txt"} {
				if got, _ := outline(t, saved, name); got != want {
					t.Errorf("%s, %q: got %s, want %s", name, saved, got, want)
				}
			}
		}
	}
}

func TestAWrongExtensionIsNeverSilent(t *testing.T) {
	for format, text := range samples {
		want, own := outline(t, text, "m."+format)
		for _, other := range Formats() {
			if other.Name == format {
				continue
			}
			if got, warnings := outline(t, text, "m"+other.Extensions[0]); got != want || warnings != own+1 {
				t.Errorf("%s as %s: got %s, with %d warnings", format, other.Name, got, warnings)
			}
			_, err := Read(strings.NewReader(text), "m", other.Name)
			wantDiagnostic(t, err, "try --format "+format)
		}
	}
}

func TestWhatIsNoModel(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "m.g: the file is empty",
		"\ufeff\r\n":                 "m.g: the file is empty",
		"\x7fELF\x02\x01\x00\x00":    "m.g: this is a binary file, and not text",
		".\x00e\x00n\x00d\x00":       "UTF-16 without a byte-order mark",
		"BZh91AY&SY":                 "neither gzip nor xz",
		"PK\x03\x04\x00\x00":         "this is none or is truncated",
		"<pnml><net>":                "it may be truncated (the file is read in the format pnml",
		"SORT colour = [1, 3];":      "coloured nets are not supported",
		"tr t [2,5] p -> q":          "timed nets are not supported",
		"<TPN name='drawn in time'>": "timed nets are not supported",

		"model.pnml" + strings.Repeat("\x00", 247) + "ustar": "this is an archive; unpack it",
	} {
		_, err := Read(strings.NewReader(text), "m.g", "")
		wantDiagnostic(t, err, want)
	}
	folder := filepath.Join(t.TempDir(), "nets")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	_, err := File(folder, "")
	wantDiagnostic(t, err, "this is a folder")
}

// A stored export has the digest of a text in which such a byte was U+FFFD.
func TestLatin1KeepsItsDigest(t *testing.T) {
	var digests [2]string
	for i, letter := range []string{"\xf6", "\ufffd"} {
		m, err := Read(strings.NewReader("# "+letter+"\n"+loop), "m.g", "")
		if err != nil {
			t.Fatal(err)
		}
		digests[i] = m.Digest()
	}
	if digests[0] != digests[1] {
		t.Errorf("got %q", digests)
	}
}
