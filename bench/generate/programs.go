package generate

import "strings"

// Each of n threads adds 1 to a count, by a read and a write, and the last to finish expects n.
func lockedCounter(t text, n int) {
	counter(t, n, "  atomic { await(!locked); locked := true }\n", "  locked := false\n")
}
func racyCounter(t text, n int) { counter(t, n, "", "") }

func counter(t text, n int, lock, unlock string) {
	t.linef(`shared bool locked := false
shared int[0..%d] count := 0
shared int[0..%[1]d] done := 0
init: %sspawn(worker);

worker() {
%s  local int[0..%[1]d] seen := count
  count := seen + 1
%[4]s  atomic { done := done + 1; assert(done < %[1]d || count == %[1]d) }
}`, n, strings.Repeat("spawn(worker), ", n-1), lock, unlock)
}

// Each of n diners takes a fork, and if the next is taken gives it back and starts again as a new thread. They can
// all do so for ever. If the last one waits instead, it eats once it gets to run, and then so does each one before it.
func politeDiners(t text, n int)  { diners(t, n, n) }
func patientDiners(t text, n int) { diners(t, n, n-1) }

func diners(t text, n, polite int) {
	t.linef("%s\ninit: %s;", list("shared bool fork%d := false", 0, n-1, "\n"), list("spawn(diner%d)", 0, n-1, ", "))
	for i := range n {
		next := (i + 1) % n
		t.linef("\ndiner%d() {\n  atomic { await(!fork%[1]d); fork%[1]d := true }", i)
		if i < polite {
			t.linef(`  local bool busy := false
  atomic { busy := fork%d; fork%[1]d := true }
  if (busy) { fork%d := false; spawn(diner%[2]d); return }`, next, i)
		} else {
			t.linef("  atomic { await(!fork%d); fork%[1]d := true }", next)
		}
		t.linef("  atomic { fork%d := false; fork%d := false }\n}", i, next)
	}
}

// ticketLock has n tickets for any number of customers, so one more than n can draw the holder's.
// Only an unfair door lets customers in for ever.
func ticketLock(t text, n int) {
	t.linef(`shared int[0..%d] next := 0
shared int[0..%[1]d] serving := 0
shared bool inside := false
init: spawn(door);

door() {
  while * { spawn(customer) }
}

customer() {
  local int[0..%[1]d] ticket := 0
  atomic { ticket := next; if (next == %[1]d) { next := 0 } else { next := next + 1 } }
  atomic { await(serving == ticket); assert(!inside); inside := true }
  atomic { inside := false; if (serving == %[1]d) { serving := 0 } else { serving := serving + 1 } }
}`, n-1)
}

// forkTree splits a task to depth n, by a spawn and a recursive call. Each part ends under a lock.
func forkTree(t text, n int) {
	t.linef(`shared bool locked := false
shared bool inside := false
init: spawn(task, %d);

task(int[0..%[1]d] depth) {
  if (depth > 0) {
    spawn(task, depth - 1)
    task(depth - 1)
  }
  atomic { await(!locked); locked := true }
  assert(!inside)
  inside := true
  inside := false
  locked := false
}`, n)
}
