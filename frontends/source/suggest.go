package source

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns `; did you mean "x"?` for the known name nearest to name, or "" if none is near.
func Suggest(name string, known iter.Seq[string]) string {
	if name = nearest(name, known); name != "" {
		return fmt.Sprintf("; did you mean %q?", name)
	}
	return ""
}

// Complete returns the shortest known name that has name in it, or else the nearest, or "" if none is near.
// It suits a short list of long names, of which people type a part.
func Complete(name string, known []string) string {
	const least = 3 // shorter parts occur by chance
	longer := slices.DeleteFunc(slices.Clone(known), func(k string) bool { return !strings.Contains(strings.ToLower(k), strings.ToLower(name)) })
	if len(name) < least || len(longer) == 0 {
		return nearest(name, slices.Values(known))
	}
	return slices.MinFunc(longer, func(a, b string) int { return len(a) - len(b) })
}

func nearest(name string, known iter.Seq[string]) string {
	// Beyond about a third of the name, an edit is no longer a slip.
	best, limit := "", len(name)/3+2
	for candidate := range known {
		if max(len(candidate)-len(name), len(name)-len(candidate)) >= limit {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if distance < limit && distance < max(len(name), len(candidate)) && distance < max(min(len(name), len(candidate)), 2) {
			best, limit = candidate, distance
		}
	}
	return best
}
