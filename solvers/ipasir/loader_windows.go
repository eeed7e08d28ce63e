//go:build ipasir

package ipasir

import "syscall"

func open(path string) (syscall.Handle, error) { return syscall.LoadLibrary(path) }

func symbol(handle syscall.Handle, name string) (uintptr, error) {
	return syscall.GetProcAddress(handle, name)
}
