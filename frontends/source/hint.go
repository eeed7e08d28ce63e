package source

import (
	"iter"
	"maps"
	"slices"
)

// Hint prints as [Suggest] does, but searches only when printed, so a warning that is left out costs nothing.
type Hint struct {
	Name  string
	Known iter.Seq[string]
}

func (h Hint) String() string { return Suggest(Clip(h.Name), h.Known) }

// Names yields the name of each item.
func Names[T any](items []T, name func(T) string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, item := range items {
			if !yield(name(item)) {
				return
			}
		}
	}
}

// Keys yields the keys of a table in order, so that equally near names always give the same hint.
func Keys[T any](table map[string]T) iter.Seq[string] {
	return func(yield func(string) bool) { slices.Values(slices.Sorted(maps.Keys(table)))(yield) }
}
