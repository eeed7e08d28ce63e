package vassb_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/vassbtest"
	"github.com/reachsat/reachsat/internal/oracle"
)

func read(text string) (*vassb.System, error) {
	return vassb.Read(&source.File{Name: "test.vassb", Text: text})
}

const preamble = "counters a, b\nballoon counters x, y\ninit q\n"

func TestRead(t *testing.T) {
	for _, c := range [][2]string{
		{"t: q->r add(b=+2,a=-1) // why", "t: q -> r  add (a=-1, b=2)"},
		{"t: q -> q inflate s (x=1) + (x=1, y=1)* | (y=2)* | ()", "t: q -> q  inflate s (x=1) + (x=1, y=1)* | () + (y=2)* | ()"},
		{"t: q -> q deflate s -> u y into a u: q -> q burst u", "t: q -> q  deflate s -> u y into a\nu: q -> q  burst u"},
		{"target q where: init -> target add ()", "where: init -> target  add ()\ntarget q"},
		{"target q where a == 3 && b >= 2*a || !a != 1", "target q where (a = 3 && b - 2*a >= 0) || !(!(a = 1))"},
		{"target q where (a + 1) * -2 < (b)", "target q where -2*a - b < 2"},
		{"target q where 2*a % 3 - (b - 1) % 5 % 2 > 0", "target q where (2*a) % 3 - (((b - 1) % 5) % 2) > 0"},
		{"target q where true target r where false", "target q\ntarget r where 0 = 1"},

		{"t: q -> q add (aa=1)", `4:16: no counter "aa" is declared; did you mean "a"?`},
		{"t: q -> q add (a=1, a=2)", `4:21: this vector names "a" twice`},
		{"t: q -> q add (a=1 b=2)", `4:20: expected ',' or ')', found "b"`},
		{"t: q -> q add (a=4611686018427387904)", `4:18: a count must be a whole number from 0 to 4611686018427387903, not "4611686018427387904"`},
		{"t: q -> q add () t: q -> q add ()", `4:18: the edge "t" is declared twice`},
		{"t: q -> q inflate s (x=-1)", "4:24: only 'add' takes negative numbers"},
		{"t: q -> q inflate s () + (x=1)", "4:31: expected '*' after a period, found the end of the file"},
		{"t: q -> q deflate s -> s a into x", `4:26: no balloon counter "a" is declared`},
		{"t: q -> q pop s", `4:11: expected 'add', 'inflate', 'deflate' or 'burst', found "pop"`},
		{"t: q -> 1 add ()", `4:9: expected the name of the control state, found "1"`},
		{"counters c, a", `4:13: the counter "a" is declared twice`},
		{"init r", "4:1: there is a second 'init' line"},
		{"target q where a", "4:16: expected a condition, found a number"},
		{"target q where (a > 1) + 1 > 0", "4:17: expected a number, found a condition"},
		{"target q where a * b > 0", "4:18: a product of counters is not linear"},
		{"target q where a % 0 = 0", "4:20: the modulus must be a positive constant"},
		{"target q where a % b = 0", "4:20: the modulus must be a positive constant"},
		{"target q where 4000000000 * 4000000000 * a = 0", "4:16: this makes a number beyond 4611686018427387903"},
		{"target q where " + strings.Repeat("(", 1000), "4:517: this is nested more than 500 deep"},
		{"target q where a" + strings.Repeat("%2", 1000), "4:1019: this is nested more than 500 deep"},
	} {
		for _, lineBreak := range []string{"\n", "\r\n", "\r"} {
			var got string
			s, err := read(strings.ReplaceAll(preamble+c[0], "\n", lineBreak))
			if d, ok := errors.AsType[*source.Diagnostic](err); ok {
				got = fmt.Sprintf("%d:%d: %s", d.Line, d.Column, d.Message)
			} else {
				got = strings.TrimSpace(strings.TrimPrefix(vassbtest.Text(s), preamble))
			}
			if got != c[1] {
				t.Errorf("%.60s\n got %s\nwant %s", c[0], got, c[1])
			}
		}
	}
	if _, err := read("// nothing"); err == nil {
		t.Error("a file without 'init' is read")
	}
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.Random(t)
		s := vassbtest.Random(r)
		text := vassbtest.Text(s)
		again, err := read(text)
		if err != nil || vassbtest.Text(again) != text {
			t.Fatalf("%s\nis read as %v, %v", text, again, err)
		}
		counters := []int64{r.Int64N(5), r.Int64N(5), r.Int64N(5)}
		for i, target := range s.Targets {
			if target.Where.Holds(counters) != again.Targets[i].Where.Holds(counters) {
				t.Fatalf("%s\nchanges its meaning at %v", text, counters)
			}
		}
		from := r.IntN(len(text))
		damaged, err := read(text[:from] + text[min(from+r.IntN(6), len(text)):])
		if _, positioned := errors.AsType[*source.Diagnostic](err); !positioned && damaged.Validate() != nil {
			t.Fatalf("a cut at %d gives a malformed system", from)
		}
	})
}

func TestValidate(t *testing.T) {
	for name, damage := range map[string]func(*vassb.System){
		"a name with a blank": func(s *vassb.System) { s.States[0] = "q 0" },
		"a name twice":        func(s *vassb.System) { s.Counters[1] = "a" },
		"a negative start":    func(s *vassb.System) { s.Initial = semilinear.Of(-1) },
		"an unknown state":    func(s *vassb.System) { s.Edges[0].To = 7 },
		"an empty set":        func(s *vassb.System) { s.Edges[0].Contents = nil },
		"an unknown axis":     func(s *vassb.System) { s.Edges[0].Contents[0].Base = semilinear.Unit(2) },
		"a modulus of 0":      func(s *vassb.System) { s.Targets[0].Where.Sum[0].Remainder.Modulus = 0 },
	} {
		s := source.Must(read(preamble + "t: q -> q inflate s () target q where a % 2 = 0"))
		if damage(s); s.Validate() == nil {
			t.Errorf("%s passes", name)
		}
	}
}
