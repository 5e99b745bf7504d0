package live

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// annotationAddedSecrets names the pull secrets of a service account that others have added, and that we now send too.
const annotationAddedSecrets = v1beta1.Group + "/added-pull-secrets"

// WithAddedPullSecrets keeps what another controller has added to a service account, as OpenShift's does.
// The list has one owner, so each would otherwise overwrite the other for ever.
func WithAddedPullSecrets(desired, observed *structpb.Struct) *structpb.Struct {
	const field = "imagePullSecrets"
	wanted, known := wire.List(desired, field), wire.Annotation(observed, annotationAddedSecrets)
	if len(wanted) == 0 && known == "" {
		return desired
	}
	ours, theirs := owners(observed, field)
	var added []string
	all := slices.Clone(wanted)
	for _, item := range wire.List(observed, field) {
		name := wire.String(item.GetStructValue(), "name")
		isAdded := theirs && !ours || slices.Contains(strings.Split(known, ","), name)
		if isAdded && wire.Find(wanted, "name", name) == nil {
			added, all = append(added, name), append(all, item)
		}
	}
	if len(added) == 0 {
		return desired
	}
	desired = wire.With(desired, wire.ListOf(all), field)
	return wire.With(desired, structpb.NewStringValue(strings.Join(added, ",")), "metadata", "annotations", annotationAddedSecrets)
}
