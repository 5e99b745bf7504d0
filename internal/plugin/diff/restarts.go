package diff

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

func includes(all, some map[string]string) bool {
	merged := map[string]string{}
	maps.Copy(merged, all)
	maps.Copy(merged, some)
	return maps.Equal(merged, all)
}

// compareWorkloads sets the new end against the old one and against what runs now, which differ while a release is under way.
func (ch *change) compareWorkloads(was, is, running, live *unstructured.Unstructured) {
	if !rollsPods(is) {
		return
	}
	changed := templatesDiffer(was, is) && running != nil && templatesDiffer(running, is)
	switch why := waitsFor(is); {
	case why == "" && (changed || waitsFor(was) != "" && hasOldPods(live)):
		ch.restart(is)
	case changed:
		ch.effect("changes the pods of %s, which %s", named(is), why)
	}
	from, hadCount, _ := unstructured.NestedFieldNoCopy(was.Object, "spec", "replicas")
	if !hadCount && live != nil {
		from, hadCount, _ = unstructured.NestedFieldNoCopy(live.Object, "spec", "replicas")
	}
	if !hadCount {
		from = 1
	}
	if to, hasCount, _ := unstructured.NestedFieldNoCopy(is.Object, "spec", "replicas"); hasCount && fmt.Sprint(from) != fmt.Sprint(to) {
		ch.effect("scales %s from %v to %v", named(is), from, to)
	}
}

func (ch *change) restart(workload *unstructured.Unstructured) {
	ch.RestartsPods = true
	if part := target.PartOf(workload); part.Role == target.Process {
		ch.effect("restarts pods of process %q (%s)", part.Entry, named(workload))
	} else {
		ch.effect("restarts pods of %s", named(workload))
	}
}

func rollsPods(u *unstructured.Unstructured) bool {
	return kinds.Find(manifest.KindOf(u)).RollsOut()
}

// waitsFor says why a workload would not replace its pods by itself, or returns "".
func waitsFor(workload *unstructured.Unstructured) string {
	if paused, _, _ := unstructured.NestedBool(workload.Object, "spec", "paused"); paused {
		return "are replaced only once it is resumed"
	}
	if strategy, _, _ := unstructured.NestedString(workload.Object, "spec", "updateStrategy", "type"); strategy == "OnDelete" {
		return "are replaced only as you delete them"
	}
	return ""
}

func hasOldPods(live *unstructured.Unstructured) bool {
	count := func(name string) int64 {
		n, _, _ := unstructured.NestedInt64(cmp.Or(live, installed).Object, "status", name)
		return n
	}
	return count("updatedReplicas") < count("replicas") || count("updatedNumberScheduled") < count("currentNumberScheduled")
}

func templateOf(workload *unstructured.Unstructured) (template corev1.PodTemplateSpec) {
	value, _, _ := unstructured.NestedFieldNoCopy(workload.Object, kinds.Named(workload.GetKind()).Template...)
	_ = manifest.Decode(value, &template) // The function or the API server has checked it.
	return template
}

func templatesDiffer(a, b *unstructured.Unstructured) bool {
	x, y := templateOf(a), templateOf(b)
	return !maps.Equal(x.Labels, y.Labels) || !maps.Equal(x.Annotations, y.Annotations) || podsDiffer(a, b)
}

// podsDiffer compares as the API server would: a default that is spelled out, or 1000m for 1, is no change.
func podsDiffer(a, b *unstructured.Unstructured) bool {
	alone := func(workload *unstructured.Unstructured) *unstructured.Unstructured {
		pod, _, _ := unstructured.NestedFieldNoCopy(workload.Object, kinds.Named(workload.GetKind()).InTemplate("spec")...)
		u := &unstructured.Unstructured{}
		_ = manifest.Decode(fields{ // A copy, whose whole numbers are integers.
			"apiVersion": "apps/v1", "kind": "Deployment", "metadata": fields{"name": "pods"},
			"spec": fields{"template": fields{"spec": pod}},
		}, &u.Object)
		return u
	}
	x, y := alone(a), alone(b)
	if reflect.DeepEqual(x, y) {
		return false
	}
	differences, err := importer.Differences(x, y)
	return err != nil || len(differences) > 0
}
