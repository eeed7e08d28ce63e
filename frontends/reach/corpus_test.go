package reach

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/corpus"
)

// basicFallbacks are the patterns that match nothing in MPSAT, and something in their basic reading.
var basicFallbacks = map[string]string{
	`card SS "d[a-z]\\+"`: "2",
	`TT "d+"`:             `{T "d+"}`,
}

// keyPhrases are what MPSAT's messages and ours have in common.
var keyPhrases = []string{
	"constant expression expected", "regular expression", "there is no", "syntax error", "division by 0",
	"type mismatch", "tuple index is out of range", "not a singleton set", "tuple pattern must be unique",
	"tuple pattern does not match", "either boolean or constant", "must be constant", "undeclared identifier",
	"of a dummy signal", "boom",
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	return string(must(os.ReadFile(filepath.Join(path...)))(t))
}

// withFlag returns the parser and the model for one of MPSAT's modes.
func withFlag(t *testing.T, model Model, flag string) (func(*source.File) (*Spec, error), Model) {
	t.Helper()
	if flag == "-Fa" {
		return ParseAssertion, model
	}
	if err := model.Dummies.UnmarshalText([]byte(flag)); err != nil {
		t.Fatal(err)
	}
	return Parse, model
}

func TestRecordedCases(t *testing.T) {
	for _, row := range corpus.Table(t, "reach-cases/cases.tsv") {
		text, outcome, detail := row["expression"], row["outcome"], row["detail"]
		parse, model := withFlag(t, stg(t, readFile(t, corpus.Path(t, "reach-cases/"+row["net"]))), row["mode"])
		if outcome == "value" {
			if ours, differs := basicFallbacks[text]; differs {
				detail = ours
			}
			wantValues(t, model, [][2]string{{text, detail}})
			continue
		}
		if row["kind"] == "value" {
			text = "len string (" + text + ") > 0"
		}
		spec, err := parse(file(text))
		if (err != nil) != (outcome == "static_error") {
			t.Errorf("%s: parsing gives %v, want %s", text, err, outcome)
			continue
		}
		if err == nil {
			_, err = spec.Expand(t.Context(), model)
		}
		if (err != nil) != strings.HasSuffix(outcome, "error") {
			t.Errorf("%s: expanding gives %v, want %s", text, err, outcome)
		} else if err != nil && !sharePhrase(err.Error(), detail) {
			t.Errorf("%s: got %v, want the likes of %s", text, err, detail)
		}
	}
}

func sharePhrase(ours, theirs string) bool {
	for _, phrase := range keyPhrases {
		if strings.Contains(strings.ToLower(theirs), phrase) {
			return strings.Contains(strings.ToLower(ours), phrase)
		}
	}
	return false
}

func TestWorkcraftTextsExpand(t *testing.T) {
	texts := must(filepath.Glob(filepath.Join(corpus.Path(t, "mpsat-calls"), "*", "assertion.txt")))(t)
	if len(texts) == 0 {
		t.Fatal("the corpus has no texts")
	}
	for _, path := range texts {
		dir := filepath.Dir(path)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			flag, _, _ := strings.Cut(readFile(t, dir, "args"), "=")
			parse, model := withFlag(t, stg(t, readFile(t, dir, "net.g")), flag)
			spec := must(parse(file(readFile(t, path))))(t)
			_, err := spec.Expand(t.Context(), model)
			switch stderr := readFile(t, dir, "stderr"); {
			case strings.Contains(stderr, "failed to expand"):
				wantDiagnostic(t, path, err, "there is no")
			case err != nil && !strings.Contains(stderr, "inconsistent"):
				t.Error(err)
			}
		})
	}
}
