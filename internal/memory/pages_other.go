//go:build !linux

package memory

func preferHugePages[T any]([]T) {}
