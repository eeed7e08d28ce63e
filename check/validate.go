package check

import (
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/frontends/petri"
)

var errNoReport = errors.New("the function to report results to is nil")

// checkValues refuses values that mean nothing. Names are checked where they are looked up.
func (o Options) checkValues() error {
	for _, field := range []struct {
		name  string
		value int64
	}{{"Bound", o.Bound}, {"Witnesses", int64(o.Witnesses)}, {"Threads", int64(o.Threads)}, {"Memory", o.Memory}} {
		if field.value < 0 {
			return fmt.Errorf("the option %s is %d, and must not be negative", field.name, field.value)
		}
	}
	for i, backend := range o.Backends {
		if backend.Name == "" || backend.New == nil {
			return fmt.Errorf("the option Backends[%d] needs a Name and a New", i)
		}
	}
	for _, value := range o.OwnEncodings {
		if err := value.Validate(); err != nil {
			return fmt.Errorf("the option OwnEncodings: %w", err)
		}
	}
	return nil
}

func validateNet(net *petri.Net) error {
	if net == nil {
		return errors.New("the net is nil; check.Model takes models of every kind")
	} else if !net.Built() {
		return errors.New("the net was not made by a petri.Builder, or has been changed since")
	}
	return nil
}
