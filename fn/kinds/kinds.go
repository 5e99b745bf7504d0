// Package kinds says, as data, what each kind that an App composes is. The function and the plugin both read it.
package kinds

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// A Kind is one kind of composed object.
type Kind struct {
	APIVersion, Name string
	// Resource is the plural that RBAC rules and CRDs use.
	Resource string
	// Keys are what its resource keys start with, after the step's name.
	Keys []string
	// Fields are those of the spec that compose it, apart from the workload. A dot leads into an object, or the items of a list.
	Fields []string

	// Granted is true if Crossplane may compose it by default. The others need package/setup/rbac.yaml.
	Granted bool
	// Optional is true if a cluster may lack its CRD.
	Optional bool
	// NeededFor says what an App needs an optional kind for.
	NeededFor string
	// Imported is true if the import command folds it into an App.
	Imported bool
	// OlderVersions are those that import reads too.
	OlderVersions []string

	// Template is the path of its pod template, if it has one.
	Template []string
	// Backends is the path of the Services' names in a route.
	Backends []string
	// Defaults are what the API server fills in, apart from the pod template.
	Defaults []Default
	// Retention says how long an object stays once the spec no longer has it.
	Retention Retention
}

// A Retention says when an object that the spec no longer has is deleted.
type Retention int

// The retentions.
const (
	AtOnce Retention = iota
	// WhilePodsUseIt lasts until the last pod that may refer to it has stopped.
	WhilePodsUseIt
	// WhileRoutesUseIt lasts until no route sends requests to it.
	WhileRoutesUseIt
	// UntilDeleted outlasts the App.
	UntilDeleted
)

var (
	podTemplate     = []string{"spec", "template"}
	cronJobTemplate = []string{"spec", "jobTemplate", "spec", "template"}
)

// The kinds.
var (
	Deployment = &Kind{
		APIVersion: "apps/v1", Name: "Deployment", Resource: "deployments", Keys: []string{"workload", "process", "canary"},
		Fields: []string{"processes", "rollout.canary"}, Granted: true, Imported: true, Template: podTemplate, Defaults: deploymentDefaults,
	}
	StatefulSet = &Kind{
		APIVersion: "apps/v1", Name: "StatefulSet", Resource: "statefulsets", Keys: []string{"workload"},
		Imported: true, Template: podTemplate, Defaults: statefulSetDefaults,
	}
	DaemonSet = &Kind{
		APIVersion: "apps/v1", Name: "DaemonSet", Resource: "daemonsets", Keys: []string{"workload"},
		Imported: true, Template: podTemplate, Defaults: daemonSetDefaults,
	}
	CronJob = &Kind{
		APIVersion: "batch/v1", Name: "CronJob", Resource: "cronjobs", Keys: []string{"workload", "cronjob"}, Fields: []string{"cronJobs"},
		Imported: true, OlderVersions: []string{"v1beta1"}, Template: cronJobTemplate, Defaults: cronJobDefaults,
	}
	Job = &Kind{
		APIVersion: "batch/v1", Name: "Job", Resource: "jobs", Keys: []string{"job", "canary-check"}, Fields: []string{"jobs", "rollout.canary"},
		Template: podTemplate,
	}
	Service = &Kind{
		APIVersion: "v1", Name: "Service", Resource: "services",
		Keys:   []string{"service", "extra-service", "headless-service", "canary-service", "canary-extra-service"},
		Fields: []string{"port", "ports", "service", "extraServices", "workload", "processes.service"}, Granted: true, Imported: true,
		Defaults: serviceDefaults, Retention: WhileRoutesUseIt,
	}
	ConfigMap = &Kind{
		APIVersion: "v1", Name: "ConfigMap", Resource: "configmaps", Keys: []string{"config", "ledger"}, Fields: []string{"config", "jobs", "processes", "rollout"},
		Granted: true, Retention: WhilePodsUseIt,
	}
	ServiceAccount = &Kind{
		APIVersion: "v1", Name: "ServiceAccount", Resource: "serviceaccounts", Keys: []string{"service-account"},
		Fields: []string{"serviceAccount", "processes.serviceAccount"}, Granted: true, Imported: true, Retention: WhilePodsUseIt,
	}
	Claim = &Kind{
		APIVersion: "v1", Name: "PersistentVolumeClaim", Resource: "persistentvolumeclaims", Keys: []string{"storage"}, Fields: []string{"storage"},
		Retention: UntilDeleted,
	}
	// Secret's retention is that of one from `objects`. A generated one is marked as kept.
	Secret = &Kind{
		APIVersion: "v1", Name: "Secret", Resource: "secrets", Keys: []string{"secret"}, Fields: []string{"secrets"}, Granted: true, Retention: WhilePodsUseIt,
	}
	Ingress = &Kind{
		APIVersion: "networking.k8s.io/v1", Name: "Ingress", Resource: "ingresses", Keys: []string{"ingress"}, Fields: []string{"routes"},
		Imported: true, Backends: strings.Split("spec.rules.http.paths.backend.service.name", "."),
	}
	HTTPRoute = &Kind{
		APIVersion: "gateway.networking.k8s.io/v1", Name: "HTTPRoute", Resource: "httproutes", Keys: []string{"httproute"}, Fields: []string{"routes"},
		Optional: true, NeededFor: "routes through a gateway", Imported: true, OlderVersions: []string{"v1beta1"},
		Backends: strings.Split("spec.rules.backendRefs.name", "."), Defaults: httpRouteDefaults,
	}
	NetworkPolicy = &Kind{
		APIVersion: "networking.k8s.io/v1", Name: "NetworkPolicy", Resource: "networkpolicies", Keys: []string{"network-policy", "canary-network-policy"},
		Fields: []string{"networkPolicy"}, Imported: true, Defaults: networkPolicyDefaults,
	}
	Autoscaler = &Kind{
		APIVersion: "autoscaling/v2", Name: "HorizontalPodAutoscaler", Resource: "horizontalpodautoscalers", Keys: []string{"autoscaler", "canary-autoscaler"},
		Fields: []string{"autoscaling", "processes.autoscaling"}, Imported: true, OlderVersions: []string{"v2beta2", "v1"}, Defaults: autoscalerDefaults,
	}
	DisruptionBudget = &Kind{
		APIVersion: "policy/v1", Name: "PodDisruptionBudget", Resource: "poddisruptionbudgets", Keys: []string{"disruption-budget", "canary-disruption-budget"},
		Fields: []string{"disruptionBudget", "processes.disruptionBudget"}, Imported: true, OlderVersions: []string{"v1beta1"},
	}
	PodMonitor = &Kind{
		APIVersion: "monitoring.coreos.com/v1", Name: "PodMonitor", Resource: "podmonitors", Keys: []string{"monitor", "canary-monitor"},
		Fields: []string{"monitoring"}, Optional: true, NeededFor: "monitoring", Imported: true,
	}
)

