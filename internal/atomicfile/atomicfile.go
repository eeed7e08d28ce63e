// Package atomicfile writes a file whole or not at all. It imports nothing of this module.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path by what write produces, unless that fails. It keeps the permissions
// of an existing file and follows a symbolic link; a device or a pipe is written directly.
//
// It does not wait for the disk, as the libraries for this do: that takes longer than computing most
// outputs, all of which can be computed again.
func Write(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return fill(path, path, func(path string) (*os.File, error) { return os.OpenFile(path, os.O_WRONLY, 0) }, write)
	}
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	temporary := filepath.Join(filepath.Dir(target), ".reachsat-"+rand.Text())
	defer unfinished.forget(temporary)
	err = fill(temporary, path, unfinished.create, write)
	if err == nil && old != nil {
		err = os.Chmod(temporary, old.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(temporary, target)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return err
}

// Probe returns the error that [Write] would give for a folder, or for a place in which no file can be made. It leaves
// nothing behind, and opens no device or pipe.
func Probe(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil
	}
	opened := errors.New("opened")
	if err := Write(path, func(io.Writer) error { return opened }); !errors.Is(err, opened) {
		return err
	}
	return nil
}

func fill(path, shownAs string, open func(string) (*os.File, error), write func(io.Writer) error) error {
	file, err := open(path)
	if err == nil {
		err = cmp.Or(write(file), file.Close())
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == path {
		return fmt.Errorf("cannot write %s: %w", shownAs, failure.Err)
	}
	return err
}
