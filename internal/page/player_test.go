package page

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/browser"
)

// user looks at pages in one browser.
type user struct {
	*browser.Page
	t *testing.T
}

// sees compares some property of all the elements that a selector finds, joined by "; ".
func (u user) sees(selector, property, want string) {
	u.t.Helper()
	script := fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.%s).join("; ")`, selector, property)
	if got := browser.Evaluate[string](u.Page, script); got != want {
		u.t.Errorf("%s has the %s %q, want %q", selector, property, got, want)
	}
}

func (u user) reads(selector, want string) {
	u.t.Helper()
	u.sees(selector, "textContent", want)
}

func (u user) run(script string) {
	browser.Evaluate[bool](u.Page, "(async () => {"+script+"; return true })()")
}

func TestPlayer(t *testing.T) {
	u := user{browser.Open(t, saved(t, checked(t, example("vme.g"), check.Options{Shortest: true}, "consistency", "csc"))), t}
	u.codingConflict()
	u.everyMarking()
	u.witnesses()
	u.environment()
	u.program()
	u.manyThreads()
	u.balloons()
	u.largeNets()
	u.longTimingDiagram()
	u.oddNamesAndHugeCounts()
	u.unreadModel()
}

func (u user) codingConflict() {
	u.reads(".result:not([hidden]) h2, .result:not([hidden]) .verdict", "csc; violated")
	u.Press(kb.ArrowRight + kb.ArrowRight)
	u.reads(".picture .edge.fired text", "lds+; lds+")
	u.sees(".waves .cursor", `getAttribute("x")`, "72; 72")
	u.Click("#last")
	u.sees(".signals", `innerText.replace(/\s/g, "")`, "dsr1dsw0ldtack1lds1d0dtack0; dsr1dsw0ldtack1lds1d0dtack0")
	u.reads(".group.enabled .chip", "lds-; d+")
	u.sees(".wave.input:first-of-type path:last-child", `getAttribute("d")`, "M0 39H36V25H216V39H324V25H360; M0 39H36V25H360")
	u.Click("#back")
	u.reads(".title span", "step 8 of 9; step 3 of 3")
	u.Click(".steps .row:nth-child(2)")
	u.reads("#position", "1 of 9")
	u.run(`scrub.value = 7; scrub.dispatchEvent(new Event("input")); speed.value = 90`)
	u.Press(" ")
	u.run(`while (play.matches(".playing")) await new Promise(done => setTimeout(done, 20))`)
	u.reads("#position", "9 of 9")

	u.sees("body", `computedStyleMap().get("background-color")`, "rgb(243, 245, 248)")
	u.Prefer("prefers-color-scheme", "dark")
	u.sees("body", `computedStyleMap().get("background-color")`, "rgb(15, 19, 26)")
	u.Click("#theme")
	u.sees("body", `computedStyleMap().get("background-color")`, "rgb(243, 245, 248)")

	u.Click("nav .holds")
	u.reads(".result:not([hidden]) h2", "consistency")
	u.sees("#transport", "hidden", "true")
}

// everyMarking compares the tokens in the picture with the replay, forwards and backwards.
func (u user) everyMarking() {
	m := example("warehouse.pnml")
	var steps trace.Trace
	for name := range strings.FieldsSeq("make make make make load close unload") {
		t, _ := m.Net.TransitionNamed(name)
		steps = append(steps, t)
	}
	u.Load(saved(u.t, replayed(u.t, m, steps.Steps())))
	compare := func(step int, key string) {
		marking := fmt.Sprint(source.Must(trace.Replay(m.Net, nil, steps[:step])).Marking)
		u.sees(".place .tokens", `querySelector("text")?.firstChild.data ?? e.children.length`, strings.ReplaceAll(strings.Trim(marking, "[]"), " ", "; "))
		u.Press(key)
	}
	for step := range steps {
		compare(step, kb.ArrowRight)
	}
	for step := len(steps); step >= 0; step-- {
		compare(step, kb.ArrowLeft)
	}
}

func (u user) witnesses() {
	report := checked(u.t, read("choice.net", "pl p (1)\ntr a p -> q\ntr b p -> r\n"), check.Options{Witnesses: 5}, "deadlock-freeness")
	u.Load(saved(u.t, report))
	for _, w := range report.Results[0].Witnesses {
		u.Press(kb.End)
		u.reads(".places .chip", map[petri.Transition]string{0: "q", 1: "r"}[w.Runs[0].Steps[0].Transition])
		u.Press("n")
	}
	u.reads("#witness :checked", "witness 2 of 2")
}

func (u user) environment() {
	m := read("eager.g", ".inputs r\n.outputs g\n.graph\np r+\nr+ g+\ng+ g-\ng- p\n.marking {p}\n.end\n")
	other := read("slow.g", ".inputs g\n.outputs r\n.dummy think\n.graph\np think\nthink r+\nr+ g+\ng+ r-\nr- g-\ng- p\n.marking {p}\n.end\n")
	property := source.Must(check.Named("conformation"))[0].Against(other.Net, "slow.g")
	u.Load(saved(u.t, Report{Model: m, Results: source.Must(check.Model(u.t.Context(), m, []check.Property{property}, check.Options{Threads: 1}))}))
	u.Press(kb.ArrowRight)
	u.reads(".title", "modelstep 0 of 2; environmentstep 1 of 3")
	u.Press(kb.ArrowRight)
	u.reads(".row.current span", "r+; r+")
}

func (u user) program() {
	u.Load(saved(u.t, checked(u.t, read("race.prog", `shared int[0..2] n := 0
