// Package page writes results as one HTML page that needs no network, with a player for their traces.
// The scripts in assets only show the frames of package film; they know nothing of how a model behaves.
// It reads results, and writes to the writer that it is given.
package page

import (
	"bufio"
	"context"
	"embed"
	"html/template"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/internal/film"
	"github.com/reachsat/reachsat/internal/picture"
	"github.com/reachsat/reachsat/internal/version"
)

//go:embed assets
var assets embed.FS

// The limits keep a page to a few megabytes.
const (
	maxWitnesses   = 50
	maxFrames      = 2000
	maxTotalFrames = 10_000
	maxUnrolled    = 24
	maxPlaces      = 200
	maxRemarks     = 20
)

// Report is what a page shows.
type Report struct {
	Path    string // of the model
	Model   *load.Model
	Results []check.Result
	Replay  bool // each result is that of a replay, and is Violated if that failed for its Reason
}

// view is what the template gets.
type view struct {
	Name, Path, Summary, Version string

	Counts   map[string]int // by verdict
	Entries  []entry
	Pictures []template.HTML
	Data     data
	Style    template.CSS
	Script   template.JS
}

// data is what the scripts get.
type data struct {
	Scenes [][][]stage `json:"scenes"` // by result and witness
	Model  stage       `json:"model"`  // for a result with no witness
	Source string      `json:"source,omitempty"`
}

// Write writes the page. When the context ends it leaves out the traces and pictures that are not ready, and says so.
func Write(ctx context.Context, w io.Writer, report Report) error {
	v := view{Name: filepath.Base(report.Path), Path: report.Path, Summary: summary(report.Model), Version: version.String(), Counts: map[string]int{}}
	detail := film.Detail{Witnesses: maxWitnesses, Frames: maxFrames, Total: maxTotalFrames, Unrolled: maxUnrolled, Places: maxPlaces, Enabling: true}
	g, family := newGallery(ctx, report.Model), familyName(report.Results)
	if family != "" { // they are numbered, and come as they were settled
		report.Results = slices.SortedFunc(slices.Values(report.Results), func(a, b check.Result) int {
			return strings.Compare(a.Property.Name, b.Property.Name)
		})
	}
	v.Data.Scenes = make([][][]stage, len(report.Results))
	for i, scenes := range film.Scenes(ctx, report.Model, report.Results, detail) {
		e := report.entry(report.Results[i], scenes)
		if e.Short = e.Name; family != "" {
			e.Short = "… " + strings.TrimPrefix(e.Name, family+"-")
		}
		v.Entries = append(v.Entries, e)
		v.Counts[e.Verdict]++
		for _, scene := range scenes {
			v.Data.Scenes[i] = append(v.Data.Scenes[i], g.stages(scene.Films))
		}
	}
	if v.Data.Model = g.still(); report.Model.Program != nil {
		v.Data.Source = report.Model.Program.File.Text
	}
	v.Pictures = g.pictures
	return v.write(w)
}

func (v *view) write(w io.Writer) error {
	style, err := concatenate("page.css", "player.css")
	if err != nil {
		return err
	}
	script, err := concatenate("dom.js", "net.js", "closeup.js", "timing.js", "panels.js", "program.js", "player.js")
	if err != nil {
		return err
	}
	v.Style, v.Script = template.CSS(picture.Style+style), template.JS(script)
	layout, err := template.ParseFS(assets, "assets/page.html")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	if err := layout.Execute(out, v); err != nil {
		return err
	}
	return out.Flush()
}

func concatenate(names ...string) (string, error) {
	var all strings.Builder
	for _, name := range names {
		text, err := assets.ReadFile("assets/" + name)
		if err != nil {
			return "", err
		}
		all.Write(text)
	}
	return all.String(), nil
}
