package fn_test

import (
	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/recipe"
)

// oneOffPod derives a pod from the live objects as kubectl app run does. It comes inside a copy of the workload's metadata, as if it were a Job.
func (w *world) oneOffPod() *structpb.Struct {
	workload := w.objects["workload"]
	var metadata metav1.ObjectMeta
	wire.Read(wire.Get(workload, "metadata"), &metadata)
	source := recipe.Source{Pod: podOf(workload), Enforced: recipe.EnforcedLabels(metadata.Annotations), SelectsBy: func(key string) bool {
		return wire.Has(workload, "spec", "selector", "matchLabels", key) || wire.Has(w.objects["service"], "spec", "selector", key)
	}}
	pod := wire.EncodeValue(source.Job(recipe.Overrides{}, recipe.JobMarks(metadata.Name)))
	return wire.With(wire.With(nil, wire.Get(workload, "metadata"), "metadata"), pod, "spec", "template")
}
