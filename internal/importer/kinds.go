package importer

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
)

// Short names for the kinds that have rules of their own.
var (
	deployment     = kinds.Deployment.GroupKind()
	statefulSet    = kinds.StatefulSet.GroupKind()
	cronJob        = kinds.CronJob.GroupKind()
	service        = kinds.Service.GroupKind()
	serviceAccount = kinds.ServiceAccount.GroupKind()
	autoscaler     = kinds.Autoscaler.GroupKind()
	budget         = kinds.DisruptionBudget.GroupKind()
	networkPolicy  = kinds.NetworkPolicy.GroupKind()
	ingress        = kinds.Ingress.GroupKind()
	httpRoute      = kinds.HTTPRoute.GroupKind()
	configMap      = kinds.ConfigMap.GroupKind()
	secret         = kinds.Secret.GroupKind()
	claim          = kinds.Claim.GroupKind()
	role           = kinds.Role.GroupKind()
	roleBinding    = kinds.RoleBinding.GroupKind()
	podMonitor     = kinds.PodMonitor.GroupKind()
)

func reads(of schema.GroupKind, version string) bool {
	k := kinds.Find(of)
	return version == k.Version() || slices.Contains(k.OlderVersions, version)
}