// All lists the kinds.
var All = []*Kind{
	Deployment, StatefulSet, DaemonSet, CronJob, Job, Service, ConfigMap, ServiceAccount, Claim, Secret,
	Ingress, HTTPRoute, NetworkPolicy, Autoscaler, DisruptionBudget, PodMonitor,
}

var (
	unknown = &Kind{}
	// Other is any kind that only `objects` composes. Pods may need what it stands for, such as a Role or a certificate.
	Other = &Kind{Keys: []string{"object"}, Fields: []string{"objects"}, Retention: WhilePodsUseIt}
)

// Named returns the kind with a name. One that is not registered has no traits.
func Named(name string) *Kind {
	for _, kind := range All {
		if kind.Name == name {
			return kind
		}
	}
	return unknown
}

// Find is Named for objects that anyone may have written, whose group may be another.
func Find(gk schema.GroupKind) *Kind {
	if kind := Named(gk.Kind); kind.Group() == gk.Group {
		return kind
	}
	return unknown
}

// Where lists the kinds that have a trait.
func Where(has func(*Kind) bool) (found []schema.GroupKind) {
	for _, kind := range All {
		if has(kind) {
			found = append(found, kind.GroupKind())
		}
	}
	return found
}

// Of returns a composed object's kind. An entry of `objects` has a registered one only if pods use
// that kind. A Service or a route among them is sent as it is written, and so has no traits.
func Of(obj *structpb.Struct) *Kind {
	if !IsEntry(obj) {
		return Named(wire.String(obj, "kind"))
	}
	switch kind := Find(GroupKindOf(obj)); {
	case kind == unknown:
		return Other
	case kind.Retention == WhilePodsUseIt, kind.Retention == UntilDeleted:
		return kind
	}
	return unknown
}

// RunsPods reports whether the kind has a pod template.
func (k *Kind) RunsPods() bool { return k.Template != nil }

// IsWorkload reports whether an App's own workload can be of the kind.
func (k *Kind) IsWorkload() bool { return k.HasKey("workload") }

// RollsOut reports whether the kind replaces its pods when their template changes.
func (k *Kind) RollsOut() bool { return k.RunsPods() && k.Group() == "apps" }

// IsRoute reports whether the kind sends requests to Services.
func (k *Kind) IsRoute() bool { return k.Backends != nil }

// InTemplate returns the path of a field of the pod template.
func (k *Kind) InTemplate(path ...string) []string { return slices.Concat(k.Template, path) }

// ComposedBy reports whether a spec may compose the kind.
func (k *Kind) ComposedBy(spec *structpb.Struct) bool {
	return slices.ContainsFunc(k.Fields, func(field string) bool { return len(wire.Collect(spec, strings.Split(field, ".")...)) > 0 })
}

// Group is the kind's API group.
func (k *Kind) Group() string { return k.APIVersion[:max(strings.Index(k.APIVersion, "/"), 0)] }

// GroupKind names the kind in any version.
func (k *Kind) GroupKind() schema.GroupKind { return schema.GroupKind{Group: k.Group(), Kind: k.Name} }

// Version is the version that is composed.
func (k *Kind) Version() string { return k.APIVersion[strings.Index(k.APIVersion, "/")+1:] }

// CRD is the name of an optional kind's definition.
func (k *Kind) CRD() string { return k.Resource + "." + k.Group() }
