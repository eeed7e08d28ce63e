// Package vcd writes witnesses as a Value Change Dump (IEEE 1364), for waveform viewers such as GTKWave.
// It reads results, and writes to the writer that it is given.
package vcd

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/internal/film"
	"github.com/reachsat/reachsat/internal/version"
)

// The limits keep a file to some tens of megabytes.
const (
	maxWitnesses = 1000
	maxFrames    = 200_000
	maxUnrolled  = 10_000
	maxPlaces    = 1000
)

// Write writes a scope for each result that has a witness, and in it one for each trace. All traces start at time 0.
// A trace that is not ready when the context ends is left out, and a comment says so.
func Write(ctx context.Context, w io.Writer, model *load.Model, results []check.Result) error {
	d := &dump{out: bufio.NewWriter(w)}
	fmt.Fprintf(d.out, "$version reachsat %s $end\n$timescale 1 ns $end\n", version.String())
	detail := film.Detail{Witnesses: maxWitnesses, Frames: maxFrames, Total: maxFrames, Unrolled: maxUnrolled, Places: maxPlaces}
	top := names{}
	for i, scenes := range film.Scenes(ctx, model, results, detail) {
		if len(scenes) > 0 {
			d.scope(top.distinct(results[i].Property.Name), func() { d.declareScenes(scenes, len(results[i].Witnesses)) })
		}
	}
	if len(d.variables) == 0 { // viewers refuse a file without any
		d.scope("reachsat", func() { d.declare(names{}, "no_trace", wire, 1) })
	}
	d.out.WriteString("$enddefinitions $end\n")
	d.writeValues()
	return d.out.Flush()
}

type dump struct {
	out       *bufio.Writer
	variables []*variable
	traces    []*wave
}

// kind is the type of a variable.
type kind string

const (
	wire    kind = "wire"
	integer kind = "integer"
	event   kind = "event"
)

type variable struct {
	code    string
	kind    kind
	value   int64
	unknown bool
}

func (d *dump) scope(name string, declare func()) {
	fmt.Fprintf(d.out, "$scope module %s $end\n", name)
	declare()
	d.out.WriteString("$upscope $end\n")
}

func (d *dump) declare(scope names, name string, k kind, bits int) *variable {
	v := &variable{code: code(len(d.variables)), kind: k}
	fmt.Fprintf(d.out, "$var %s %d %s %s $end\n", k, bits, v.code, scope.distinct(name))
	d.variables = append(d.variables, v)
	return v
}

func (d *dump) declareScenes(scenes []film.Scene, witnesses int) {
	if witnesses > len(scenes) {
		fmt.Fprintf(d.out, "$comment only the first %d of %d witnesses are here $end\n", len(scenes), witnesses)
	}
	for i, scene := range scenes {
		declare := func() {
			if scene.Err != nil {
				fmt.Fprintf(d.out, "$comment a trace is left out: %v $end\n", scene.Err)
			}
			for _, w := range wavesOf(scene) {
				d.scope(w.name(), func() { w.declare(d) })
				d.traces = append(d.traces, w)
			}
		}
		if len(scenes) == 1 {
			declare()
		} else {
			d.scope("witness_"+strconv.Itoa(i+1), declare)
		}
	}
}

func (d *dump) writeValues() {
	for _, w := range d.traces {
		w.advance(0, func(v *variable, value int64) { v.value = value })
	}
	d.out.WriteString("#0\n$dumpvars\n")
	for _, v := range d.variables {
		if v.kind != event {
			d.write(v)
		}
	}
	d.out.WriteString("$end\n")
	// The last time has no change, and gives the last state a width.
	for time := 1; len(d.traces) > 0 || time == 1; time++ {
		fmt.Fprintf(d.out, "#%d\n", time)
		d.traces = slices.DeleteFunc(d.traces, func(w *wave) bool { return w.next == len(w.Frames) })
		for _, w := range d.traces {
			w.advance(time, d.change)
		}
	}
}

func (d *dump) change(v *variable, value int64) {
	if v.value != value || v.kind == event {
		v.value = value
		d.write(v)
	}
}

func (d *dump) write(v *variable) {
	switch {
	case v.unknown:
		fmt.Fprintf(d.out, "x%s\n", v.code)
	case v.kind == integer:
		fmt.Fprintf(d.out, "b%b %s\n", uint64(v.value), v.code)
	default:
		fmt.Fprintf(d.out, "%d%s\n", v.value, v.code)
	}
}
