package importer

import "k8s.io/apimachinery/pkg/runtime/schema"

// The kinds that can become part of an App.
var (
	deployment     = schema.GroupKind{Group: "apps", Kind: "Deployment"}
	statefulSet    = schema.GroupKind{Group: "apps", Kind: "StatefulSet"}
	daemonSet      = schema.GroupKind{Group: "apps", Kind: "DaemonSet"}
	cronJob        = schema.GroupKind{Group: "batch", Kind: "CronJob"}
	service        = schema.GroupKind{Kind: "Service"}
	serviceAccount = schema.GroupKind{Kind: "ServiceAccount"}
	autoscaler     = schema.GroupKind{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"}
	budget         = schema.GroupKind{Group: "policy", Kind: "PodDisruptionBudget"}
	networkPolicy  = schema.GroupKind{Group: "networking.k8s.io", Kind: "NetworkPolicy"}
	ingress        = schema.GroupKind{Group: "networking.k8s.io", Kind: "Ingress"}
	httpRoute      = schema.GroupKind{Group: "gateway.networking.k8s.io", Kind: "HTTPRoute"}
	podMonitor     = schema.GroupKind{Group: "monitoring.coreos.com", Kind: "PodMonitor"}
)

// A kind says how to read and compare the objects of one kind.
type kind struct {
	// versions are those that import reads. An App composes the first.
	versions []string
	defaults []serverDefault
	// template is the path of a workload's pod template.
	template []string
}

var (
	templatePath    = []string{"spec", "template"}
	jobTemplatePath = []string{"spec", "jobTemplate", "spec", "template"}
)

var kinds = map[schema.GroupKind]kind{
	deployment:     {[]string{"v1"}, deploymentDefaults, templatePath},
	statefulSet:    {[]string{"v1"}, statefulSetDefaults, templatePath},
	daemonSet:      {[]string{"v1"}, daemonSetDefaults, templatePath},
	cronJob:        {[]string{"v1", "v1beta1"}, cronJobDefaults, jobTemplatePath},
	service:        {[]string{"v1"}, serviceDefaults, nil},
	serviceAccount: {[]string{"v1"}, nil, nil},
	autoscaler:     {[]string{"v2", "v2beta2", "v1"}, autoscalerDefaults, nil},
	budget:         {[]string{"v1", "v1beta1"}, nil, nil},
	networkPolicy:  {[]string{"v1"}, networkPolicyDefaults, nil},
	ingress:        {[]string{"v1"}, nil, nil},
	httpRoute:      {[]string{"v1", "v1beta1"}, httpRouteDefaults, nil},
	podMonitor:     {[]string{"v1"}, nil, nil},
}
