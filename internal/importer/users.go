package importer

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

var (
	serviceMonitor = schema.GroupKind{Group: "monitoring.coreos.com", Kind: "ServiceMonitor"}
	secretProvider = schema.GroupKind{Group: "secrets-store.csi.x-k8s.io", Kind: "SecretProviderClass"}
)

// usersOf returns what an included object serves. One that is in an App counts as that App's workload.
func (x *index) usersOf(o *object) (users []*object) {
	for _, user := range x.directUsers(o) {
		if user.app != nil {
			user = user.app.workload()
		}
		if user != o && !slices.Contains(users, user) {
			users = append(users, user)
		}
	}
	return users
}

func (x *index) directUsers(o *object) (users []*object) {
	if i := slices.IndexFunc(parts, func(p part) bool { return p.kind == o.id.GroupKind }); i >= 0 {
		return parts[i].users(x, o)
	}
	switch o.id.GroupKind {
	case roleBinding:
		return x.boundBy(o)
	case role:
		for _, binding := range x.bindings[o.id] {
			bound := x.boundBy(binding)
			if bound == nil {
				bound = []*object{binding}
			}
			users = append(users, bound...)
		}
		return users
	case serviceMonitor:
		return x.labelled(service, o.id.Namespace, child(o.Object, "spec", "selector"))
	}
	if users = x.readers[o.id]; users != nil || kinds.IsBuiltIn(o.id.Group) {
		return users
	}
	return x.usersOfCustom(o)
}

// usersOfCustom goes by the field names that custom kinds share.
func (x *index) usersOfCustom(o *object) (users []*object) {
	spec := child(o.Object, "spec")
	if name := secretMadeBy(o); name != "" {
		return x.readers[manifest.ID{GroupKind: secret, Namespace: o.id.Namespace, Name: name}]
	}
	if targets := slices.Concat(children(spec, "targetRefs"), present(spec, "targetRef", "scaleTargetRef")); len(targets) > 0 {
		for _, ref := range targets {
			target := x.ofKindNamed(cmp.Or(text(ref, "kind"), deployment.Kind), o.id.Namespace, text(ref, "name"))
			if target == nil {
				return nil
			}
			users = append(users, target)
		}
		return users
	}
	if selectors := present(spec, "selector", "podSelector", "endpointSelector", "workloadSelector"); len(selectors) > 0 {
		if istio := selectors[0]["labels"]; istio != nil {
			return x.matching(o.id.Namespace, fields{"matchLabels": istio})
		}
		return x.matching(o.id.Namespace, selectors[0])
	}
	// It names nothing, as a PrometheusRule does. A chart gives such an object the labels that its workload selects by.
	for _, workload := range x.workloads {
		if workload.id.Namespace == o.id.Namespace && selects(child(workload.Object, "spec", "selector"), o) {
			users = append(users, workload)
		}
	}
	return users
}

// secretMadeBy returns the name of the Secret that an operator writes for an object, or "".
func secretMadeBy(o *object) string {
	switch spec := child(o.Object, "spec"); o.id.Kind {
	case "Certificate":
		return text(spec, "secretName")
	case "ExternalSecret":
		return cmp.Or(text(child(spec, "target"), "name"), o.id.Name)
	case "SealedSecret":
		return o.id.Name
	}
	return ""
}

func present(f fields, names ...string) (found []fields) {
	for _, name := range names {
		if value := child(f, name); value != nil {
			found = append(found, value)
		}
	}
	return found
}

// boundBy returns all that run as a binding's service accounts.
func (x *index) boundBy(binding *object) (users []*object) {
	for _, subject := range children(binding.Object, "subjects") {
		isBeside := binding.id.Namespace == "" || cmp.Or(text(subject, "namespace"), binding.id.Namespace) == binding.id.Namespace
		if text(subject, "kind") == serviceAccount.Kind && isBeside {
			users = append(users, x.accounts[manifest.ID{GroupKind: serviceAccount, Namespace: binding.id.Namespace, Name: text(subject, "name")}]...)
		}
	}
	return users
}

func roleOf(binding *object) manifest.ID {
	ref := child(binding.Object, "roleRef")
	return manifest.ID{GroupKind: schema.GroupKind{Group: role.Group, Kind: text(ref, "kind")}, Namespace: binding.id.Namespace, Name: text(ref, "name")}
}

func (x *index) ofKindNamed(kind, namespace, name string) *object {
	return x.byID[manifest.ID{GroupKind: kinds.Named(kind).GroupKind(), Namespace: namespace, Name: name}]
}

// labelled returns the objects of a kind that a selector picks.
func (x *index) labelled(kind schema.GroupKind, namespace string, selector fields) []*object {
	return slices.DeleteFunc(slices.Clone(x.byKind[kind]), func(o *object) bool { return o.id.Namespace != namespace || !selects(selector, o) })
}

// selects is false for an empty selector, which is about the namespace.
func selects(written fields, o *object) bool {
	_, selector := parseSelector(written)
	return selector != nil && !selector.Empty() && selector.Matches(labels.Set(o.GetLabels()))
}

// readBy returns the objects that a pod, or an Ingress, refers to by name.
func readBy(o *object) (ids []manifest.ID) {
	ids = configOf(o)
	walk(child(podTemplateOf(o), "spec"), func(field string, value any) {
		ref, _ := value.(fields)
		id := manifest.ID{Namespace: o.id.Namespace}
		switch field {
		case "persistentVolumeClaim":
			id.GroupKind, id.Name = claim, text(ref, "claimName")
		case "imagePullSecrets", "tls":
			id.GroupKind, id.Name = secret, cmp.Or(text(ref, "secretName"), text(ref, "name"))
		case "volumeAttributes":
			id.GroupKind, id.Name = secretProvider, text(ref, "secretProviderClass")
		}
		if id.Name != "" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	})
	return ids
}
