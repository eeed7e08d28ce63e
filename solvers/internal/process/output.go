package process

import (
	"errors"
	"io"
	"strings"
)

// errVerbose says that a process has written more than any answer needs.
var errVerbose = errors.New("its output is far longer than an answer")

// OutputLimit returns the bytes that a solver may write: ample for a log, and for a model of so many variables.
func OutputLimit(variables int) int64 { return 64<<20 + 256*int64(variables) }

// Output reads a process's standard output, up to a limit.
type Output struct {
	from      io.Reader
	Remaining int64 // bytes, after which reading fails with errVerbose
	Ended     bool  // the process has closed its end
}

// Output returns a reader of the standard output.
func (p *Process) Output(limit int64) *Output { return &Output{from: p.output, Remaining: limit} }

func (o *Output) Read(buffer []byte) (int, error) {
	if o.Remaining <= 0 {
		return 0, errVerbose
	}
	n, err := o.from.Read(buffer)
	o.Remaining -= int64(n)
	o.Ended = errors.Is(err, io.EOF)
	return n, err
}

// tail keeps the end of what is written to it.
type tail []byte

const tailBytes = 1000

func (t *tail) Write(text []byte) (int, error) {
	*t = append(*t, text...)
	*t = append((*t)[:0], (*t)[max(0, len(*t)-tailBytes):]...)
	return len(text), nil
}

// String returns the text on one line.
func (t *tail) String() string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(string(*t), "")), " ")
}
