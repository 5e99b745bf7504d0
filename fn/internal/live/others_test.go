package live

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestOnlyTheDefaultOfThatKindAndFieldIsLeftOut(t *testing.T) {
	for _, tc := range []struct {
		kind, path, value string
		reported          bool
	}{
		{"Deployment", "strategy.rollingUpdate.maxUnavailable", "25%", false},
		{"Deployment", "strategy.rollingUpdate.maxUnavailable", "1", true},
		{"Deployment", "strategy.rollingUpdate.maxUnavailable", "0", true},
		{"DaemonSet", "updateStrategy.rollingUpdate.maxUnavailable", "1", false},
		{"DaemonSet", "updateStrategy.rollingUpdate.maxUnavailable", "25%", true},
		{"DaemonSet", "updateStrategy.rollingUpdate.maxSurge", "0", false},
		{"DaemonSet", "updateStrategy.rollingUpdate.maxSurge", "25%", true},
		{"StatefulSet", "updateStrategy.type", "RollingUpdate", false},
		{"StatefulSet", "updateStrategy.rollingUpdate.maxUnavailable", "25%", true},
		{"PodDisruptionBudget", "maxUnavailable", "1", true},
		{"Service", "sessionAffinityConfig.clientIP.timeoutSeconds", "10800", false},
		{"Service", "sessionAffinityConfig.clientIP.timeoutSeconds", "1", true},
		{"CronJob", "jobTemplate.spec.template.spec.terminationGracePeriodSeconds", "30", false},
		{"CronJob", "jobTemplate.spec.template.spec.terminationGracePeriodSeconds", "0", true},
		{"Deployment", "template.spec.hostNetwork", "false", false},
	} {
		spec, owned := tc.value, "{}"
		for _, name := range slices.Backward(strings.Split(tc.path, ".")) {
			spec, owned = fmt.Sprintf("{%s: %s}", name, spec), fmt.Sprintf(`{"f:%s": %s}`, name, owned)
		}
		observed := parse(t, fmt.Sprintf(`kind: %s, spec: %s, metadata: {managedFields: [
			{manager: %s, fieldsV1: {"f:spec": {}}}, {manager: kubectl-edit, fieldsV1: {"f:spec": %s}}]}`, tc.kind, spec, crossplane, owned))
		if got := OwnedByOthers(nil, observed); (len(got) > 0) != tc.reported {
			t.Errorf("%+v: got %q", tc, got)
		}
	}
}
