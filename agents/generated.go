package agents

import (
	"cmp"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/sim2d"
)

// generated returns the kind whose agents each get a generated network from create, with their params and inputs set.
func generated(sample behaviors.Behavior, create func(sim2d.Spec) (behaviors.Behavior, error)) sim2d.Kind {
	kind := sim2d.Thinking(func(spec sim2d.Spec) (behaviors.Behavior, error) {
		network, err := create(spec)
		if err != nil {
			return nil, err
		}
		params, inputs := settings.Generated(network, "a "+spec.Kind)
		return network, cmp.Or(params.SetAll(spec.Params), inputs.SetAll(spec.Inputs))
	})
	params, inputs := settings.Generated(sample, "")
	kind.Params, kind.Inputs = params.Ports, inputs.Ports
	return kind
}
