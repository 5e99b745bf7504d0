package health

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A mount is a Secret or ConfigMap without which a pod does not start.
type mount struct {
	kind, name string
	items      []corev1.KeyToPath
}

func (m mount) String() string {
	return fmt.Sprintf("%s %q", m.kind, m.name)
}

func (p *pod) mounts() (mounts []mount) {
	add := func(kind, name string, items []corev1.KeyToPath, optional *bool) {
		// Kubernetes itself mounts the cluster's certificate into every pod.
		if (optional == nil || !*optional) && name != "kube-root-ca.crt" {
			mounts = append(mounts, mount{kind, name, items})
		}
	}
	for _, v := range p.spec.Volumes {
		switch {
		case v.Secret != nil:
			add("Secret", v.Secret.SecretName, v.Secret.Items, v.Secret.Optional)
		case v.ConfigMap != nil:
			add("ConfigMap", v.ConfigMap.Name, v.ConfigMap.Items, v.ConfigMap.Optional)
		case v.Projected != nil:
			for _, source := range v.Projected.Sources {
				if s := source.Secret; s != nil {
					add("Secret", s.Name, s.Items, s.Optional)
				}
				if s := source.ConfigMap; s != nil {
					add("ConfigMap", s.Name, s.Items, s.Optional)
				}
			}
		}
	}
	return mounts
}

// awaitsSandbox reports whether the pod is on a node and may be waiting for its volumes.
func (p *pod) awaitsSandbox() bool {
	return p.spec.NodeName != "" && p.status.Phase == corev1.PodPending && p.condition(corev1.PodReadyToStartContainers).Status != corev1.ConditionTrue
}

// missingMounts reports whether something that the pod mounts is missing. The
// kubelet says so only in an event, and the pod looks just like one that pulls
// a large image, so the objects themselves are looked up.
func (e *examination) missingMounts(p *pod) bool {
	before, w := len(e.causes), e.workload
	for _, m := range p.mounts() {
		if m.kind == "Secret" && !w.ReadSecrets {
			continue
		}
		object, fetched := e.call.Lookup("v1", m.kind, w.Namespace, m.name)
		if !fetched {
			continue
		}
		if object == nil {
			e.add(v1beta1.ReasonConfigMissing, "a pod mounts %s, which is not found. Create it in namespace %s, or correct the volume", m, w.Namespace)
			continue
		}
		absent := func(item corev1.KeyToPath) bool {
			return wire.Get(object, "data", item.Key) == nil && wire.Get(object, "binaryData", item.Key) == nil
		}
		if i := slices.IndexFunc(m.items, absent); i >= 0 {
			e.add(v1beta1.ReasonConfigMissing, "a pod mounts key %q of %s, which has no such key. Add it, or correct the volume", m.items[i].Key, m)
		}
	}
	return len(e.causes) > before
}
