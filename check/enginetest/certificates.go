package enginetest

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/certificate"
	"github.com/reachsat/reachsat/frontends/petri"
)

// confirmer collects proofs, so that one run of an outside solver can confirm them all.
type confirmer struct{ proofs int }

func (c *confirmer) add(t *rapid.T, _ *petri.Net, _ Question, proof *certificate.Proof) {
	if c.proofs++; proof == nil {
		t.Fatal("there is no proof")
	}
}

func (c *confirmer) confirm(t *testing.T) {
	if c.proofs == 0 {
		t.Error("there were no proofs")
	}
}
