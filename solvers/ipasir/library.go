//go:build ipasir

package ipasir

import (
	"errors"
	"fmt"

	"github.com/ebitengine/purego"
)

// Supported says whether this build can load libraries.
const Supported = true

// function is the address of a C function.
type function uintptr

func (f function) call(args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(uintptr(f), args...)
	return result
}

// library holds the functions of ipasir.h. It is never unloaded.
type library struct {
	signature, init, release, add, assume, solve, val, failed, setTerminate function
}

func load(path string) (*library, error) {
	if path == "" {
		return nil, errors.New("the library has no name")
	}
	handle, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot load the library: %w", err)
	}
	l := new(library)
	for _, wanted := range []struct {
		name string
		into *function
	}{
		{"signature", &l.signature}, {"init", &l.init}, {"release", &l.release}, {"add", &l.add}, {"assume", &l.assume},
		{"solve", &l.solve}, {"val", &l.val}, {"failed", &l.failed}, {"set_terminate", &l.setTerminate},
	} {
		address, err := symbol(handle, "ipasir_"+wanted.name)
		if err != nil {
			return nil, fmt.Errorf("the library has no function ipasir_%s", wanted.name)
		}
		*wanted.into = function(address)
	}
	return l, nil
}

func signature(path string) (string, error) {
	l, err := load(path)
	if err != nil {
		return "", err
	}
	var text func() string
	purego.RegisterFunc(&text, uintptr(l.signature))
	return text(), nil
}
