package pnml_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/load/readertest"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/pnml"
)

func TestRead(t *testing.T) {
	// The part under test starts line 2.
	page := func(body string) string {
		return `<pnml><net id="n"><page id="g"><place id="p"/><transition id="t"/>` + "\n" + body + "</page></net></pnml>"
	}
	arc := func(attributes, body string) string {
		return page(`<arc source="p" target="t" ` + attributes + ">" + body + "</arc>")
	}
	stochastic := func(id, distribution, priority string) string {
		return `<transition id="` + id + `"><toolspecific tool="StochasticPetriNet"><property key="distributionType">` + distribution +
			`</property><property key="priority">` + priority + "</property></toolspecific></transition>\n"
	}
	net := func(body string) string { return "<pnml><net>\n" + body + "</net></pnml>" }
	const dots = `<type><text>dot</text><structure><usersort declaration="dot"/></structure></type><hlinitialMarking><text>2'dot</text></hlinitialMarking>`
	const component = `<place id="p"/><place id="s" initialMarking="2"/><transition id="t"/><transition id="both"/>
		<arc source="s" target="t" weight="N"/><arc source="p" target="both"/></net>`
	readertest.Reader(pnml.Read).Check(t, []readertest.Case{
		{Name: "standard", Text: arc("", `<inscription><graphics/><text> 3 </text></inscription>`),
			Want: `p | t: -p*3`},
		{Name: "parallel arcs add up", Text: page(`<arc source="t" target="p"/><arc source="t" target="p"/>`),
			Want: `p | t: +p*2`},
		{Name: "declaration and prefixes", Text: `<?xml version="1.0" encoding="ISO-8859-1"?><x:pnml xmlns:x="u"><x:net><x:place id="a&amp;b"/></x:net></x:pnml>`,
			Want: `a&b`},
		{Name: "pm4py", Text: `<pnml><net type="http://www.pnml.org/version-2009/grammar/pnmlcoremodel"><place id="p"/><finalmarkings><marking><place idref="p"><text>1</text></place></marking></finalmarkings></net></pnml>`,
			Want: `p`},
		{Name: "pm4py inhibitor", Text: arc("", `<arctype><text>inhibitor</text></arctype>`),
			Want: `p | t: !p`},
		{Name: "PIPE place", Text: page(`<place id="q"><initialMarking><value>Default,2</value></initialMarking><capacity><value>0</value></capacity></place>`),
			Want: `p q=2 | t:`},
		{Name: "PIPE inhibitor", Text: arc("", `<inscription><value/></inscription><tagged><value>false</value></tagged><arcpath/><type value="inhibitor"/>`),
			Want: `p | t: !p`},
		{Name: "Tina test arc", Text: arc("", `<type value="test"/><inscription><text>2</text></inscription>`),
			Want: `p | t: ?p*2`},
		{Name: "TAPAAL", Text: page(`<place id="q" initialMarking="4" invariant="&lt; inf"/><arc source="t" target="q" inscription="1" weight="2"/><arc source="p" target="t" type="tapnInhibitor" inscription="[0,inf)" weight="3"/>`),
			Want: `p q=4 | t: +q*2 !p*3`},
		{Name: "TAPAAL spells a plain net in dots", Text: `<pnml><declaration><structure/></declaration><net><place id="p" initialMarking="2">` + dots +
			`</place><transition id="t"/><arc source="p" target="t" weight="2"><hlinscription><text>2'dot</text></hlinscription></arc></net><feature isColored="false"/></pnml>`,
			Want: `p=2 | t: -p*2`},
		{Name: "dots without that promise", Text: net(`<place id="p">` + dots + `</place>`),
			Want: `error 2:37: coloured nets are not supported`},
		{Name: "TAPAAL components", Text: `<pnml><shared-place name="s" initialMarking="2"/><shared-transition name="both"/><constant name="N" value="2"/>` +
			`<net id="A">` + component + `<net id="off" active="false">` + component + `<net id="B" active="true">` + component + `<feature isTimed="false"/></pnml>`,
			Want: `s=2 A.p B.p | A.t: -s*2 | both: -A.p -B.p | B.t: -s*2`},
		{Name: "TAPAAL is refused for what it says it is", Text: `<pnml><declaration/><net/>` + "\n" + `<feature isColored="false" isTimed="true"/></pnml>`,
			Want: `error 2:1: timed nets are not supported`},
		{Name: "PIPE tags", Text: page(`<place id="q"><tagged><value>false</value></tagged></place><transition id="u"><tagged><value>true</value></tagged></transition>`),
			Want: `error 2:79: coloured nets are not supported (tagged "true")`},
		{Name: "WoPeD operators", Text: net(`<transition id="t_op_1"><toolspecific tool="WoPeD"><operator id="t" type="104"/><time>5</time></toolspecific></transition>`),
			Want: ` | t_op_1:`},
		{Name: "pm4py rates", Text: net(stochastic("a", "EXPONENTIAL", "0") + stochastic("b", "EXPONENTIAL", "0")),
			Want: ` | a: | b:`},
		{Name: "pm4py priorities", Text: net(stochastic("a", "IMMEDIATE", "1") + stochastic("b", "IMMEDIATE", "2")),
			Want: `error 3:20: transition priorities are not supported`},
		{Name: "pm4py immediate and timed", Text: net(stochastic("a", "IMMEDIATE", "0") + stochastic("b", "EXPONENTIAL", "0")),
			Want: `error 3:20: transition priorities are not supported`},
		{Name: "pm4py delays", Text: net(stochastic("a", "UNIFORM", "0")),
			Want: `error 2:20: timed nets are not supported (distribution "UNIFORM")`},
		{Name: "another tool's capacity", Text: net(`<place id="p"><toolspecific tool="x"><a><capacity/></a></toolspecific></place>`),
			Want: "p\n2:41: <capacity> is ignored, since it is specific to the tool \"x\"; the verdicts are for the net without it"},
		{Name: "Tina's interval for no timing", Text: net(`<transition id="t"><delay><interval closure="closed-open"><cn>0</cn><ci>infty</ci></interval><graphics/></delay></transition>`),
			Want: ` | t:`},
		{Name: "Tina's other intervals", Text: net(`<transition id="t"><delay><interval closure="closed-open"><cn>4</cn><ci>infty</ci></interval></delay></transition>`),
			Want: `error 2:20: timed nets are not supported`},
		{Name: "early TAPAAL components", Text: `<pnml><net active="true" id="A"><place id="p"/></net><net active="true" id="B"><place id="p"/></net></pnml>`,
			Want: `A.p B.p`},
		{Name: "CPN Tools", Text: `<workspaceElements/>`,
			Want: `error 1:1: coloured nets are not supported`},
		{Name: "toolspecific", Text: page(`<toolspecific tool="WoPeD"><place id="q"/><time>3</time></toolspecific>`),
			Want: `p | t:`},
		{Name: "unknown type", Text: `<pnml><net type="mine"/></pnml>`,
			Want: "\n1:7: unknown net type \"mine\" is read as a place/transition net"},
		{Name: "empty", Text: "",
			Want: `error 1:1: the file ends without a <net>`},
		{Name: "other XML", Text: `<property-set/>`,
			Want: `error 1:1: expected <pnml>, found <property-set>`},
		{Name: "two nets", Text: `<pnml><net/><net/></pnml>`,
			Want: `error 1:13: the file holds more than one <net>`},
		{Name: "truncated", Text: `<pnml><net>`,
			Want: `error 1:12: the file ends inside <net>`},
		{Name: "mismatched tags", Text: page(`<place id="q"></arc>`),
			Want: `error 2:15: expected </place>, found </arc>`},
		{Name: "malformed", Text: page(`<place id=q/>`),
			Want: `error 2:11: malformed XML`},
		{Name: "deep", Text: page(strings.Repeat("<page>", 2000)),
			Want: `error 2:5983: elements are nested more than 1000 deep`},
		{Name: "repeated id", Text: page(`<place id="t"/>`),
			Want: `error 2:1: the id "t" is already used on line 1`},
		{Name: "unknown node", Text: page(`<place id="idle"/><arc source="idel" target="t"/>`),
			Want: `error 2:19: no place or transition has the id "idel"; did you mean "idle"?`},
		{Name: "place to place", Text: page(`<arc source="p" target="p"/>`),
			Want: `error 2:1: an arc joins the places`},
		{Name: "reference cycle", Text: page(`<referencePlace id="a" ref="b"/><referencePlace id="b" ref="a"/>`),
			Want: `error 2:1: the reference "a" leads back to itself`},
		{Name: "reference of the wrong kind", Text: page(`<referencePlace id="a" ref="t"/>`),
			Want: `error 2:1: a reference to a place names the transition "t"`},
		{Name: "backward inhibitor", Text: page(`<inhibitorArc source="t" target="p"/>`),
			Want: `error 2:1: an inhibitor arc must lead from a place`},
		{Name: "huge weight", Text: arc(`weight="4611686018427387904"`, ""),
			Want: `error 2:1: the weight must be a whole number from 1 to 4611686018427387903`},
		{Name: "grouped digits", Text: arc(`weight="1,000"`, ""),
			Want: `error 2:1: the weight must be a whole number`},
		{Name: "two values", Text: arc("", `<inscription><text>1</text><text>2</text></inscription>`),
			Want: `error 2:29: the weight must be a whole number`},
		{Name: "two weights", Text: arc(`weight="2"`, `<inscription>3</inscription>`),
			Want: `error 2:39: the weight is given both as 2 and as 3`},
		{Name: "reset", Text: arc(`type="reset"`, ""),
			Want: `error 2:1: reset arcs are not supported`},
		{Name: "transport", Text: page(`<transportArc/>`),
			Want: `error 2:1: transfer arcs are not supported`},
		{Name: "stopwatch", Text: arc(`type="stopwatch"`, ""),
			Want: `error 2:1: arcs of type "stopwatch" are not supported`},
		{Name: "age interval", Text: arc(`inscription="[2,5]"`, ""),
			Want: `error 2:1: timed nets are not supported`},
		{Name: "delay", Text: page(`<transition id="u"><delay/></transition>`),
			Want: `error 2:20: timed nets are not supported`},
		{Name: "timed feature", Text: `<pnml><net/><feature isTimed="true"/></pnml>`,
			Want: `error 1:13: timed nets are not supported`},
		{Name: "priority", Text: page(`<transition id="u" priority="2"/>`),
			Want: `error 2:1: transition priorities are not supported`},
		{Name: "guard", Text: page(`<transition id="u" guard="x"/>`),
			Want: `error 2:1: guards and variables are not supported`},
		{Name: "capacity", Text: page(`<place id="q" capacity="2"/>`),
			Want: `error 2:1: place capacities are not supported`},
		{Name: "symmetric net", Text: `<pnml><net type="http://www.pnml.org/version-2009/grammar/symmetricnet"/></pnml>`,
			Want: `error 1:7: coloured nets are not supported`},
		{Name: "PIPE colours", Text: arc(`weight="Default,1,Red,2"`, ""),
			Want: `error 2:1: coloured nets are not supported`},
		{Name: "subprocess", Text: page(`<net/>`),
			Want: `error 2:1: subprocesses and modules are not supported`},
		{Name: "unknown label", Text: page(`<place id="q"><tokens>2</tokens></place>`),
			Want: `error 2:15: <tokens> is not supported inside <place>`},
	})
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := readertest.RandomNet(t, petri.Inhibit)
		label := func(name, value string) string {
			format := readertest.Pick(t, "<%s><text>%s</text></%[1]s>", "<%s>\n<graphics/><value> %s </value></%[1]s>", `<%s value="%s"/>`)
			return fmt.Sprintf(format, name, value)
		}
		var nodes, others []string
		// A node is known by its id, and by that id with one or two primes.
		references := func(element, id string) {
			const format = `<%s id="%s'" ref="%[2]s"/>`
			others = append(others, fmt.Sprintf(format, element, id), fmt.Sprintf(format, element, id+"'"))
		}
		for _, p := range net.Places {
			marking := label("initialMarking", fmt.Sprint(readertest.Pick(t, "", "Default,"), p.Initial))
			nodes = append(nodes, fmt.Sprintf("<place id=%q>%s%s</place>", p.Name, label("name", "same"), marking))
			references("referencePlace", p.Name)
		}
		for _, transition := range net.Transitions {
			nodes = append(nodes, fmt.Sprintf("<transition id=%q/>", transition.Name))
			references("referenceTransition", transition.Name)
			for kind, arcs := range readertest.Arcs(transition) {
				for _, a := range arcs {
					from, to := net.Places[a.Place].Name+readertest.Pick(t, "", "'", "''"), transition.Name+readertest.Pick(t, "", "''")
					if petri.ArcKind(kind) == petri.Out {
						from, to = to, from
					}
					arcType := label(readertest.Pick(t, "type", "arctype"), []string{"normal", "", "read", "inhibitor"}[kind])
					others = append(others, fmt.Sprintf("<arc source=%q target=%q>%s%s</arc>", from, to, arcType, label("inscription", fmt.Sprint(a.Weight))))
				}
			}
		}
		others = rapid.Permutation(others).Draw(t, "order")
		objects := slices.Insert(others, rapid.IntRange(0, len(others)).Draw(t, "nodes at"), nodes...)
		separator := readertest.Pick(t, "", "\r\n", "<!-- c -->", "</page><page>")
		readertest.Reader(pnml.Read).RoundTrip(t, net, "<pnml><net><page><page>"+strings.Join(objects, separator)+"</page></page></net></pnml>")
	})
}
