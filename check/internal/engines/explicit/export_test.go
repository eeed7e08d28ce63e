package explicit

import "github.com/reachsat/reachsat/internal/memory"

// OnlyHunting turns off the search of all states, which would settle any small net first.
func (e *Engine) OnlyHunting() *Engine {
	e.tooLarge = memory.ErrLimit
	return e
}
