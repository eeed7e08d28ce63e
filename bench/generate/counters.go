package generate

import (
	"cmp"
	"fmt"
	"strings"
)

// rule writes a rule of a .spec file that takes a token from some counters and gives one to others.
// Each list has names between blanks. A counter in both is only tested.
func (t text) rule(takes, gives string) {
	var guards, updates []string
	change := map[string]int{}
	for name := range strings.FieldsSeq(takes) {
		guards = append(guards, name+" >= 1")
		change[name]--
	}
	for name := range strings.FieldsSeq(gives) {
		change[name]++
	}
	for name := range strings.FieldsSeq(takes + " " + gives) {
		if change[name] != 0 {
			updates = append(updates, fmt.Sprintf("%s' = %[1]s %+d", name, change[name]))
		}
	}
	t.linef("  %s -> %s;", cmp.Or(strings.Join(guards, ", "), "true"), strings.Join(updates, ", "))
}

// filterLock counts the processes of Peterson's filter lock with n levels. The first to arrive at a level waits
// there until another displaces it. So each level keeps one process, and n+1 are as many as the lock can take.
func filterLock(t text, n int)        { filter(t, n, fmt.Sprint("= ", n+1)) }
func crowdedFilterLock(t text, n int) { filter(t, n, ">= 1") }

func filter(t text, n int, processes string) {
	t.linef("vars\n  %s at%d\n\nrules", list("at%d free%[1]d victim%[1]d", 0, n-1, " "), n)
	for i := range n {
		t.rule(fmt.Sprintf("at%d free%[1]d", i), fmt.Sprint("victim", i))
		t.rule(fmt.Sprintf("at%d victim%[1]d", i), fmt.Sprintf("at%d victim%d", i+1, i))
	}
	t.rule(fmt.Sprint("at", n), "at0")
	t.linef("\ninit\n  at0 %s, %s, %s", processes, list("at%d = 0", 1, n, ", "), list("free%d = 1, victim%[1]d = 0", 0, n-1, ", "))
	t.linef("\ntarget\n  at%d >= 2", n)
}

// lockChain makes jobs without limit, which walk a list of n locks hand over hand and never share a node.
func lockChain(t text, n int) {
	t.linef("vars\n  queued done %s\n\nrules", list("free%d at%[1]d leaving%[1]d", 1, n, " "))
	t.rule("", "queued")
	t.rule("queued free1", "at1")
	for i := 1; i < n; i++ {
		t.rule(fmt.Sprintf("at%d free%d", i, i+1), fmt.Sprint("leaving", i))
		t.rule(fmt.Sprint("leaving", i), fmt.Sprintf("free%d at%d", i, i+1))
	}
	t.rule(fmt.Sprint("at", n), fmt.Sprint("leaving", n))
	t.rule(fmt.Sprint("leaving", n), fmt.Sprintf("free%d done", n))
	t.linef("\ninit\n  queued = 0, done = 0, %s", list("free%d = 1, at%[1]d = 0, leaving%[1]d = 0", 1, n, ", "))
	t.linef("\ntarget\n%s", list("  at%d >= 2\n  at%[1]d >= 1, leaving%[1]d >= 1", 1, n, "\n"))
}

// binaryCounter counts up in n bits. Its one run to the target has 2^n - 1 steps.
func binaryCounter(t text, n int) {
	t.linef("vars\n  %s\n\nrules", list("zero%d one%[1]d", 0, n-1, " "))
	for i := range n {
		t.rule(fmt.Sprintf("zero%d %s", i, list("one%d", 0, i-1, " ")), fmt.Sprintf("one%d %s", i, list("zero%d", 0, i-1, " ")))
	}
	t.linef("\ninit\n  %s", list("zero%d = 1, one%[1]d = 0", 0, n-1, ", "))
	t.linef("\ntarget\n  %s", list("one%d = 1", 0, n-1, ", "))
}

// Tokens come and go in pairs, on neighbours in a ring of 2n+1 counters. So one token never goes, though the
// state equation has a rational solution. Of two, one must move all round the ring, two counters at a time.
func oddPairs(t text, n int)  { pairs(t, n, 1) }
func evenPairs(t text, n int) { pairs(t, n, 2) }

func pairs(t text, n, tokens int) {
	last := 2 * n
	t.linef("vars\n  %s\n\nrules", list("x%d", 0, last, " "))
	for i := range last + 1 {
		pair := fmt.Sprintf("x%d x%d", i, (i+1)%(last+1))
		t.rule("", pair)
		t.rule(pair, "")
	}
	t.linef("\ninit\n  x0 = %d, %s", tokens, list("x%d = 0", 1, last, ", "))
	t.linef("\ntarget\n  %s", list("x%d = 0", 0, last, ", "))
}

// Any number of caches share a line, and a shared copy goes through n ages. A write invalidates all copies at once,
// or all but the oldest.
func cache(t text, n int)      { caches(t, n, n) }
func staleCache(t text, n int) { caches(t, n, n-1) }

func caches(t text, n, invalidated int) {
	t.linef("vars\n  invalid modified %s\n\nrules", list("shared%d", 1, n, " "))
	t.linef("  invalid >= 1 -> invalid' = invalid - 1, shared1' = shared1 + modified + 1, modified' = 0;")
	t.linef("  invalid >= 1 -> invalid' = invalid + modified + %s - 1, modified' = 1, %s;",
		list("shared%d", 1, invalidated, " + "), list("shared%d' = 0", 1, invalidated, ", "))
	for i := 1; i < n; i++ {
		t.rule(fmt.Sprint("shared", i), fmt.Sprint("shared", i+1))
	}
	t.rule(fmt.Sprint("shared", n), "invalid")
	t.linef("\ninit\n  invalid >= 1, modified = 0, %s", list("shared%d = 0", 1, n, ", "))
	t.linef("\ntarget\n  modified >= 2\n%s", list("  modified >= 1, shared%d >= 1", 1, n, "\n"))
}
