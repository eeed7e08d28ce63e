//go:build unix

// Package throughput_test measures every reader and writer on generated input of two sizes, one ten times the other.
// Work that grows in step with the input has about the same figure at both.
package throughput_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ulikunitz/xz"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/dimacs"
	"github.com/reachsat/reachsat/encode/opb"
	"github.com/reachsat/reachsat/encode/smtlib"
	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/unfold"
)

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// measure times the job that prepare returns, at both sizes. Unlike MB/s, MB/CPU-s is little moved by other load.
func measure(b *testing.B, name string, prepare func(b *testing.B, n int) (bytes int, job func() error)) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
			size, job := prepare(b, n)
			b.SetBytes(int64(size))
			start := cpuTime()
			for b.Loop() {
				if err := job(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(size*b.N)/1e6/(cpuTime()-start).Seconds(), "MB/CPU-s")
		})
	}
}

func failure[T any](_ T, err error) error { return err }

// loading returns the job of reading a file to a finished model.
func loading(b *testing.B, name string, data []byte) func() error {
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		b.Fatal(err)
	}
	return func() error { return failure(load.File(path, "")) }
}

func netFormats() []string { return []string{"g", "ll_net", "pnml", "spec", "lola", "net"} }

func BenchmarkReadModel(b *testing.B) {
	for _, format := range netFormats() {
		for _, s := range shapes() {
			measure(b, format+"/"+s.name, func(b *testing.B, n int) (int, func() error) {
				data := written(converted(s.net(n), format))
				return len(data), loading(b, "model."+format, data)
			})
		}
	}
	for _, name := range []string{"cascade", "orders", "diners-polite"} {
		family := source.Must(generate.Find(name))
		measure(b, family.Extension[1:]+"/"+name, func(b *testing.B, n int) (int, func() error) {
			data := written(func(w io.Writer) error { return family.Write(w, n/10) })
			return len(data), loading(b, family.FileName(n), data)
		})
	}
	measure(b, "work/loops", func(b *testing.B, n int) (int, func() error) {
		data, size := workFile(n / 4)
		return size, loading(b, "model.work", data)
	})
}

// The bytes are those of the text.
func BenchmarkReadCompressed(b *testing.B) {
	for name, compress := range map[string]func(io.Writer) io.WriteCloser{
		"gzip": func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
		"xz":   func(w io.Writer) io.WriteCloser { return source.Must(xz.NewWriter(w)) },
	} {
		measure(b, name, func(_ *testing.B, n int) (int, func() error) {
			text := written(converted(generate.Philosophers(n/20), "pnml"))
			data := written(func(w io.Writer) error {
				z := compress(w)
				source.Must(z.Write(text))
				return z.Close()
			})
			return len(text), func() error { return failure(load.Text(bytes.NewReader(data), name)) }
		})
	}
}

func BenchmarkReadProperty(b *testing.B) {
	reading := func(name, before, pattern, after string, read func(*source.File) error) {
		measure(b, name, func(_ *testing.B, n int) (int, func() error) {
			file := &source.File{Text: before + repeated(pattern, n) + after}
			return len(file.Text), func() error { return read(file) }
		})
	}
	formulas := func(file *source.File) error { return failure(formula.Read(file)) }
	reading("reach", "", `~$P"place%d" & `, "true", func(file *source.File) error { return failure(reach.Parse(file)) })
	reading("lola", "EF (", "place%d >= 1 AND ", "TRUE)", formulas)
	reading("xml", "<property-set><property><id>a</id><formula><exists-path><finally><conjunction>",
		"<is-fireable><transition>t%d</transition></is-fireable>\n",
		"</conjunction></finally></exists-path></formula></property></property-set>", formulas)
}

func BenchmarkReadTrace(b *testing.B) {
	for _, form := range [][4]string{
		{"lines", "", "step_t%d\n", ""}, {"words", "", "step_t%d ", ""}, {"json", `{"traces":[{"steps":[`, `"step_t%d",`, `"step_t0"]}]}`},
	} {
		measure(b, form[0], func(_ *testing.B, n int) (int, func() error) {
			net, file := ring(1000, "step_"), &source.File{Text: form[1] + strings.Repeat(repeated(form[2], 1000), n/1000) + form[3]}
			return len(file.Text), func() error { return failure(trace.Read(file, net)) }
		})
	}
}

// A prefix is read and then shown to be complete.
func BenchmarkReadPrefix(b *testing.B) {
	measure(b, "mci", func(b *testing.B, n int) (int, func() error) {
		net := generate.SharedFlags(map[int]int{10_000: 10, 100_000: 13}[n]) // which has about n events
		data := written(source.Must(unfold.Build(b.Context(), net, unfold.Options{})).WriteMCI)
		return len(data), func() error { return failure(unfold.ReadMCI(b.Context(), bytes.NewReader(data), net)) }
	})
}

func BenchmarkReadExchange(b *testing.B) {
	for _, f := range []struct {
		name       string
		write      func(io.Writer, iter.Seq[string], *cnf.Problem) error
		read       func(name, text string) ([]string, *cnf.Problem, error)
		readAnswer func(name, text string, p *cnf.Problem) (*cnf.Answer, error)
		answer     [3]string
	}{
		{"cnf", dimacs.Write, dimacs.Read, dimacs.ReadAnswer, [3]string{"s SATISFIABLE\n", "v %d\n", "v 0\n"}},
		{"opb", opb.Write, opb.Read, opb.ReadAnswer, [3]string{"s SATISFIABLE\n", "v x%d\n", ""}},
		{"smt2", smtlib.Write, smtlib.Read, smtlib.ReadAnswer, [3]string{"sat\n(", "(b%d true)\n", ")\n"}},
	} {
		measure(b, f.name+"/problem", func(_ *testing.B, n int) (int, func() error) {
			text := string(written(func(w io.Writer) error { return f.write(w, slices.Values([]string{}), implications(n)) }))
			return len(text), func() error {
				_, _, err := f.read(f.name, text)
				return err
			}
		})
		measure(b, f.name+"/answer", func(_ *testing.B, n int) (int, func() error) {
			_, values, _ := strings.Cut(repeated(f.answer[1], n+1), "\n") // there is no variable 0
			p, text := implications(n), f.answer[0]+values+f.answer[2]
			return len(text), func() error { return failure(f.readAnswer(f.name, text, p)) }
		})
	}
}

func implications(n int) *cnf.Problem {
	p := &cnf.Problem{Vars: cnf.Var(n)}
	for v := cnf.Var(3); v <= p.Vars; v++ {
		p.Add((v - 2).Lit().Not(), (v - 1).Lit().Not(), v.Lit())
	}
	return p
}

func BenchmarkWriteModel(b *testing.B) {
	for _, format := range netFormats() {
		for _, s := range shapes() {
			measure(b, format+"/"+s.name, func(_ *testing.B, n int) (int, func() error) {
				net := s.net(n)
				return len(written(converted(net, format))), func() error { return converted(net, format)(io.Discard) }
			})
		}
	}
}
