package source_test

import (
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/source"
)

func TestCountOfALargeTextErrsUpwardsAndLittle(t *testing.T) {
	const places, arcs = 30_000, 70_000
	file := &source.File{Text: strings.Repeat("<place id='p1'/>\n", places) + strings.Repeat("<arc source='p1' target='t1'/>\n", arcs)}
	for mark, want := range map[string]int{"place id=": places, "source=": arcs, "transition id=": 0} {
		if got := file.Count(mark, mark); got < want || got > want*5/4 {
			t.Errorf("%q: got %d, want about %d", mark, got, want)
		}
	}
}
