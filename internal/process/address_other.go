//go:build !linux

package process

func addressSpace() uint64 { return unlimited }
