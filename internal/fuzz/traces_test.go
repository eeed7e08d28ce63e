package fuzz_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/frontends/vassb/tracefile"
)

// A trace that is read may well not fire, so only a crash or a hang counts against its replay.

func FuzzNetTrace(f *testing.F) {
	net := subject(f, "net").Net
	fuzz(f, decoded(func(t *testing.T, file *source.File) error {
		scripts, err := trace.Read(file, net)
		for _, script := range scripts {
			text := script.Steps.Text(net)
			again, err := trace.Read(&source.File{Name: "copy", Text: text}, net)
			if err != nil || len(script.Steps)+len(again[0].Steps) > 0 && !reflect.DeepEqual(again[0].Steps, script.Steps) {
				t.Errorf("%s does not read back: %v", text, err)
			}
			_, _ = trace.Play(briefly(t), net, nil, script)
		}
		return err
	}))
}

func FuzzProgramTrace(f *testing.F) {
	p := subject(f, "prog").Program
	fuzz(f, decoded(func(t *testing.T, file *source.File) error {
		claims, err := program.ReadClaims(file)
		for _, c := range claims {
			_, _ = program.Replay(briefly(t), p, c.K, c.Property, c.Schedule)
		}
		return err
	}))
}

func FuzzBalloonTrace(f *testing.F) {
	system := subject(f, "vassb").Balloons
	const longestList = 4 << 30 // a loop that uses balloons is written out, and replayed, up to 2^22 steps
	fuzzWithin(f, longestList, decoded(func(t *testing.T, file *source.File) error {
		claims, err := tracefile.Read(file, system)
		for _, c := range claims {
			if c.Property == nil {
				_, _ = vassb.Play(briefly(t), system, c.Stem)
			} else {
				_, _ = vassb.Replay(briefly(t), system, *c.Property, c.Trace)
			}
		}
		return err
	}))
}

func FuzzMCI(f *testing.F) {
	net := subject(f, "g").Net
	write := func(t testing.TB, p *unfold.Prefix) string {
		var out strings.Builder
		must(0, p.WriteMCI(&out))(t)
		return out.String()
	}
	built := must(unfold.Build(f.Context(), net, unfold.Options{Threads: 1}))(f)
	fuzz(f, func(t *testing.T, file *source.File) error {
		p, err := unfold.ReadMCI(t.Context(), strings.NewReader(file.Text), net)
		if _, invalid := errors.AsType[*unfold.InvalidError](err); invalid {
			return fmt.Errorf("%s: %w", file.Name, err)
		} else if err != nil {
			return err
		}
		text := write(t, p)
		if again := write(t, must(unfold.ReadMCI(t.Context(), strings.NewReader(text), net))(t)); again != text || p.Events() < built.Events() {
			t.Errorf("a prefix of %d events is accepted; %q reads back as %q", p.Events(), text, again)
		}
		return nil
	}, write(f, built), strings.Replace(write(f, built), "<", strings.Repeat("long", 1000), 1))
}
