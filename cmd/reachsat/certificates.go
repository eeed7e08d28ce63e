package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/certificate"
)

// certificates are those of one call, which share a file.
type certificates []func(io.Writer) error

func (c *certificates) add(cmd *cobra.Command, r check.Result) {
	if r.Certificate != nil {
		*c = append(*c, r.Certificate)
	} else if r.Verdict != check.Unknown && (!r.Reachable || r.Property.IsBound()) {
		warnf(cmd, "%q has no certificate: only predicates on the tokens of one state have", r.Property.Name)
	}
}

func (c certificates) write(cmd *cobra.Command, path string) error {
	all := func(w io.Writer) (err error) {
		for i := 0; i < len(c) && err == nil; i++ {
			if i > 0 {
				_, err = io.WriteString(w, certificate.Separator)
			}
			if err == nil {
				err = c[i](w)
			}
		}
		return err
	}
	if len(c) == 0 {
		warnf(cmd, "there is no certificate, so %s is not written", path)
		return nil
	}
	return writeOutput(cmd, path, all)
}
