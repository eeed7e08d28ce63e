//go:build ipasir && unix

package ipasir

import "github.com/ebitengine/purego"

// open keeps the library's symbols local, since every such library has the same ones.
func open(path string) (uintptr, error) {
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func symbol(handle uintptr, name string) (uintptr, error) { return purego.Dlsym(handle, name) }
