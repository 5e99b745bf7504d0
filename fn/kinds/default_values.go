package kinds

import "fmt"

const (
	containers = "containers|initContainers."
	probes     = containers + "livenessProbe|readinessProbe|startupProbe."
	hooks      = containers + "lifecycle.postStart|preStop."
)

var podDefaults = []Default{
	{"restartPolicy", "Always"},
	{"dnsPolicy", "ClusterFirst"},
	{"schedulerName", "default-scheduler"},
	{"terminationGracePeriodSeconds", 30},
	{"securityContext", fields{}},
	{"serviceAccount", func(pod fields) any { return pod["serviceAccountName"] }},
	{containers + "terminationMessagePath", "/dev/termination-log"},
	{containers + "terminationMessagePolicy", "File"},
	{containers + "imagePullPolicy", func(container fields) any { return DefaultPullPolicy(fmt.Sprint(container["image"])) }},
	{containers + "resources", fields{}},
	{containers + "ports.protocol", "TCP"},
	{containers + "env.valueFrom.fieldRef.apiVersion", "v1"},
	{containers + "env.valueFrom.resourceFieldRef.divisor", "0"},
	{probes + "timeoutSeconds|successThreshold", 1},
	{probes + "periodSeconds", 10},
	{probes + "failureThreshold", 3},
	{probes + "httpGet.scheme", "HTTP"},
	{probes + "grpc.service", ""},
	{hooks + "httpGet.scheme", "HTTP"},
	{probes + "httpGet.path", spelledOut{"/"}},
	{hooks + "httpGet.path", spelledOut{"/"}},
	{"volumes.configMap|secret|projected|downwardAPI.defaultMode", 0o644},
	{"volumes.downwardAPI.items.fieldRef.apiVersion", "v1"},
	{"volumes.projected.sources.downwardAPI.items.fieldRef.apiVersion", "v1"},
	{"volumes.hostPath.type", ""},
	{"volumes.projected.sources.serviceAccountToken.expirationSeconds", spelledOut{3600}},
}

var deploymentDefaults = []Default{
	{"spec.revisionHistoryLimit", 10},
	{"spec.progressDeadlineSeconds", 600},
	{"spec.strategy.type", "RollingUpdate"},
	{"spec.strategy.rollingUpdate.maxSurge|maxUnavailable", "25%"},
	{"spec.strategy.rollingUpdate", fields{}},
	{"spec.strategy", fields{}},
}

var statefulSetDefaults = []Default{
	{"spec.revisionHistoryLimit", 10},
	{"spec.podManagementPolicy", "OrderedReady"},
	// Only as a whole: the server adds no partition to a type that was written.
	{"spec.updateStrategy", fields{"type": "RollingUpdate", "rollingUpdate": fields{"partition": 0}}},
	{"spec.updateStrategy", fields{"type": "RollingUpdate", "rollingUpdate": fields{"partition": 0, "maxUnavailable": 1}}},
	{"spec.updateStrategy.type", spelledOut{"RollingUpdate"}},
	{"spec.updateStrategy.rollingUpdate.maxUnavailable", spelledOut{1}},
	{"spec.persistentVolumeClaimRetentionPolicy", fields{"whenDeleted": "Retain", "whenScaled": "Retain"}},
	{"spec.persistentVolumeClaimRetentionPolicy.whenDeleted|whenScaled", spelledOut{"Retain"}},
	{"spec.volumeClaimTemplates.apiVersion", "v1"},
	{"spec.volumeClaimTemplates.kind", "PersistentVolumeClaim"},
	{"spec.volumeClaimTemplates.spec.volumeMode", "Filesystem"},
	{"spec.volumeClaimTemplates.status.phase", "Pending"},
}

var daemonSetDefaults = []Default{
	{"spec.revisionHistoryLimit", 10},
	{"spec.updateStrategy.type", "RollingUpdate"},
	{"spec.updateStrategy.rollingUpdate", fields{"maxSurge": 0, "maxUnavailable": 1}},
	{"spec.updateStrategy.rollingUpdate.maxUnavailable", spelledOut{1}},
	{"spec.updateStrategy", fields{}},
}

var cronJobDefaults = []Default{
	{"spec.concurrencyPolicy", "Allow"},
	{"spec.suspend", false},
	{"spec.successfulJobsHistoryLimit", 3},
	{"spec.failedJobsHistoryLimit", 1},
}

var serviceDefaults = []Default{
	{"spec.type", "ClusterIP"},
	{"spec.sessionAffinity", "None"},
	{"spec.sessionAffinityConfig.clientIP.timeoutSeconds", spelledOut{10800}},
	{"spec.internalTrafficPolicy|externalTrafficPolicy", "Cluster"},
	{"spec.allocateLoadBalancerNodePorts", true},
	{"spec.ipFamilies", defaultFamilies},
	{"spec.ipFamilyPolicy", "SingleStack"},
	{"spec.ports.protocol", "TCP"},
	{"spec.ports.targetPort", func(port fields) any { return port["port"] }},
}

var autoscalerDefaults = []Default{
	{"spec.minReplicas", 1},
	{"spec.behavior.scaleUp|scaleDown.selectPolicy", spelledOut{"Max"}},
	{"spec.metrics", []any{fields{"type": "Resource", "resource": fields{
		"name": "cpu", "target": fields{"type": "Utilization", "averageUtilization": 80},
	}}}},
}

var networkPolicyDefaults = []Default{
	{"spec.ingress|egress.ports.protocol", "TCP"},
	{"spec.policyTypes", func(spec fields) any { return DefaultPolicyTypes(spec) }},
}

var httpRouteDefaults = []Default{
	{"spec.parentRefs.group", "gateway.networking.k8s.io"},
	{"spec.parentRefs.kind", "Gateway"},
	{"spec.rules.backendRefs.group", ""},
	{"spec.rules.backendRefs.kind", "Service"},
	{"spec.rules.backendRefs.weight", 1},
	{"spec.rules.matches.path.type", "PathPrefix"},
	{"spec.rules.matches", []any{fields{"path": fields{"value": "/"}}}},
}

func defaultFamilies(spec fields) any {
	if policy, _ := spec["ipFamilyPolicy"].(string); policy != "" && policy != "SingleStack" {
		return nil
	}
	return []any{"IPv4"}
}

// DefaultPolicyTypes returns the policyTypes of a NetworkPolicy whose spec names none.
func DefaultPolicyTypes(spec map[string]any) []any {
	if egress, _ := spec["egress"].([]any); len(egress) == 0 {
		return []any{"Ingress"}
	}
	return []any{"Ingress", "Egress"}
}
