package live

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const maxHeldFields = 10

// HeldByOthers names the fields of an observed object that the spec lacks, and
// that stay because its earlier manager, or an edit by hand, holds them.
func HeldByOthers(o *build.Object, observed *structpb.Struct) (remarks []string) {
	crossplane, ok := wire.Crossplane(observed)
	if !ok {
		return nil
	}
	adopted := wire.Annotation(observed, v1beta1.AnnotationAdoptBy) != ""
	for _, m := range wire.Managers(observed) {
		byHand := strings.HasPrefix(m.Name, "kubectl") || m.Name == "helm"
		if m.IsCrossplane() || m.Subresource != "" || !m.Owns("spec") || !adopted && !byHand {
			continue
		}
		paths := beyond("", structpb.NewStructValue(observed), m.Fields, crossplane.Fields)
		if len(paths) > maxHeldFields {
			paths = append(paths[:maxHeldFields], "more")
		}
		if len(paths) > 0 {
			remarks = append(remarks, fmt.Sprintf("%s has fields that the spec lacks, held by the field manager %q: %s. Add them to the spec, or remove them with kubectl edit",
				o, m.Name, strings.Join(paths, ", ")))
		}
	}
	return remarks
}

// beyond walks two fieldsV1 trees, and returns the paths that only theirs has.
func beyond(path string, v *structpb.Value, theirs, ours *structpb.Struct) (paths []string) {
	for _, key := range wire.Keys(theirs) {
		below, shared := wire.Object(theirs, key), wire.Object(ours, key)
		switch prefix, name, _ := strings.Cut(key, ":"); prefix {
		case "f":
			child, childPath := wire.Get(v.GetStructValue(), name), strings.TrimPrefix(path+"."+name, ".")
			switch {
			case wire.IsNull(child) || wire.IsZero(child) || unremarkable(name, child):
			case len(below.GetFields()) > 0:
				paths = append(paths, beyond(childPath, child, below, shared)...)
			case shared == nil:
				paths = append(paths, childPath)
			}
		case "k":
			item, label := keyedItem(v, name)
			if shared == nil {
				paths = append(paths, path+label)
			} else {
				paths = append(paths, beyond(path+label, item, below, shared)...)
			}
		}
	}
	return paths
}

// keyedItem finds a list's item by a key such as {"name":"app"}, and gives it a label such as [app].
func keyedItem(list *structpb.Value, key string) (item *structpb.Value, label string) {
	fields := &structpb.Struct{}
	if json.Unmarshal([]byte(key), fields) != nil {
		return nil, key
	}
	var values []string
	for _, name := range wire.Keys(fields) {
		values = append(values, fmt.Sprint(wire.Get(fields, name).AsInterface()))
	}
	items := list.GetListValue().GetValues()
	if i := slices.IndexFunc(items, func(v *structpb.Value) bool { return covers(v, structpb.NewStructValue(fields)) }); i >= 0 {
		item = items[i]
	}
	return item, "[" + strings.Join(values, "/") + "]"
}

// serverDefaults are the values, by field name, that the API server fills in and credits to whoever created the object.
var serverDefaults = map[string][]string{
	"allocateLoadBalancerNodePorts": {"true"}, "concurrencyPolicy": {"Allow"}, "defaultMode": {"420"}, "dnsPolicy": {"ClusterFirst"},
	"expirationSeconds": {"3600"}, "externalTrafficPolicy": {"Cluster"}, "failedJobsHistoryLimit": {"1"}, "failureThreshold": {"3"},
	"imagePullPolicy": {"IfNotPresent", "Always"}, "internalTrafficPolicy": {"Cluster"}, "maxSurge": {"25%"}, "maxUnavailable": {"25%", "1"},
	"minReplicas": {"1"}, "path": {"/"}, "periodSeconds": {"10"}, "podManagementPolicy": {"OrderedReady"}, "progressDeadlineSeconds": {"600"},
	"protocol": {"TCP"}, "restartPolicy": {"Always"}, "revisionHistoryLimit": {"10"}, "schedulerName": {"default-scheduler"},
	"scheme": {"HTTP"}, "selectPolicy": {"Max"}, "sessionAffinity": {"None"}, "successThreshold": {"1"}, "successfulJobsHistoryLimit": {"3"},
	"terminationGracePeriodSeconds": {"30"}, "terminationMessagePath": {"/dev/termination-log"}, "terminationMessagePolicy": {"File"},
	"timeoutSeconds": {"1", "10800"}, "type": {"RollingUpdate", "ClusterIP"}, "whenDeleted": {"Retain"}, "whenScaled": {"Retain"},
}

// leftToOthers are the fields that an App leaves as it finds them, or whose defaults vary.
var leftToOthers = []string{
	"replicas", "serviceAccount", "clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "nodePort", "targetPort", "policyTypes",
	"policies", "ownerReferences", "finalizers", "status", "deprecated.daemonset.template.generation",
}

var bookkeepingPrefixes = []string{"kubectl.kubernetes.io", "deployment.kubernetes.io", "meta.helm.sh", v1beta1.Group}

func unremarkable(name string, v *structpb.Value) bool {
	prefix, _, _ := strings.Cut(name, "/")
	if slices.Contains(leftToOthers, name) || slices.Contains(bookkeepingPrefixes, prefix) {
		return true
	}
	defaults := serverDefaults[name]
	return defaults != nil && slices.Contains(defaults, fmt.Sprint(v.AsInterface()))
}
