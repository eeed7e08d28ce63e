package source

// aborted carries an error out of a recursive pass. The first error ends every pass, and
// unwinding keeps error checks out of the inner loops.
type aborted struct{ err error }

// Abort ends the innermost call of [Attempt].
func Abort(err error) { panic(aborted{err}) }

// AbortAt aborts with an error at an offset.
func (f *File) AbortAt(at Offset, format string, args ...any) { Abort(f.At(at, format, args...)) }

// Attempt runs a pass and returns the error with which it aborts, if any.
func Attempt(pass func()) (err error) {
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

// Must returns the value, or aborts with the error.
func Must[T any](value T, err error) T {
	if err != nil {
		Abort(err)
	}
	return value
}
