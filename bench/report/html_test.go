package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/bench/results"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/browser"
)

// matrix has distinct times, and the first column is the fastest.
func matrix(instances, columns int) (records []results.Record) {
	for i := range instances {
		for c := range columns {
			r := run(fmt.Sprint("f-", i+1), fmt.Sprintf("engine%02d", c), results.Holds, float64((i+1)*(c+1))/float64(instances*columns))
			r.Family, r.Size = "f", i+1
			records = append(records, r)
		}
	}
	return records
}

func extremes() map[string][]results.Record {
	return map[string][]results.Record{
		"one run":        {run("m", "auto", results.Holds, 0)},
		"nothing solved": {run("m", "auto", results.Timeout, 10), run("m", "bmc", results.Error, 0)},
		"no common row":  {run("m", "auto", results.Holds, 1), run("n", "bmc", results.Holds, 1)},
		"far apart":      {run("m", "auto", results.Holds, 1e-9), run("m", "bmc", results.Holds, 1e308)},
		"awkward names":  awkward(),
		"30 columns":     matrix(3, 30),
	}
}

func TestEveryPlotIsWellFormedAndInsideItsFrame(t *testing.T) {
	outside := regexp.MustCompile(`NaN|Inf|[ML] (\d+ )?(-|\d{5})|c[xy]="(-|\d{5})`)
	for name, records := range extremes() {
		r := source.Must(New(records, Options{}))
		for _, p := range r.pictures() {
			svg := written(func(w io.Writer) error { return r.WritePlot(w, p.Name) })
			var root struct{ XMLName xml.Name }
			if err := xml.Unmarshal([]byte(svg), &root); err != nil || root.XMLName.Space != "http://www.w3.org/2000/svg" || outside.MatchString(svg) {
				t.Errorf("%s, %s: %v, %v, %q", name, p.Name, err, root, outside.FindString(svg))
			}
		}
	}
}

func TestPlotsByName(t *testing.T) {
	r := source.Must(New(matrix(3, 3), Options{}))
	for name, want := range map[string]string{
		"cactus": "virtual best", "phases": "unfold", "growth": "f, p", "growth:f": "f, p", "scatter:engine02": "engine02 (wall seconds)",
		"scatter": "several plots", "pie": "only:\n  cactus\n  scatter:engine01",
	} {
		var svg strings.Builder
		if got := fmt.Sprint(r.WritePlot(&svg, name), &svg); !strings.Contains(got, want) {
			t.Errorf("%s: no %q in %s", name, want, got)
		}
	}
}

func TestThePageStaysSmallAndRefersToNothing(t *testing.T) {
	page := written(source.Must(New(matrix(2000, 10), Options{})).WriteHTML)
	data := regexp.MustCompile(`(?s)<script id="data".*?</script>`).FindString(page)
	if rest := len(page) - len(data); rest > 400<<10 || len(data) > 50*20000 {
		t.Errorf("%d bytes of data, and %d of the rest", len(data), rest)
	}
	if address := regexp.MustCompile(`https?:|src=|url\(|@import`).FindString(page); address != "" {
		t.Errorf("the page has %s", address)
	}
}

func TestThePageInABrowser(t *testing.T) {
	save := func(records []results.Record, options Options) string {
		path := filepath.Join(t.TempDir(), "report.html")
		return source.Must(path, os.WriteFile(path, []byte(written(source.Must(New(records, options)).WriteHTML)), 0o666))
	}
	page := browser.Open(t, save(append(twoColumns(), run("m1", "pdr", results.Violated, 1)), Options{}))
	texts := func(selector string) []string {
		return browser.Evaluate[[]string](page, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent)`, selector))
	}
	want := func(selector string, want ...string) {
		t.Helper()
		if got := texts(selector); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", selector, got, want)
		}
	}
	holds := func(expression string) {
		t.Helper()
		if !browser.Evaluate[bool](page, expression) {
			t.Errorf("false: %s", expression)
		}
	}
	choose := func(selector, value string) {
		holds(fmt.Sprintf(`Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("change"))`, selector, value))
	}
	const models = "#instances tbody th"

	holds(`document.querySelector("[role=alert]").getBoundingClientRect().bottom < 300`)
	want("#instances td.wrong", "disputed", "disputed", "disputed")
	page.Click("#instances th:nth-child(4) button")
	want(models, "m2", "m3", "m1", "m4")
	page.Click("#instances th:nth-child(4) button")
	want(models, "m4", "m1", "m3", "m2")
	choose("#subset", "some")
	want(models, "m3")
	choose("#subset", "all")
	page.Click("#filter")
	page.Press("M ERR")
	want(models, "m4")

	// The script puts the marks of a pair where the library does.
	const marks = `[...document.querySelector(".pair").querySelectorAll(".data.dot")].map(m => m.getBoundingClientRect()).sort((a, b) => a.x - b.x || a.y - b.y)`
	holds(`(window.before = ` + marks + `).length === 3`)
	choose(".pair select", "2")
	want(".pair:first-child .name.y", "pdr (wall seconds)")
	holds(marks + `.length === 1`)
	choose(".pair select", "1")
	holds(marks + `.filter((m, i) => Math.hypot(m.x - before[i].x, m.y - before[i].y) < 1.5).length === 3`)

	// A plot saves itself with its style, as a document of its own.
	holds(`(URL.createObjectURL = blob => (window.saved = blob, "#"), document.querySelector(".save").onclick(), saved.text()).then(text =>
		new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg > style").textContent.includes(".colour-0"))`)

	const ink = `getComputedStyle(document.querySelector(".plot text")).fill`
	light := browser.Evaluate[string](page, ink)
	page.Prefer("prefers-color-scheme", "dark")
	holds(fmt.Sprintf(`%s !== %q`, ink, light))

	page.Load(save(matrix(250, 3), Options{Baseline: []string{"engine01", "engine02"}}))
	page.Click("#next")
	want("#range", "101 to 200 of 250")
	want(".pair figcaption span", "Of 250 instances, 250 are below the diagonal and 0 above.")

	page.Load(save(awkward(), Options{}))
	for _, name := range each(awkwardNames(), results.Printable) {
		for _, selector := range []string{models, "#summary th", "#cactus .label", ".pair option"} {
			if !slices.Contains(each(texts(selector), strings.TrimSpace), strings.TrimSpace(name)) {
				t.Errorf("%s has no %q", selector, name)
			}
		}
	}

	page.Resize(400, 800)
	for name, records := range extremes() {
		page.Load(save(records, Options{}))
		t.Log(name)
		holds(`document.documentElement.scrollWidth <= innerWidth && document.querySelectorAll("#instances tbody tr").length > 0`)
		holds(`[...document.querySelectorAll("svg")].every(svg => [...svg.querySelectorAll(".key, .label")].every(key =>
			key.getBoundingClientRect().top > svg.querySelector(".name.x").getBoundingClientRect().bottom))`)
	}
}
