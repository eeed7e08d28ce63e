package pushdown

import (
	"context"

	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// maxBytes limits what one construction holds, unless it calls [Budget.Allow]. The engines could not use more.
const maxBytes = 1 << 29

// Budget accounts for the work and the memory of a construction, and abandons it when either runs out.
type Budget struct {
	ctx   context.Context
	meter *memory.Meter
	work  pace.Work // not yet reported
	bytes int64     // not yet charged
	held  int64
	most  int64
}

// Within runs a construction, and returns why it was abandoned, if it was. What it holds stays charged to the meter.
func Within(ctx context.Context, meter *memory.Meter, construct func(*Budget)) error {
	return source.Attempt(func() {
		b := &Budget{ctx: ctx, meter: meter, most: maxBytes}
		construct(b)
		b.settle()
	})
}

// Allow lets the construction hold so many bytes, if the meter does.
func (b *Budget) Allow(bytes int64) { b.most = max(b.most, bytes) }

// Use records work, and bytes that are held from now on. It does not return if the construction must stop.
func (b *Budget) Use(work pace.Work, bytes int) {
	b.work += work
	b.bytes += int64(bytes)
	if b.work > 50*pace.Microsecond {
		b.settle()
	}
}

// Check abandons the construction if there is an error.
func (b *Budget) Check(err error) {
	if err != nil {
		source.Abort(err)
	}
}

func (b *Budget) settle() {
	b.meter.Charge(b.bytes)
	if b.held += b.bytes; b.held > b.most || b.meter.Exceeded() {
		b.Check(memory.ErrLimit)
	}
	b.Check(pace.Spend(b.ctx, b.work))
	b.work, b.bytes = 0, 0
}