init: spawn(writer), spawn(reader);
writer() {
  n := 1
}
reader() {
  await(n == 1)
  local bool busy := true
  while (busy) { n := 2 }
}`), check.Options{}, "termination")))
	u.reads(".lanes .head b", "writer#1; reader#2")
	u.reads(".threads .chip", "writer#1line 4; reader#2line 7")
	u.Press(kb.ArrowRight)
	u.reads(".line.current i, .shared .chip", "4; n1")
	u.sees(".current .move", "style.gridColumn", "2")
	u.Press(kb.End)
	u.sees(".current.looping .move", "style.gridColumn", "3")
	u.reads(".line.looping i, .shared .chip, .threads .chip", "9; n2; reader#2line 9busy=1")

	u.Resize(390, 800)
	defer u.Resize(1280, 800)
	u.sees(".source, .lanes", "offsetWidth > 300", "true; true")
}

func (u user) manyThreads() {
	text := "shared int[0..9] n := 0\ninit: spawn(main);\nmain() { while (true) { spawn(job) } }\njob() { n := n + 1 }"
	u.Load(saved(u.t, checked(u.t, read("jobs.prog", text), check.Options{}, "assertions")))
	u.Press(kb.End)
	u.reads(".lanes .head b, .line.fails i", "4; main; job")
	u.sees(".current .move.fails", "style.gridColumn", "3")
}

func (u user) balloons() {
	u.Load(saved(u.t, checked(u.t, read("crate.vassb", `counters c
balloon counters b
init empty
pack: empty -> packed inflate full (b=5)
pour: packed -> poured deflate full -> flat b into c
drop: poured -> done burst flat
target done`), check.Options{}, "target")))
	u.Press(kb.ArrowRight)
	u.reads(`.place[data-tokens="1"] title, .state .chip`, "packed; packed; c0; full (b=5)× 1")
	u.Press(kb.End)
	u.reads(".state .chip", "done; c5")
}

func (u user) largeNets() {
	m, steps := ring(1000, 900)
	u.Load(saved(u.t, replayed(u.t, m, steps[:3])))
	u.Press(kb.End)
	u.reads(`.place[data-tokens="1"] title, .net .note`, "p3; This is the part of the net that the steps shown touch: 3 of 1000 transitions.")
	u.Load(saved(u.t, replayed(u.t, m, steps)))
	u.Press(kb.End)
	u.reads(".picture title, .places .chip", "p899; p900; t899; p900")
	u.reads(".net .note", "The trace touches too much of the net to draw. This is a close-up of what each step changes.")
}

// longTimingDiagram has the cursor stay in view while the diagram scrolls both ways.
func (u user) longTimingDiagram() {
	var signals, graph string
	var steps trace.Trace
	for i := range 100 {
		signals, graph = signals+fmt.Sprint(" s", i), graph+fmt.Sprintf("p%d s%[1]d+\ns%[1]d+ p%d\n", i, i+1)
		steps = append(steps, petri.Transition(i))
	}
	u.Load(saved(u.t, replayed(u.t, read("long.g", ".outputs"+signals+"\n.graph\n"+graph+".marking {p0}\n.end\n"), steps.Steps())))
	u.Press(kb.End)
	u.sees(".waves", `scrollTop > 0 && e.querySelector(".cursor").getBoundingClientRect().right <= e.getBoundingClientRect().right + 1`, "true")
}

func (u user) oddNamesAndHugeCounts() {
	const odd = `</script><img src=x onerror=alert(1)>"&amp;a|b<!--`
	b := petri.NewBuilder(odd)
	b.Arc(petri.Out, b.Transition(odd), b.Place(odd+".", 100_001), 1)
	report := replayed(u.t, &load.Model{Net: source.Must(b.Build())}, trace.Steps{}.Repeat(1<<60, trace.Step{}))
	report.Results[0].Property.Name, report.Results[0].Why, report.Path = odd, []string{odd}, odd
	u.Load(saved(u.t, report))
	u.Press(kb.End)
	u.reads("h2, dd, .transition title, .row.current span", strings.Repeat(odd+"; ", 3)+odd)
	u.reads(".places .chip", odd+".1,152,921,504,606,946,977")
	u.sees(".tokens text, .place .detail", "firstChild.data", "≈1.2e18")
	u.reads("#position", "step 1,152,921,504,606,846,976 of 1,152,921,504,606,846,976")
}

func (u user) unreadModel() {
	u.Load(saved(u.t, Report{Model: &load.Model{}, Results: []check.Result{{Reason: "interrupted"}}}))
	u.Press(kb.ArrowRight + " n")
	u.reads(".result .verdict, .qualifier", "unknown; interrupted")
}
