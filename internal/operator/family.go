package operator

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-workload/function-workload/internal/manifest"
)

// A family finds the objects that descend from a resource.
type family struct {
	// byName has each object under its own name and under those of its owners.
	byName map[string][]*unstructured.Unstructured
}

func newFamily(objects []*unstructured.Unstructured) *family {
	f := &family{byName: map[string][]*unstructured.Unstructured{}}
	for _, o := range objects {
		f.byName[o.GetName()] = append(f.byName[o.GetName()], o)
		for _, ref := range o.GetOwnerReferences() {
			f.byName[ref.Name] = append(f.byName[ref.Name], o)
		}
	}
	return f
}

// of returns what the operator has made for a resource: what it owns or matches, and what those own in turn.
func (f *family) of(resource *unstructured.Unstructured, matches []match) []*unstructured.Unstructured {
	found := []*unstructured.Unstructured{resource}
	for _, m := range matches {
		named := f.byName[strings.ReplaceAll(m.pattern, "%s", resource.GetName())]
		found = append(found, filter(named, func(o *unstructured.Unstructured) bool { return m.picks(o, resource) })...)
	}
	for i := 0; i < len(found); i++ {
		for _, o := range f.byName[found[i].GetName()] {
			madeByOthers := i > 0 && isMadeByOthers(o, found[i])
			if owns(found[i], o) && !madeByOthers && !slices.Contains(found, o) {
				found = append(found, o)
			}
		}
	}
	found = found[1:]
	slices.SortFunc(found, byID)
	return slices.Compact(found)
}

// madeByKubernetes has the kinds that its own controllers make for each kind of owner.
var madeByKubernetes = map[string][]string{
	"Deployment": {"ReplicaSet"}, "StatefulSet": {"Pod", "ControllerRevision", "PersistentVolumeClaim"}, "DaemonSet": {"Pod", "ControllerRevision"},
	"ReplicaSet": {"Pod"}, "CronJob": {"Job"}, "Job": {"Pod"}, "Service": {"EndpointSlice", "Endpoints"},
}

// isMadeByOthers reports whether another controller answers an owner with this object, and so will go on doing that.
func isMadeByOthers(o, owner *unstructured.Unstructured) bool {
	ours, theirs := writersOf(owner), writersOf(o)
	otherWriter := ours.Len() > 0 && theirs.Len() > 0 && ours.Intersection(theirs).Len() == 0
	return otherWriter || slices.Contains(madeByKubernetes[owner.GetKind()], o.GetKind())
}

// writersOf returns the programs that have written an object, apart from kubectl and Kubernetes itself.
func writersOf(o *unstructured.Unstructured) sets.Set[string] {
	writers := sets.New[string]()
	for _, entry := range o.GetManagedFields() {
		if entry.Subresource == "" && !strings.HasPrefix(entry.Manager, "kube") {
			writers.Insert(entry.Manager)
		}
	}
	return writers
}

// strays finds the objects that have no owner, but look like the operator's. A new resource would be Ready without them.
func (p *plan) strays(examples []*example, holders map[manifest.ID]*example) (found []string) {
	for _, o := range p.objects {
		if holders[manifest.IDOf(o)] != nil || len(o.GetOwnerReferences()) > 0 || isOperatorsRecord(o) || isClusterOwn(o) || p.isClaimOfAPod(o) {
			continue
		}
		i := slices.IndexFunc(examples, func(e *example) bool { return e.seemsToHaveMade(o) })
		if i < 0 || slices.ContainsFunc(examples, func(e *example) bool { return names(p.ignore, o, e.resource) }) {
			continue
		}
		resource, advice := examples[i].resource, ""
		if examples[i].whyNotComposed(o) == "" && indexAlone(o.GetName(), resource.GetName()) >= 0 {
			advice = "take it over with --match " + patternOf(o, resource) + ", or "
		}
		found = append(found, fmt.Sprintf("%s: it has no owner, but seems to be the operator's work for %s; %s%s",
			manifest.IDOf(o), examples[i], advice, leaveOutAdvice(o, resource)))
	}
	return found
}

// seemsToHaveMade goes by field managers. Files may lack those, and then it goes by the labels of the example's own objects.
func (e *example) seemsToHaveMade(o *unstructured.Unstructured) bool {
	if !isNear(o, e.resource) {
		return false
	}
	isNamedAfter := indexAlone(o.GetName(), e.resource.GetName()) >= 0
	if len(o.GetManagedFields()) > 0 {
		isUsed := slices.ContainsFunc(e.objects, func(own *unstructured.Unstructured) bool {
			return slices.Contains(textsIn(own.Object["spec"]), o.GetName())
		})
		sameWriter := slices.ContainsFunc(e.objects, func(own *unstructured.Unstructured) bool { return writersOf(own).Intersection(writersOf(o)).Len() > 0 })
		return sameWriter && (isNamedAfter || isUsed) || len(e.objects) == 0 && isNamedAfter && writersOf(o).Len() > 0
	}
	isUsers := o.GetAnnotations()[lastAppliedKey] != "" || slices.Contains(textsIn(e.resource.Object["spec"]), o.GetName())
	return isNamedAfter && !isUsers && (o.GetKind() != "HorizontalPodAutoscaler" || len(o.GetLabels()) > 0)
}

// isClaimOfAPod reports whether a StatefulSet has made an object from one of its claim templates.
func (p *plan) isClaimOfAPod(o *unstructured.Unstructured) bool {
	return o.GetKind() == "PersistentVolumeClaim" && slices.ContainsFunc(p.objects, func(set *unstructured.Unstructured) bool {
		return isNear(o, set) && slices.ContainsFunc(listOf(child(set.Object, "spec")["volumeClaimTemplates"]), func(item any) bool {
			template, _ := item.(fields)
			return strings.TrimRight(o.GetName(), "0123456789") == nameOf(template["metadata"])+"-"+set.GetName()+"-"
		})
	})
}

// isClusterOwn reports whether Kubernetes itself has put an object there.
func isClusterOwn(o *unstructured.Unstructured) bool {
	byKubernetes := slices.ContainsFunc(o.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager == "kube-controller-manager" && entry.Subresource == ""
	})
	isDefault := o.GetKind() == "ServiceAccount" && o.GetName() == "default"
	onlyByKubernetes := byKubernetes && writersOf(o).Len() == 0
	return isDefault || onlyByKubernetes || slices.Contains([]string{"Namespace", "Endpoints", "CustomResourceDefinition"}, o.GetKind())
}

func patternOf(o, resource *unstructured.Unstructured) string {
	return strings.ToLower(o.GetKind()) + "/" + withoutName(o.GetName(), resource.GetName())
}

func leaveOutAdvice(o, resource *unstructured.Unstructured) string {
	return "if new resources can do without it, pass --ignore " + patternOf(o, resource)
}
