package results

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

// The fixture is a released format: never regenerate it.
func fixture(t *testing.T) ([]byte, []Record) {
	data, err := os.ReadFile("testdata/v1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	records, err := Parse("v1.jsonl", data)
	if err != nil {
		t.Fatal(err)
	}
	return data, records
}

func TestVersion1LosesNothing(t *testing.T) {
	data, records := fixture(t)
	var written bytes.Buffer
	if err := Write(&written, records...); err != nil || written.String() != string(data) {
		t.Errorf("%v; wrote\n%s", err, &written)
	}
}

func TestATornLastLineIsDropped(t *testing.T) {
	data, records := fixture(t)
	last := bytes.LastIndexByte(data[:len(data)-1], '\n') + 1
	for end := last; end < len(data); end++ {
		want := len(records) - 1
		if end == len(data)-1 {
			want++
		}
		if got, err := Parse("f", data[:end]); err != nil || len(got) != want {
			t.Fatalf("cut at %d: %d records, %v", end, len(got), err)
		}
	}
}

func TestBadLinesHaveAPosition(t *testing.T) {
	for text, want := range map[string]string{
		"\r\n{\"model\" 1}\n":    "f:2:10: invalid character",
		"{\"model\":\n":          "f:1:9: unexpected end",
		"notes":                  "f:1:2: invalid character",
		`{"seconds":"1"}`:        "f:1:14: json: cannot unmarshal",
		`{"format":2,"model":1}`: "f:1:1: the record has format 2",
		`{"model":"a"}`:          "f:1:1: not a record",
		`{"format":1,"model":"a","property":"b","tool":"c","status":"answered","verdict":"unknown"}`: "f:1:1: the status",
	} {
		if _, err := Parse("f", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestDisagreements(t *testing.T) {
	_, records := fixture(t)
	other := records[2]
	other.Engine, other.Flags, other.Value = "explicit", "", "8"
	found := Disagreements(append(records, other))
	want := []string{
		"philosophers-5 deadlock-freeness: expected violated; violated by prefix/gini/at-most-one=product; holds by cunf",
		"warehouse.pnml UpperBounds-00: expected 7; 7 by auto --no-reduce; 8 by explicit",
	}
	if len(found) != 2 || found[0].String() != want[0] || found[1].String() != want[1] || !found[0].Excused() || found[1].Excused() {
		t.Errorf("got %v", found)
	}
	records[2].Expected, records[2].ExpectedValue, other.Expected, other.ExpectedValue = "", "", "", ""
	if found := Disagreements([]Record{records[2], other, records[3]}); len(found) != 1 {
		t.Errorf("without an expectation: got %v", found)
	}
}
