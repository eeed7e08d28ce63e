package main

import (
	"archive/zip"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"strings"
	"testing"
)

func nested(open, inside, closing string, depth int) string {
	return strings.Repeat(open, depth) + inside + strings.Repeat(closing, depth)
}

// numbered joins a format for each number below n, which it may use with the next one.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

const (
	smallSTG      = ".outputs a\n.graph\np a+\na+ a-\na- p\n.marking {p}\n.end\n"
	smallNet      = "pl p (1)\ntr t p -> p\n"
	smallBalloons = "counters c\nballoon counters b\ninit s\ne: s -> s add (c=1)\nf: s -> s inflate x (b=1)\n"
	programStart  = "shared bool a := false\ninit: spawn(f);\n"
)

func gzipBomb() string {
	var member strings.Builder
	w := gzip.NewWriter(&member)
	_, _ = w.Write([]byte(strings.Repeat(" ", 1<<20)))
	_ = w.Close()
	return strings.Repeat(member.String(), 4000)
}

// xzHeader starts a stream that asks for a dictionary of 2 GiB.
func xzHeader() string {
	checked := func(data string) string {
		return string(binary.LittleEndian.AppendUint32([]byte(data), crc32.ChecksumIEEE([]byte(data))))
	}
	return "\xfd7zXZ\x00" + checked("\x00\x01") + checked("\x02\x00\x21\x01\x26\x00\x00\x00") + "\x00\x00\x00\x00"
}

func zipBomb() string {
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	_, _ = w.CreateRaw(&zip.FileHeader{Name: "meta", Method: zip.Deflate, UncompressedSize64: 128<<20 + 1})
	_ = w.Close()
	return archive.String()
}

