package fn

import (
	"errors"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/resolve"
)

// CheckSettings returns every fault of the EnvironmentConfig that holds the platform's settings, or nil.
func CheckSettings(object map[string]any) error {
	settings, err := structpb.NewStruct(object)
	if err != nil {
		return err
	}
	if _, faults := resolve.ReadSettings(settings, nil); len(faults) > 0 {
		return errors.New(call.Explain(faults))
	}
	return nil
}
