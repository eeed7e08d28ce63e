package generate

// An order is a balloon with any number of items, and n departments in turn book them all at once. With no order
// left their books agree, unless an order can be cancelled before the last department. Orders can come for ever,
// and that is fair, since booked items are settled.
func orders(t text, n int) {
	all := list("item%d=1", 1, n, ", ")
	t.linef("counters %s\nballoon counters %s\ninit open\n", list("booked%d", 1, n, ", "), list("item%d", 1, n, ", "))
	t.linef("order: open -> open inflate after0 (%s) + (%[1]s)*", all)
	for i := 1; i <= n; i++ {
		t.linef("book%d: open -> open deflate after%d -> after%[1]d item%[1]d into booked%[1]d", i, i-1)
	}
	t.linef("file: open -> open burst after%d", n)
	t.linef("settle: open -> open add (%s)", list("booked%d=-1", 1, n, ", "))
	t.linef("close: open -> closed add ()")
	t.linef("target closed where %s", list("booked1 != booked%d", 2, n, " || "))
}

func cancelledOrders(t text, n int) {
	orders(t, n)
	t.linef("cancel: open -> open burst after%d", n-1)
}

// cascade trades a token of one level for a balloon with any number of the next. Runs have any length, but none
// is infinite: the levels fall in lexicographic order.
func cascade(t text, n int) {
	t.linef("counters %s\nballoon counters x\ninit idle (level0=1)\n", list("level%d", 0, n, ", "))
	for i := range n {
		t.linef("spend%d: idle -> paid%[1]d add (level%[1]d=-1)", i)
		t.linef("fill%d: paid%[1]d -> idle inflate full%[1]d () + (x=1)*", i)
		t.linef("pour%d: idle -> idle deflate full%[1]d -> empty x into level%d", i, i+1)
	}
	t.linef("drop: idle -> idle add (level%d=-1)\nrecycle: idle -> idle burst empty", n)
	t.linef("target idle where level%d = 2", n)
}
