package importer

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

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
	// typed returns a value of Kubernetes' type. It is nil for custom resources.
	typed    func() any
	defaults []serverDefault
	// template is the path of a workload's pod template.
	template []string
}

func typed[T any]() any { return new(T) }

var (
	templatePath    = []string{"spec", "template"}
	jobTemplatePath = []string{"spec", "jobTemplate", "spec", "template"}
)

var kinds = map[schema.GroupKind]kind{
	deployment:     {[]string{"v1"}, typed[appsv1.Deployment], deploymentDefaults, templatePath},
	statefulSet:    {[]string{"v1"}, typed[appsv1.StatefulSet], statefulSetDefaults, templatePath},
	daemonSet:      {[]string{"v1"}, typed[appsv1.DaemonSet], daemonSetDefaults, templatePath},
	cronJob:        {[]string{"v1", "v1beta1"}, typed[batchv1.CronJob], cronJobDefaults, jobTemplatePath},
	service:        {[]string{"v1"}, typed[corev1.Service], serviceDefaults, nil},
	serviceAccount: {[]string{"v1"}, typed[corev1.ServiceAccount], nil, nil},
	autoscaler:     {[]string{"v2", "v2beta2", "v1"}, typed[autoscalingv2.HorizontalPodAutoscaler], autoscalerDefaults, nil},
	budget:         {[]string{"v1", "v1beta1"}, typed[policyv1.PodDisruptionBudget], nil, nil},
	networkPolicy:  {[]string{"v1"}, typed[networkingv1.NetworkPolicy], networkPolicyDefaults, nil},
	ingress:        {[]string{"v1"}, typed[networkingv1.Ingress], nil, nil},
	httpRoute:      {[]string{"v1", "v1beta1"}, nil, httpRouteDefaults, nil},
	podMonitor:     {[]string{"v1"}, nil, nil, nil},
}
