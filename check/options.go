package check

import (
	"cmp"
	"fmt"
	"io"
	"runtime"

	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/solvers"
)

// Options say how to check. The zero value is the default. A time limit is the context's deadline.
type Options struct {
	Engine  string // one of [Engines]; "" or "auto" lets them all try
	Dummies reach.Reading
	K       *int // for a program in [Model]: no thread gets more than K + 1 turns; nil is [DefaultK]

	// Naming solvers or encodings limits "auto" to the engines that use them.
	Solvers      []string          // several race; the names are those of package registry and of Backends
	Backends     []solvers.Backend // the caller's own
	Encodings    []string          // each is KEY=VALUE, from package encodings and from OwnEncodings
	OwnEncodings []encodings.Value // the caller's own
	Bound        int64             // on the depth of an unrolling, and on numbers for a solver without them; 0 is the default

	// DumpQueries, if not nil, gets a file name and a function to write the file for each call of a solver.
	// It may be called concurrently.
	DumpQueries func(name string, write func(io.Writer) error) error

	Shortest  bool // witnesses have the least possible number of steps
	Witnesses int  // how many to list for each property, ending in different states; 0 is 1

	NoReduce bool // the engines get the net as it is

	// Certify asks for a [Result.Certificate] with every "unreachable" that can have one. Only the engines
	// that have certificates then give that verdict, and the net is not reduced.
	Certify bool

	// Dead, if not nil, is told after the last result what never fires in an STG, as far as that is cheap to find.
	Dead func(Dead)

	// Monitor, if not nil, gathers statistics while the call runs, and each result gets a copy of them.
	Monitor *Monitor

	Threads int   // 0 uses every processor; 1 makes the results repeatable
	Memory  int64 // in bytes, by estimates; 0 sets no limit. See also [WithinMemory]

	// Prefix, if not nil, is used in place of unfolding the net. It limits "auto" to the prefix engine.
	Prefix *unfold.Prefix
}

// Validate returns an error if an engine, a solver or an encoding is not to be had, or if they do not go together.
func (o Options) Validate() error {
	solving, err := newSolving(o)
	if err == nil {
		_, err = chooseEngines(o, solving)
	}
	return err
}

// checkValues refuses values that mean nothing. Names are checked where they are looked up.
func (o Options) checkValues() error {
	for _, field := range []struct {
		name  string
		value int64
	}{{"Bound", o.Bound}, {"Witnesses", int64(o.Witnesses)}, {"Threads", int64(o.Threads)}, {"Memory", o.Memory}} {
		if field.value < 0 {
			return fmt.Errorf("the option %s is %d, and must not be negative", field.name, field.value)
		}
	}
	for i, backend := range o.Backends {
		if backend.Name == "" || backend.New == nil {
			return fmt.Errorf("the option Backends[%d] needs a Name and a New", i)
		}
	}
	for _, value := range o.OwnEncodings {
		if err := value.Validate(); err != nil {
			return fmt.Errorf("the option OwnEncodings: %w", err)
		}
	}
	return nil
}

func (o Options) threadCount() int { return cmp.Or(max(o.Threads, 0), runtime.GOMAXPROCS(0)) }

// forPremises keeps only the limits and the prefix. What an export presumes, such as consistency, any engine may find out.
func (o Options) forPremises(dummies reach.Reading) Options {
	return Options{Dummies: dummies, Threads: o.Threads, Memory: o.Memory, Prefix: o.Prefix}
}
