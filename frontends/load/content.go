package load

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/source"
)

// opening is the first token of a text and what follows it, after comments in the style of any format.
type opening struct{ word, rest string }

func openingOf(text string) opening {
	for {
		text = strings.TrimSpace(text)
		end := "\r\n"
		switch {
		case strings.HasPrefix(text, "/*"):
			_, text, _ = strings.Cut(text[len("/*"):], "*/")
			continue
		case strings.HasPrefix(text, "{"):
			end = "}"
		case !strings.HasPrefix(text, "#") && !strings.HasPrefix(text, "%") && !strings.HasPrefix(text, "//"):
			c := source.Cursor{File: source.File{Text: text}}
			if !c.Accept('<') {
				c.Accept('.')
				c.While(source.IsWordByte)
			}
			return opening{text[:c.Pos], strings.TrimSpace(c.Rest())}
		}
		i := strings.IndexAny(text, end)
		if i < 0 {
			return opening{}
		}
		text = text[i+1:]
	}
}

// formatOfContent returns the one format whose files can start as the text does.
func formatOfContent(text string) (Format, bool) {
	start := openingOf(text)
	if start.word == "init" && strings.HasPrefix(start.rest, ":") {
		start.word = "init:"
	} else if strings.HasPrefix(text, zipMagic) {
		start.word = zipMagic
	}
	formats := Formats()
	i := slices.IndexFunc(formats, func(f Format) bool { return slices.Contains(strings.Fields(f.openers), start.word) })
	return formats[max(i, 0)], i >= 0
}

const zipMagic = "PK\x03\x04"

// sniffedBytes is how much of a file tells whether it is text.
const sniffedBytes = 512

// requireText says what some bytes are, unless they are text.
func requireText(data string) error {
	const tarMagicAt = 257
	head := data[:min(len(data), sniffedBytes)]
	starts := func(magic string) bool { return strings.HasPrefix(head, magic) }
	switch {
	case starts("BZh") && strings.Contains(head, "1AY&SY"), starts("\x28\xb5\x2f\xfd"), starts("7z\xbc\xaf"):
		return errors.New("this is compressed with neither gzip nor xz; decompress it first")
	case !strings.Contains(head, "\x00"):
		return nil
	case starts(zipMagic):
		return errors.New("this is a ZIP archive or a .work file, and not text")
	case strings.HasPrefix(head[min(len(head), tarMagicAt):], "ustar"):
		return errors.New("this is an archive; unpack it, and name the file that is in it")
	case len(head) >= 4 && (head[0] == 0) == (head[2] == 0) && (head[1] == 0) == (head[3] == 0) && (head[0] == 0) != (head[1] == 0):
		return errors.New("this is a binary file, or UTF-16 without a byte-order mark; save a text as UTF-8")
	}
	return errors.New("this is a binary file, and not text")
}

// readAs reads the bytes of a file in a format.
func readAs(format Format, raw *source.File) (model *Model, err error) {
	file := raw
	if format.Name != archiveFormat {
		if file, err = decode(raw); err != nil {
			return nil, err
		}
	}
	if model, err = format.read(file); err != nil {
		return nil, err
	}
	model.Format = format.Name
	return model, nil
}

// readByContent is for a file that the expected format has refused with an error, or that has none to expect.
// The extension may be wrong, but a format that was asked for is not overruled.
func readByContent(raw *source.File, expected Format, asked bool, refusal error) (*Model, error) {
	text, undecodable := decode(raw)
	found, known := formatOfContent(cmp.Or(text, raw).Text)
	switch {
	case !known && undecodable != nil && expected.Name != archiveFormat:
		return nil, undecodable
	case !known || found.Name == expected.Name:
		return nil, refusal
	case asked:
		return nil, noting(refusal, "; the file looks like the format "+found.Name+", so try --format "+found.Name)
	}
	model, err := readAs(found, raw)
	switch {
	case expected.Name == "":
	case err != nil:
		err = noting(err, " (the file is read in the format "+found.Name+", which it looks like)")
	default:
		model.Warnings = slices.Insert(model.Warnings, 0,
			raw.Whole("it is read in the format %s, though its extension is that of %s", found.Name, expected.Name))
	}
	return model, err
}

func noting(err error, note string) error {
	if d, ok := errors.AsType[*source.Diagnostic](err); ok {
		d.Message += note
	}
	return err
}
