package check

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/compose"
	"github.com/reachsat/reachsat/frontends/source"
)

// Against returns the property with the environment that conformation needs. Messages use the name for it.
func (p Property) Against(environment *petri.Net, name string) Property {
	p.environment, p.environmentName = environment, name
	return p
}

// NeedsEnvironment reports whether the property must be given one by [Property.Against].
func (p Property) NeedsEnvironment() bool { return p.IsStandard() && p.standard.Name == conformation }

// Environment returns the STG that [Witness.Environment] is a run of.
func (p Property) Environment() *petri.Net { return p.environment }

// matchEnvironment refuses an environment that cannot be composed with the STG, and warns of the outputs that it lacks.
func (t *task) matchEnvironment(net *petri.Net) error {
	environment, file := t.property.environment, &source.File{Name: t.property.environmentName}
	if environment == nil {
		return errors.New("conformation needs an environment")
	} else if !environment.STG {
		return file.Whole("an environment must be an STG, and this net has no signals")
	}
	var unchecked []string
	for s, info := range net.Signals {
		partner, shared := compose.Partner(net, environment, petri.Signal(s), petri.SignalKind.OnInterface)
		if !shared && info.Kind == petri.Output {
			unchecked = append(unchecked, info.Name)
		} else if shared && info.Declared != petri.Unknown && environment.Signals[partner].Declared == info.Declared.Inverted() {
			return file.Whole("the model and its environment declare different initial values for %s", info.Name)
		}
	}
	if unchecked != nil {
		t.notes = append(t.notes, file.Whole("conformation does not check the outputs that are not on this environment's interface: %s", abridge(unchecked)))
	}
	return nil
}

// abridge joins the first names, and counts the rest.
func abridge(names []string) string {
	if more := len(names) - maxNamed; more > 0 {
		return fmt.Sprintf("%s and %d more", abridge(names[:maxNamed]), more)
	}
	return strings.Join(names, ", ")
}

// settleConformation presumes nothing of either STG alone, since each may rely on the other to keep it safe and consistent.
func (s *session) settleConformation(ctx context.Context, t *task) (Result, error) {
	result, err := s.settlePairing(ctx, t, pairing{
		partner: t.property.environment,
		visible: petri.SignalKind.OnInterface, offers: func(k petri.SignalKind) bool { return k == petri.Output },
		why: func(transition, signal string) string {
			return fmt.Sprintf("output %s is enabled, by %s, and the environment is not ready for it", signal, transition)
		},
	})
	for i, w := range result.Witnesses {
		result.Witnesses[i].Runs, result.Witnesses[i].Environment = w.Runs[:1], w.Runs[compose.Right]
	}
	return result, err
}
