package results

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/reachsat/reachsat/frontends/source"
)

// FileName is the name of the results file in the folder of a campaign.
const FileName = "results.jsonl"

// Read reads a results file, or that of a campaign's folder.
func Read(path string) ([]Record, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, FileName)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	return Parse(path, data)
}

// Parse reads one record a line. It drops a last line that breaks off, as a killed writer leaves it.
func Parse(name string, data []byte) ([]Record, error) {
	var records []Record
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	lines, next := bytes.Split(data, []byte("\n")), 0
	for i, line := range lines {
		start := next
		next += len(line) + 1
		if len(bytes.TrimSpace(line)) == 0 || i == len(lines)-1 && torn(line) {
			continue
		}
		var r Record
		err := json.Unmarshal(line, &r)
		if err == nil || r.Format > Version {
			err = r.validate()
		}
		if err != nil {
			file := source.File{Name: name, Text: string(data)}
			return nil, file.At(source.Offset(start+min(int(column(err))-1, len(line))), "%v", err)
		}
		records = append(records, r)
	}
	return records, nil
}

// torn reports whether a line is the start of an object. After a power cut, zeros may stand for the rest.
func torn(line []byte) bool {
	line = bytes.TrimRight(line, "\x00")
	err := json.NewDecoder(bytes.NewReader(line)).Decode(new(json.RawMessage))
	return len(line) == 0 || line[0] == '{' && errors.Is(err, io.ErrUnexpectedEOF)
}

// column counts bytes.
func column(err error) int64 {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return max(syntax.Offset, 1)
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return max(mistyped.Offset, 1)
	}
	return 1
}

func (r Record) validate() error {
	switch {
	case r.Format > Version:
		return fmt.Errorf("the record has format %d, and this reachsat reads up to %d", r.Format, Version)
	case r.Format < 1 || r.Model == "" || r.Property == "" || r.Tool == "":
		return errors.New(`not a record of a run: it needs "format", "model", "property" and "tool"`)
	case !slices.Contains([]Status{Answered, GaveUp, Timeout, Memory, Error}, r.Status):
		return fmt.Errorf("there is no status %q", r.Status)
	case !slices.Contains([]Verdict{Holds, Violated, Unknown}, r.Verdict):
		return fmt.Errorf("there is no verdict %q", r.Verdict)
	case !slices.Contains([]Verdict{Holds, Violated, Unknown}, cmp.Or(r.Expected, Unknown)):
		return fmt.Errorf("there is no verdict %q", r.Expected)
	case r.Solved() == (r.Verdict == Unknown):
		return fmt.Errorf("the status %q does not go with the verdict %q", r.Status, r.Verdict)
	case r.Seconds < 0 || r.CPUSeconds < 0 || r.Limits.Seconds < 0:
		return errors.New("a time is negative")
	}
	return nil
}

// Write writes each record as a line, in one call of w.
func Write(w io.Writer, records ...Record) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, r := range records {
		r.Format = Version
		if err := encoder.Encode(r); err != nil {
			return err
		}
	}
	return nil
}
