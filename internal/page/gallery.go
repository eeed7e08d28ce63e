package page

import (
	"context"
	"fmt"
	"html/template"
	"slices"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/film"
	"github.com/reachsat/reachsat/internal/picture"
)

// A picture in the player must be readable at a glance, so these are far below the limits of package picture.
const (
	maxNodes = 200
	maxArcs  = 400

	maxPictures = 24 // on a page; each takes some hundredths of a second
)

// stage is a film and its picture.
type stage struct {
	Film    *film.Film `json:"film,omitempty"`
	Picture *int       `json:"picture,omitempty"` // without one, the player shows a close-up of each step
	Note    string     `json:"note,omitempty"`
}

// gallery draws the pictures of a page, each once.
type gallery struct {
	ctx      context.Context
	model    *load.Model
	pictures []template.HTML
	drawn    map[subject]stage
}

type subject struct {
	net  *petri.Net
	part string // its transitions; empty for the whole
}

func newGallery(ctx context.Context, model *load.Model) *gallery {
	return &gallery{ctx: ctx, model: model, drawn: map[subject]stage{}}
}

func (g *gallery) still() stage { return g.whole(g.model) }

func (g *gallery) whole(m *load.Model) stage {
	switch {
	case m.Net == nil && m.Balloons == nil:
		return stage{}
	case m.Net != nil && len(m.Net.Transitions)+len(m.Net.Places)/2 > 2*maxNodes: // it is not worth building the graph
		return stage{Note: "The model is too large to draw here."}
	}
	return g.draw(subject{net: m.Net}, picture.Model(m), "The model is too large to draw here.")
}

func (g *gallery) draw(s subject, graph *picture.Graph, tooLarge string) stage {
	if known, ok := g.drawn[s]; ok {
		return known
	}
	if nodes, arcs := graph.Size(); nodes > maxNodes || arcs > maxArcs {
		return stage{Note: tooLarge}
	} else if len(g.pictures) == maxPictures {
		return stage{Note: "The page has no room for more pictures."}
	}
	drawing, err := graph.Layout(g.ctx)
	if err != nil {
		return stage{Note: fmt.Sprintf("There is no picture: %v.", err)}
	}
	g.drawn[s] = stage{Picture: new(len(g.pictures))}
	g.pictures = append(g.pictures, template.HTML(drawing.Element())) // which has escaped every name
	return g.drawn[s]
}

func (g *gallery) stages(films []*film.Film) []stage {
	stages := make([]stage, len(films))
	for i, f := range films {
		if f.Net == nil {
			stages[i] = g.still()
		} else if stages[i] = g.whole(&load.Model{Net: f.Net}); stages[i].Picture == nil || f.Hidden > 0 {
			stages[i] = g.part(f)
		}
		stages[i].Film = f
	}
	return stages
}

// part draws what the frames of a film touch.
func (g *gallery) part(f *film.Film) stage {
	var fired []petri.Transition
	for _, frame := range f.Frames {
		if frame.Action != film.NoAction {
			fired = append(fired, petri.Transition(frame.Action))
		}
	}
	if slices.Sort(fired); len(fired) == 0 {
		return stage{Note: "The net is too large to draw, and the trace is empty."}
	}
	fired = slices.Compact(fired)
	s := g.draw(subject{f.Net, fmt.Sprint(fired)}, picture.Part(f.Net, fired), "The trace touches too much of the net to draw.")
	if s.Picture != nil {
		s.Note = fmt.Sprintf("This is the part of the net that the steps shown touch: %d of %d transitions.", len(fired), len(f.Net.Transitions))
	}
	return s
}
