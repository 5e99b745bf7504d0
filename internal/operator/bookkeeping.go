package operator

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-workload/function-workload/internal/manifest"
)

// isOperatorsRecord reports whether an object is only the operator's memory: a Helm release, or a lock.
func isOperatorsRecord(o *unstructured.Unstructured) bool {
	return strings.HasPrefix(o.GetName(), "sh.helm.release.") || manifest.KindOf(o).String() == "Lease.coordination.k8s.io"
}

// frameworkKeys start the annotations in which the frameworks for operators keep their memory.
var frameworkKeys = []string{"kopf.zalando.org/", "banzaicloud.com/last-applied", "javaoperatorsdk.io/previous", "helm.sh/hook"}

func isFrameworkKey(key string) bool {
	return slices.ContainsFunc(frameworkKeys, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// dropBookkeeping takes off an object what only the operator reads, and what --ignore names.
// Live objects keep that, since no field manager removes it.
func (p *plan) dropBookkeeping(u *unstructured.Unstructured) {
	ignored := func(key string) bool {
		if slices.Contains(p.ignore, key) {
			p.dropped.Insert(u.GetKind() + " " + key)
		}
		return slices.Contains(p.ignore, key)
	}
	dropKeys(child(u.Object, "metadata"), func(key string) bool {
		if isFrameworkKey(key) || p.specCopies.Has(key) {
			p.note("The annotation %s is the operator's own memory. Live objects keep it, and new ones do without.", key)
			p.dropped.Insert(u.GetKind() + " " + key)
			return true
		}
		return ignored(key) || manifest.IsBookkeeping(key)
	})
	dropKeys(child(templateOf(u), "metadata"), ignored)
	for _, item := range listOf(child(templateOf(u), "spec")["containers"]) {
		if container, _ := item.(fields); container["env"] != nil {
			remove(container, "env", func(variable fields) bool { return ignored(text(variable["name"])) })
		}
	}
}

// remove takes the matching items out of a list, and returns them.
func remove(parent fields, key string, matches func(fields) bool) (removed []any) {
	removed, rest := partition(listOf(parent[key]), func(item any) bool { object, _ := item.(fields); return matches(object) })
	if delete(parent, key); len(rest) > 0 {
		parent[key] = rest
	}
	return removed
}

// findSpecCopies returns the annotations in which the operator remembers the spec that it has acted on.
func findSpecCopies(examples []*example) sets.Set[string] {
	copies, others := sets.New[string](), sets.New(lastAppliedKey)
	for _, e := range filter(examples, func(e *example) bool { return len(child(e.resource.Object, "spec")) > 0 }) {
		for _, o := range e.objects {
			for key, value := range o.GetAnnotations() {
				if e.isSpecCopy(value) {
					copies.Insert(key)
				} else {
					others.Insert(key)
				}
			}
		}
	}
	return copies.Difference(others)
}

// isSpecCopy reports whether a text is JSON that has the resource's whole spec.
// An operator writes it from its own types, so it may have defaults added, and zeros left out.
func (e *example) isSpecCopy(annotation string) bool {
	var copied fields
	if json.Unmarshal([]byte(annotation), &copied) != nil || len(copied) == 0 {
		return false
	}
	if inner := child(copied, "spec"); inner != nil {
		copied = inner
	}
	shared := 0
	for key, value := range child(e.resource.Object, "spec") {
		isZero := every(textsIn(value), func(own string) bool { return own == "" || own == "0" || own == "false" })
		if copied[key] != nil {
			shared++
		} else if !isZero {
			return false
		}
	}
	return shared > 0
}
