// Package kinds says, as data, what each kind that an App composes is. The function and the plugin both read it.
package kinds

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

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
	// Imported is true if the import command folds it into an App.
	Imported bool

	// Template is the path of its pod template, if it has one.
	Template []string
	// Backends is the path of the Services' names in a route.
	Backends []string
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
)

var (
	podTemplate     = []string{"spec", "template"}
	cronJobTemplate = []string{"spec", "jobTemplate", "spec", "template"}
)

// The kinds.
var (
	Deployment = &Kind{
		APIVersion: "apps/v1", Name: "Deployment", Resource: "deployments", Keys: []string{"workload", "process", "canary"},
		Fields: []string{"processes", "rollout.canary"}, Granted: true, Imported: true, Template: podTemplate,
	}
	StatefulSet = &Kind{
		APIVersion: "apps/v1", Name: "StatefulSet", Resource: "statefulsets", Keys: []string{"workload"}, Imported: true, Template: podTemplate,
	}
	DaemonSet = &Kind{
		APIVersion: "apps/v1", Name: "DaemonSet", Resource: "daemonsets", Keys: []string{"workload"}, Imported: true, Template: podTemplate,
	}
	CronJob = &Kind{
		APIVersion: "batch/v1", Name: "CronJob", Resource: "cronjobs", Keys: []string{"workload", "cronjob"}, Fields: []string{"cronJobs"},
		Imported: true, Template: cronJobTemplate,
	}
	Job = &Kind{
		APIVersion: "batch/v1", Name: "Job", Resource: "jobs", Keys: []string{"job", "canary-check"}, Fields: []string{"jobs", "rollout.canary"},
		Template: podTemplate,
	}
	Service = &Kind{
		APIVersion: "v1", Name: "Service", Resource: "services",
		Keys:   []string{"service", "extra-service", "headless-service", "canary-service", "canary-extra-service"},
		Fields: []string{"port", "ports", "service", "extraServices", "workload"}, Granted: true, Imported: true, Retention: WhileRoutesUseIt,
	}
	ConfigMap = &Kind{
		APIVersion: "v1", Name: "ConfigMap", Resource: "configmaps", Keys: []string{"config", "ledger"}, Fields: []string{"config", "jobs", "processes", "rollout"},
		Granted: true, Retention: WhilePodsUseIt,
	}
	ServiceAccount = &Kind{
		APIVersion: "v1", Name: "ServiceAccount", Resource: "serviceaccounts", Keys: []string{"service-account"}, Fields: []string{"serviceAccount"},
		Granted: true, Imported: true, Retention: WhilePodsUseIt,
	}
	Ingress = &Kind{
		APIVersion: "networking.k8s.io/v1", Name: "Ingress", Resource: "ingresses", Keys: []string{"ingress"}, Fields: []string{"routes"},
		Imported: true, Backends: strings.Split("spec.rules.http.paths.backend.service.name", "."),
	}
	HTTPRoute = &Kind{
		APIVersion: "gateway.networking.k8s.io/v1", Name: "HTTPRoute", Resource: "httproutes", Keys: []string{"httproute"}, Fields: []string{"routes"},
		Optional: true, Imported: true, Backends: strings.Split("spec.rules.backendRefs.name", "."),
	}
	NetworkPolicy = &Kind{
		APIVersion: "networking.k8s.io/v1", Name: "NetworkPolicy", Resource: "networkpolicies", Keys: []string{"network-policy", "canary-network-policy"},
		Fields: []string{"networkPolicy"}, Imported: true,
	}
	Autoscaler = &Kind{
		APIVersion: "autoscaling/v2", Name: "HorizontalPodAutoscaler", Resource: "horizontalpodautoscalers", Keys: []string{"autoscaler"},
		Fields: []string{"autoscaling", "processes.autoscaling"}, Imported: true,
	}
	DisruptionBudget = &Kind{
		APIVersion: "policy/v1", Name: "PodDisruptionBudget", Resource: "poddisruptionbudgets", Keys: []string{"disruption-budget"},
		Fields: []string{"disruptionBudget", "processes.disruptionBudget"}, Imported: true,
	}
	PodMonitor = &Kind{
		APIVersion: "monitoring.coreos.com/v1", Name: "PodMonitor", Resource: "podmonitors", Keys: []string{"monitor", "canary-monitor"},
		Fields: []string{"monitoring"}, Optional: true, Imported: true,
	}
)

// All lists the kinds.
var All = []*Kind{
	Deployment, StatefulSet, DaemonSet, CronJob, Job, Service, ConfigMap, ServiceAccount,
	Ingress, HTTPRoute, NetworkPolicy, Autoscaler, DisruptionBudget, PodMonitor,
}

var unknown = &Kind{}

// Named returns the kind with a name. One that is not registered has no traits.
func Named(name string) *Kind {
	for _, kind := range All {
		if kind.Name == name {
			return kind
		}
	}
	return unknown
}

// Of returns an object's kind.
func Of(obj *structpb.Struct) *Kind { return Named(wire.String(obj, "kind")) }

// RunsPods reports whether the kind has a pod template.
func (k *Kind) RunsPods() bool { return k.Template != nil }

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

// Version is the version that is composed.
func (k *Kind) Version() string { return k.APIVersion[strings.Index(k.APIVersion, "/")+1:] }

// CRD is the name of an optional kind's definition.
func (k *Kind) CRD() string { return k.Resource + "." + k.Group() }
