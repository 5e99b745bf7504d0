package importer

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

// An index finds the workloads that an object serves.
type index struct {
	byID      map[manifest.ID]*object
	byLabel   map[podLabel][]*object
	podLabels map[*object]labels.Set
	accounts  map[manifest.ID][]*object // All that run pods, by their service account.
	scalers   map[*object]*object       // By their target.
	byName    map[manifest.ID][]*object // Whatever their namespace.
	byKind    map[schema.GroupKind][]*object
	readers   map[manifest.ID][]*object // By what they refer to.
	bindings  map[manifest.ID][]*object // By their role.
	workloads []*object
}

type podLabel struct{ namespace, key, value string }

func newIndex(objects []*object) *index {
	x := &index{
		byID:      map[manifest.ID]*object{},
		byLabel:   map[podLabel][]*object{},
		podLabels: map[*object]labels.Set{},
		accounts:  map[manifest.ID][]*object{},
		scalers:   map[*object]*object{},
		byName:    map[manifest.ID][]*object{},
		byKind:    map[schema.GroupKind][]*object{},
		readers:   map[manifest.ID][]*object{},
		bindings:  map[manifest.ID][]*object{},
	}
	for _, o := range objects {
		if o.hook != nil {
			continue
		}
		name := manifest.ID{GroupKind: o.id.GroupKind, Name: o.id.Name}
		x.byID[o.id], x.byName[name] = o, append(x.byName[name], o)
		if x.byKind[o.id.GroupKind] = append(x.byKind[o.id.GroupKind], o); o.id.GroupKind == roleBinding {
			x.bindings[roleOf(o)] = append(x.bindings[roleOf(o)], o)
		}
		if metav1.GetControllerOf(o) == nil || isWorkload(o) { // Not a workload's own ReplicaSets, Jobs and pods.
			x.addPods(o)
		}
	}
	for _, o := range objects {
		if target, ok := scaleTarget(o); ok && o.hook == nil {
			x.addScaler(o, target)
		}
	}
	return x
}

func (x *index) addScaler(scaler *object, target manifest.ID) {
	for _, workload := range x.named(target) {
		if x.scalers[workload] == nil || metav1.GetControllerOf(scaler) == nil { // KEDA's own autoscaler only follows its ScaledObject.
			x.scalers[workload] = scaler
		}
	}
}

// named returns the object with an ID. Failing that, it returns the objects of that kind and name, if they or the ID name no namespace.
func (x *index) named(id manifest.ID) []*object {
	if o := x.byID[id]; o != nil {
		return []*object{o}
	}
	return slices.DeleteFunc(slices.Clone(x.byName[manifest.ID{GroupKind: id.GroupKind, Name: id.Name}]), func(o *object) bool {
		return id.Namespace != "" && o.id.Namespace != ""
	})
}

// podTemplateOf returns the object itself if it has no template. That covers a pod, and a custom resource with a spec.serviceAccountName.
func podTemplateOf(o *object) fields {
	if k := kinds.Find(o.id.GroupKind); k.RunsPods() {
		return child(o.Object, k.Template...)
	}
	if template := child(o.Object, kinds.Deployment.Template...); template != nil { // Custom workloads copy its layout.
		return template
	}
	return o.Object
}

// accountOf returns the service account of an object's pods. Its name is empty if they name none.
func accountOf(o *object) manifest.ID {
	pod := child(podTemplateOf(o), "spec")
	return manifest.ID{GroupKind: serviceAccount, Namespace: o.id.Namespace, Name: cmp.Or(text(pod, "serviceAccountName"), text(pod, "serviceAccount"))}
}

func (x *index) addPods(o *object) {
	template := podTemplateOf(o)
	if account := accountOf(o); account.Name != "" {
		x.accounts[account] = append(x.accounts[account], o)
	}
	for _, id := range readBy(o) {
		x.readers[id] = append(x.readers[id], o)
	}
	if !isWorkload(o) {
		return
	}
	x.workloads = append(x.workloads, o)
	x.podLabels[o], _, _ = unstructured.NestedNullCoercingStringMap(template, "metadata", "labels")
	for key, value := range x.podLabels[o] {
		label := podLabel{o.id.Namespace, key, value}
		x.byLabel[label] = append(x.byLabel[label], o)
	}
}

// scaleTarget returns what a HorizontalPodAutoscaler or KEDA's ScaledObject scales.
func scaleTarget(o *object) (manifest.ID, bool) {
	ref := child(o.Object, "spec", "scaleTargetRef")
	target := schema.GroupKind{Group: "apps", Kind: cmp.Or(text(ref, "kind"), deployment.Kind)}
	return manifest.ID{GroupKind: target, Namespace: o.id.Namespace, Name: text(ref, "name")}, ref != nil
}

func (x *index) scaledBy(o *object) []*object {
	if target, ok := scaleTarget(o); ok && x.byID[target] != nil {
		return []*object{x.byID[target]}
	}
	return nil
}

// runningAs returns the workloads that use a service account. It returns none for "default", which belongs to the namespace.
func (x *index) runningAs(o *object) []*object {
	if o.id.Name == "default" {
		return nil
	}
	return x.accounts[o.id]
}

// behindService prefers workloads that serve: CronJobs often share their labels.
func (x *index) behindService(o *object) []*object {
	return slices.DeleteFunc(x.matching(o.id.Namespace, fields{"matchLabels": o.spec()["selector"]}), func(w *object) bool {
		return w.id.GroupKind == cronJob
	})
}

func selecting(field string) func(*index, *object) []*object {
	return func(x *index, o *object) []*object { return x.matching(o.id.Namespace, child(o.spec(), field)) }
}

// behindRoutes returns the workload of each Service that routes lead to, or the Service if it is in no App.
func (x *index) behindRoutes(o *object) []*object {
	var users []*object
	for _, route := range routesOf(o) {
		user := x.byID[manifest.ID{GroupKind: service, Namespace: o.id.Namespace, Name: text(route, "service")}]
		if user == nil {
			return nil
		}
		if user.app != nil {
			user = user.app.workload()
		}
		if !slices.Contains(users, user) {
			users = append(users, user)
		}
	}
	return users
}

// matching returns the workloads whose pods a label selector picks. One without
// matchLabels is taken to be about the namespace, and picks none.
func (x *index) matching(namespace string, written fields) []*object {
	s, selector := parseSelector(written)
	if selector == nil {
		return nil
	}
	var fewest []*object
	for key, value := range s.MatchLabels {
		labelled := x.byLabel[podLabel{namespace, key, value}]
		if labelled == nil {
			return nil
		}
		if fewest == nil || len(labelled) < len(fewest) {
			fewest = labelled
		}
	}
	return slices.DeleteFunc(slices.Clone(fewest), func(w *object) bool { return !selector.Matches(x.podLabels[w]) })
}

// parseSelector returns no selector for one that is not valid.
func parseSelector(written fields) (s metav1.LabelSelector, _ labels.Selector) {
	if manifest.Decode(written, &s) != nil {
		return s, nil
	}
	selector, _ := metav1.LabelSelectorAsSelector(&s) // It is nil with an error.
	return s, selector
}

// madeByApp reports whether an App's workload made an object, such as a pod.
func (x *index) madeByApp(o *object) bool {
	for range 2 { // A pod's ReplicaSet or Job, then its workload.
		ref := metav1.GetControllerOf(o)
		if ref == nil {
			return false
		}
		kind := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind()
		if o = x.byID[manifest.ID{GroupKind: kind, Namespace: o.id.Namespace, Name: ref.Name}]; o == nil {
			return false
		}
		if o.app != nil {
			return true
		}
	}
	return false
}
