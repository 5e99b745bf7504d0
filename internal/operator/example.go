package operator

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/internal/manifest"
)

// An installation is what an operator has in a cluster, or in files.
type installation struct {
	*definition
	// resources are the users' own. Probes are gone from the cluster, and known only from their records.
	resources, probes []*unstructured.Unstructured
	// objects has at least those that belong to the resources and the probes, and the autoscalers of their workloads.
	objects []*unstructured.Unstructured
}

// An example is one resource, and what the operator has made of it.
type example struct {
	resource *unstructured.Unstructured
	values   fields
	objects  []*unstructured.Unstructured
	apps     []*app
	// entries has the lists objects and secrets of an App's spec, and loose the objects that they stand for.
	entries fields
	loose   []*unstructured.Unstructured
	// misfits are of a kind that an App has a field for, but fit no App.
	misfits []*unstructured.Unstructured
	// private is the text of its spec that only Secrets have.
	private []string
	// flaws say why it has no apps.
	flaws []string
	// probe is nil for a user's resource.
	probe *probe
}

func (e *example) String() string { return manifest.IDOf(e.resource).String() }

// newExample gives a resource its objects.
func (p *plan) newExample(resource *unstructured.Unstructured, among *family) *example {
	e := &example{resource: p.stored(resource)}
	objects := among.of(resource, p.matches)
	p.hideSecrets(e, resource, filter(objects, func(o *unstructured.Unstructured) bool { return !isOperatorsRecord(o) }))
	for _, o := range objects {
		switch {
		case isOperatorsRecord(o):
			p.note("The operator's own records, such as %s %s, stay as they are. New resources get none.", o.GetKind(), withoutName(o.GetName(), resource.GetName()))
		case names(p.ignore, o, resource):
			p.note("%s %s stays as it is, and a new resource gets none.", o.GetKind(), withoutName(o.GetName(), resource.GetName()))
		default:
			e.objects = append(e.objects, o)
			continue
		}
		if isSecret(o) {
			o.Object = outline(o.GroupVersionKind(), o).Object
		}
	}
	return e
}

// examples reads the users' resources, and lists what speaks against replacing the operator.
func (p *plan) examples() (examples []*example, obstacles []string) {
	among, holders := newFamily(p.objects), map[manifest.ID]*example{}
	for _, resource := range p.resources {
		e := p.newExample(resource, among)
		for _, o := range e.objects {
			if other := holders[manifest.IDOf(o)]; other != nil {
				obstacles = append(obstacles, fmt.Sprintf("%s: it belongs to both %s and %s, and only one composite can hold it", manifest.IDOf(o), other, e))
			}
			holders[manifest.IDOf(o)] = e
		}
		examples = append(examples, e)
	}
	for _, m := range p.matches {
		picked := func(e *example) bool {
			return slices.ContainsFunc(e.objects, func(o *unstructured.Unstructured) bool { return m.picks(o, e.resource) })
		}
		if !slices.ContainsFunc(examples, picked) {
			obstacles = append(obstacles, fmt.Sprintf("--match %s: no %s has such a name; %%s stands for the name of a %s", m.flag, m.kind, p.Spec.Names.Kind))
		}
	}
	return examples, append(obstacles, p.strays(examples, holders)...)
}

func byID(a, b *unstructured.Unstructured) int {
	return strings.Compare(manifest.IDOf(a).String(), manifest.IDOf(b).String())
}

func (e *example) obstacles() (found []string) {
	add := func(format string, args ...any) { found = append(found, e.String()+": "+fmt.Sprintf(format, args...)) }
	if e.resource.GetDeletionTimestamp() != nil {
		add("it is being deleted; let the operator finish that first")
		return found
	}
	if len(e.resource.GetName()) > maxCompositeName {
		add("its name is longer than the %d characters that Crossplane allows", maxCompositeName)
	}
	if child(e.resource.Object, "spec")[crossplaneSpecKey] != nil {
		add("Crossplane reserves the field spec.crossplane; remove it")
	}
	for _, o := range e.objects {
		switch controller, why := metav1.GetControllerOf(o), e.whyNotComposed(o); {
		case why != "":
			add("it owns %s, and %s; %s", manifest.IDOf(o), why, leaveOutAdvice(o, e.resource))
		case controller != nil && !refersTo(*controller, e.resource):
			add("%s is controlled by %s %s; %s", manifest.IDOf(o), controller.Kind, controller.Name, leaveOutAdvice(o, e.resource))
		case !isSecret(o) && hasHidden(o.Object):
			add("%s holds a copy of a Secret's value, which no expression can read", manifest.IDOf(o))
		}
	}
	if !slices.ContainsFunc(e.objects, isWorkloadObject) {
		add("it owns no Deployment, StatefulSet, DaemonSet or CronJob; if the operator sets no owner reference, name the objects, as in --match deployment/%%s")
	}
	return found
}

func isWorkloadObject(o *unstructured.Unstructured) bool { return templateOf(o) != nil }

// wanted returns what a Composition must give in a live object's place: the object without what others have put on it.
func (p *plan) wanted(e *example, live *unstructured.Unstructured) *unstructured.Unstructured {
	u := live.DeepCopy()
	p.dropBookkeeping(u)
	spec := child(u.Object, "spec")
	if spec["replicas"] != nil && p.isScaledByOthers(e, live) {
		delete(spec, "replicas")
		p.note("An autoscaler sets the replicas of %s.", manifest.IDOf(live))
	}
	for _, item := range listOf(spec["ports"]) {
		if port, _ := item.(fields); port["nodePort"] != nil && !e.chose(live, "nodePort", port["nodePort"]) {
			delete(port, "nodePort")
			p.note("The cluster has chosen the node ports. Live Services keep theirs.")
		}
	}
	delete(spec, "healthCheckNodePort")
	switch class := spec["storageClassName"]; {
	case u.GetKind() != "PersistentVolumeClaim" || class == nil || e.chose(live, "storageClassName", class):
	case len(live.GetManagedFields()) > 0:
		delete(spec, "storageClassName")
	default:
		p.note("The operator asks for the storage class %s. If that is only the cluster's default, export the claims with --show-managed-fields.", class)
	}
	return u
}

// dropKeys removes labels and annotations.
func dropKeys(metadata fields, drops func(key string) bool) {
	for _, name := range []string{"labels", "annotations"} {
		maps.DeleteFunc(child(metadata, name), func(key string, _ any) bool { return drops(key) })
	}
}

func (p *plan) isScaledByOthers(e *example, workload *unstructured.Unstructured) bool {
	return slices.ContainsFunc(p.objects, func(o *unstructured.Unstructured) bool {
		target := child(o.Object, "spec", "scaleTargetRef")
		isApps := slices.Contains(e.objects, o) && p.typed.Has(manifest.KindOf(o).String())
		return target["name"] == workload.GetName() && target["kind"] == workload.GetKind() && o.GetNamespace() == workload.GetNamespace() && !isApps
	})
}

// chose tells the operator's choice from the cluster's, which no field manager holds, or only one of Kubernetes.
func (e *example) chose(o *unstructured.Unstructured, field string, value any) bool {
	isWritten := o.GetUID() == "" // No cluster has seen it.
	isHeld := slices.ContainsFunc(o.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager != "kube-controller-manager" && entry.FieldsV1 != nil && strings.Contains(entry.FieldsV1.String(), `"f:`+field+`"`)
	})
	return isWritten || isHeld || slices.Contains(textsIn(e.resource.Object["spec"]), text(value))
}