// TestInputBeyondALimitIsRefused has a case for each limit in docs/formats.md.
func TestInputBeyondALimitIsRefused(t *testing.T) {
	const deep = 100_000
	jsonLoops := func(step string) string {
		return `{"property":"termination","traces":[{"steps":[` + nested(`{"repeat":1,"steps":[`, step, "]}", 1001) + "]}]}"
	}
	for _, c := range []struct{ command, file, text, want string }{
		{"check", "bomb.g.gz", gzipBomb(), "over 200 times as large"},
		{"check", "dictionary.g.xz", xzHeader(), "limit of 256 MiB"},
		{"check", "bomb.work", zipBomb(), "limit of 128 MiB"},
		{"check", "pages.pnml", "<pnml><net>" + strings.Repeat("<page>", deep), "more than 1000 deep"},
		{"check", "tool.pnml", `<pnml><net><place id="p"><toolspecific>` + strings.Repeat("<a>", deep), "more than 1000 deep"},
		{"check", "tokens.net", "pl p (4611686018427387904)", "4611686018427387903"},
		{"check", "tokens.g", strings.Replace(smallSTG, "{p}", "{p=2147483648}", 1), "2147483647"},
		{"check", "id.ll_net", "PEP\nPTNet\nFORMAT_N\nPL\n2147483648\"p\"\n", "2147483647"},
		{"check", "blocks.prog", programStart + "f() " + strings.Repeat("{ if * ", deep), "more than 200 deep"},
		{"check", "else.prog", programStart + "f() { " + strings.Repeat("if * {} else ", deep), "more than 200 deep"},
		{"check", "brackets.prog", programStart + "f() { a := " + strings.Repeat("(!", deep), "more than 200 deep"},
		{"check", "chain.prog", programStart + "f() { a := a" + strings.Repeat(" && a", deep), "more than 200 operators"},
		{"check", "locals.prog", programStart + "f() { " + numbered("local bool v%d := %d > 0;", 1001) + "}", "1000"},
		{"check", "range.prog", "shared int[0..2147483648] n := 0", "2147483647"},
		{"check", "brackets.vassb", smallBalloons + "target s where " + strings.Repeat("!(", deep), "more than 500 deep"},
		{"check", "remainders.vassb", smallBalloons + "target s where c" + strings.Repeat(" % 2", deep), "more than 500 deep"},

		{"check m.g -f", "brackets.reach", strings.Repeat("(~", deep), "more than 10000 levels"},
		{"check m.g -f", "choices.reach", strings.Repeat("true ? true : ", deep), "more than 10000 levels"},
		{"check m.g -f", "indices.reach", `"a"` + strings.Repeat("[0]", deep), "more than 10000 levels"},
		{"check m.g -f", "states.reach", strings.Repeat("$", 65) + `P"p"`, "at most 64 states"},
		{"check m.g -f", "type.reach", "let v0 = 1" + numbered(", v%[2]d = (v%[1]d, v%[1]d)", 40) + " { true }", "type"},
		{"check m.g -f", "string.reach", `let v0 = "a"` + numbered(", v%[2]d = v%[1]d + v%[1]d", 40) + " { len v40 = 0 }", "limit of 32 MiB"},
		{"check m.g -f", "rounds.reach", numbered("forall v%[1]d in {0, %[2]d} { ", 60) + numbered("v%[1]d + ", 60) + "1 > 0" + strings.Repeat("}", 60), "limit of 1e+11"},
		{"check m.g -f", "pattern.reach", `exists p in PP "` + nested("(", "a", "){9}", 9) + `" { $p }`, "repeat count"},
		{"check m.net -f", "brackets.lola", "EF " + strings.Repeat("(NOT ", deep), "more than 10000 levels"},
		{"check m.net -f", "negations.xml", "<property-set><property><formula>" + strings.Repeat("<negation>", deep), "more than 1000 deep"},

		{"replay m.net", "loops", strings.Repeat("(", deep), "more than 1000 deep"},
		{"replay m.net", "loops.json", jsonLoops(`"t"`), "more than 1000 deep"},
		{"replay m.vassb", "edges.json", jsonLoops(`"e"`), "more than 1000 deep"},
		{"replay m.net", "rounds", "(t)*9223372036854775808", "9223372036854775807"},
		{"replay m.net", "doubling", nested("(", "t", ")*2", 40), "limit of 68719476736 firings"},
		{"replay m.g", "signals", "(a+ a-)*1000000000000", "limit of 68719476736 firings"},
		{"replay m.vassb", "balloons", "(f)*1000000000000", "4194304 steps at most"},
		{"replay m.vassb", "doubling.json", `{"property":"termination","traces":[{"steps":[` + nested(`{"repeat":2,"steps":[`, `"e"`, "]}", 40) + "]}]}", "limit of 68719476736"},
		{"replay m.prog", "steps.json", `{"property":"assertions","k":1,"traces":[{"steps":[` + strings.Repeat("{},", 1<<21) + "{}]}]}", "limit of 2097152 steps"},

		{"check m.g --prefix", "conditions.mci", "\xff\xff\xff\x7f\x00\x00\x00\x00", "the number of conditions is 2147483647"},
		{"check m.g --prefix", "events.mci", "\x00\x00\x00\x00\xff\xff\xff\x7f", "the number of events is 2147483647"},
		{"decode FILE none", "variables.cnf", "c \np cnf 2000000000 0\n", "too many for a file of this size"},
		{"decode FILE none", "variables.opb", "* #variable= 2000000000 #constraint= 0\n", "too many for a file of this size"},
		{"decode FILE none", "brackets.smt2", "; \n" + strings.Repeat("(", deep), "more than 64 deep"},
	} {
		t.Run(c.file, func(t *testing.T) {
			f := folder{t, t.TempDir()}
			for name, text := range map[string]string{"m.g": smallSTG, "m.net": smallNet, "m.vassb": smallBalloons, "m.prog": programStart + "f() {}"} {
				f.put(name, text)
			}
			command, placed := strings.CutSuffix(c.command, " FILE none")
			args := append(strings.Fields(command), f.put(c.file, c.text))
			if placed {
				args = append(args, "none")
			}
			if _, message := f.run(statusBadInput, args...); !strings.Contains(message, c.want) {
				t.Errorf("got %s, want %q", message, c.want)
			}
		})
	}
	t.Run("size", func(t *testing.T) {
		f := folder{t, t.TempDir()}
		f.put("m.g", smallSTG)
		if err := os.Truncate(f.path(f.put("sparse", "")), 512<<20+1); err != nil {
			t.Fatal(err)
		}
		for _, command := range []string{"check", "check m.g -f", "replay m.g", "check m.g --memory 1GiB --prefix", "decode --memory 1GiB sparse"} {
			if _, message := f.run(statusBadInput, append(strings.Fields(command), "sparse")...); !strings.Contains(message, "limit of 512 MiB") {
				t.Errorf("%s: got %s", command, message)
			}
		}
	})
}

// TestInputAtALimitIsChecked takes the deepest input of each kind through the passes that follow reading.
func TestInputAtALimitIsChecked(t *testing.T) {
	f := folder{t, t.TempDir()}
	f.put("m.net", "pl p (1)\ntr t p -> q\ntr u q -> p\n")
	f.put("deep.reach", nested(`$P"p" ^ ($P"q" | (`, "false", "))", 4990))
	f.put("deep.lola", "EF "+nested("(p = 0 XOR (q = 1 OR ", "TRUE", "))", 4990))
	for file, want := range map[string]status{"deep.reach": statusViolated, "deep.lola": statusHolds} {
		f.run(want, "check", "m.net", "-f", file)
		f.run(statusHolds, "export", "m.net", "-f", file, "-o", "q.cnf")
	}
	f.run(statusHolds, "replay", "m.net", f.put("trace", nested("(", "t u", ")*1", 1000)))
	f.run(statusViolated, "check", "-p", "assertions", f.put("m.prog", programStart+"f() "+nested("{ if * ", "{ assert(a) }", "}", 190)))
	f.run(statusViolated, "check", f.put("m.vassb", smallBalloons+"target s where "+nested("!(", "c = 0", ")", 248)))
}
