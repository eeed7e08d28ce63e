package reach

import "github.com/reachsat/reachsat/frontends/source"

// aborted carries an error out of a recursive pass. The first error ends every pass, and
// unwinding keeps error checks out of the expansion's inner loops.
type aborted struct{ err error }

// abort ends the innermost call of attempt.
func abort(err error) { panic(aborted{err}) }

func abortAt(file *source.File, at source.Offset, format string, args ...any) {
	abort(file.At(at, format, args...))
}

// attempt runs a pass and returns the error with which it aborts, if any.
func attempt(pass func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case aborted:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	pass()
	return nil
}
