package memory

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
)

const mib = 1 << 20

func TestEvictionTakesTheLargestClaimsAndNoMore(t *testing.T) {
	for _, c := range []struct {
		resident int64
		ended    []int64
	}{
		{crowded, nil},
		{crowded + 5, []int64{8}},
		{crowded + 10, []int64{4, 8}},
		{crowded + 15, []int64{4, 8}}, // the small ones are not worth it
		{critical + 13, []int64{2, 4, 8}},
	} {
		g := &Guard{limit: 100 * mib}
		sizes, claims := []int64{2, 4, 0, 8}, []context.Context{}
		for _, size := range sizes {
			ctx, release := Claim(context.WithValue(t.Context(), guardKey{}, g), func() int64 { return size * mib })
			t.Cleanup(release)
			claims = append(claims, ctx)
		}
		// The second time, the claims that are winding down still count.
		g.evict(c.resident * mib)
		g.evict(c.resident * mib)
		var ended []int64
		for i, ctx := range claims {
			if errors.Is(context.Cause(ctx), ErrLimit) {
				ended = append(ended, sizes[i])
			}
		}
		if !slices.Equal(ended, c.ended) {
			t.Errorf("at %d%%, the claims of %v MiB ended, not %v", c.resident, ended, c.ended)
		}
	}
}

// watch leaves about 64 MiB above what the test holds.
func watch(t *testing.T) context.Context {
	debug.FreeOSMemory()
	var g gauge
	defer g.close()
	ctx, dismiss := Watch(t.Context(), g.read().Resident+64*mib, nil)
	t.Cleanup(dismiss)
	return ctx
}

func touched(bytes int) []byte {
	block := make([]byte, bytes)
	for i := 0; i < bytes; i += 1024 {
		block[i] = 1
	}
	return block
}

// hoard keeps memory that no meter knows of, looking at each step, until the context ends.
func hoard(ctx context.Context) error {
	var blocks [][]byte
	for g := GuardOf(ctx); ctx.Err() == nil && len(blocks) < 1000; {
		blocks = append(blocks, touched(mib/4))
		for g.look(); len(g.pressure) > 0 && ctx.Err() == nil; {
			runtime.Gosched()
		}
		g.Pause()
	}
	runtime.KeepAlive(blocks)
	return context.Cause(ctx)
}

func TestAClaimEndsAndTheRestGoesOn(t *testing.T) {
	ctx := watch(t)
	claimed, release := Claim(ctx, func() int64 { return 0 })
	err := hoard(claimed)
	if release(); !errors.Is(err, ErrLimit) || ctx.Err() != nil {
		t.Errorf("the claim ended with %v, and the rest with %v", err, context.Cause(ctx))
	}
}

func TestWithoutClaimsAllWorkEnds(t *testing.T) {
	if err := hoard(watch(t)); !errors.Is(err, ErrLimit) {
		t.Errorf("it ended with %v", err)
	}
}

func TestGarbageCountsForNothing(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	ctx := watch(t)
	for g, i := GuardOf(ctx), 0; i < 4; i++ {
		if !g.Affords(32 * mib) {
			t.Fatalf("there is no room for block %d", i)
		}
		runtime.KeepAlive(touched(32 * mib))
	}
	if ctx.Err() != nil {
		t.Error(context.Cause(ctx))
	}
}

func TestAGrowthThatCannotFitIsRefused(t *testing.T) {
	ctx := watch(t)
	meter := NewMeter(0).Under(GuardOf(ctx)).Part()
	grow := func(bytes int) error {
		return Attempt(func() error {
			Extend(meter, []byte(nil), bytes)
			return nil
		})
	}
	if err := grow(512 * mib); !errors.Is(err, ErrLimit) || meter.Used() != 0 || GuardOf(ctx).Affords(512*mib) {
		t.Errorf("a large growth gave %v, and holds %d bytes", err, meter.Used())
	}
	if err := grow(4 * mib); err != nil || ctx.Err() != nil {
		t.Errorf("a small growth gave %v, and the context %v", err, context.Cause(ctx))
	}
}

func TestLookingAllocatesNothing(t *testing.T) {
	g := &Guard{limit: 1, pressure: make(chan struct{}, 1)}
	defer g.gauge.dismantle()
	if allocations := testing.AllocsPerRun(100, func() { g.look() }); allocations > 0 || len(g.pressure) == 0 {
		t.Errorf("it made %v allocations, and saw pressure %d times", allocations, len(g.pressure))
	}
}
