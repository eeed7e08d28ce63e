package solvers

import "context"

// Capabilities says what a back end does by itself. The rest is done for it.
type Capabilities struct {
	Incremental bool // it keeps what it has learnt between calls
	Cores       bool // its cores can leave assumptions out
	Weighted    bool // its solvers are PseudoBoolean
	Numbers     bool // its solvers are Arithmetic
}

// Backend describes a kind of solver. Only Name and New are required.
type Backend struct {
	Name    string
	Summary string
	Capabilities

	// New starts a solver. It does not block.
	New func() (SAT, error)

	// Probe returns the version, or an error that says how to install the solver.
	Probe func(ctx context.Context) (version string, err error)

	// Paced says that its solvers report their work to package pace, so that they can take turns repeatably.
	Paced bool

	// Trusted spares the solver the test that comes before its first "unsatisfiable" is believed.
	Trusted bool

	// The memory that a loaded problem takes, roughly, for keeping within a limit.
	BytesPerVar, BytesPerClause, BytesPerLiteral int64
}

// Version returns what Probe does, or "" for a back end that has none.
func (b Backend) Version(ctx context.Context) (string, error) {
	if b.Probe == nil {
		return "", nil
	}
	return b.Probe(ctx)
}
