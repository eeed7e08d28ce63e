package source

import (
	"fmt"
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns `; did you mean "x"?` for the known name nearest to name, or "" if none is near.
func Suggest(name string, known iter.Seq[string]) string {
	// Beyond about a third of the name, an edit is no longer a slip.
	nearest, limit := "", len(name)/3+2
	for candidate := range known {
		if max(len(candidate)-len(name), len(name)-len(candidate)) >= limit {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if distance < limit && distance < max(len(name), len(candidate)) {
			nearest, limit = candidate, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}
