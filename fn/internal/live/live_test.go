package live

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const crossplane = "apiextensions.crossplane.io/composed/abc"

func parse(t *testing.T, text string) *structpb.Struct {
	t.Helper()
	s := &structpb.Struct{}
	if err := yaml.Unmarshal([]byte("{"+strings.ReplaceAll(text, "\t", " ")+"}"), s); err != nil {
		t.Fatal(err)
	}
	return s
}

// managed is a Deployment with a spec, and pairs of a manager and its fields below f:spec.
func managed(t *testing.T, spec string, managers ...string) *structpb.Struct {
	t.Helper()
	var entries []string
	for i := 0; i < len(managers); i += 2 {
		entries = append(entries, "{manager: "+managers[i]+`, fieldsV1: {"f:spec": {`+managers[i+1]+"}}}")
	}
	return parse(t, "apiVersion: apps/v1, kind: Deployment, status: {replicas: 1}, spec: {"+spec+"}, metadata: {name: web, uid: x, annotations: {"+
		AnnotationSpecHash+": h}, managedFields: ["+strings.Join(entries, ",")+"]}")
}

func TestWithReplicas(t *testing.T) {
	const owns, hpa = `"f:replicas": {}`, "autoscaling: {minReplicas: 2, maxReplicas: 10}"
	cases := map[string]struct {
		reason, spec string
		existing     *structpb.Struct
		want         any
	}{
		"New":           {"A new workload starts at the lower bound.", hpa, nil, 2.0},
		"NewUnset":      {"Kubernetes' default is left to it.", "", nil, nil},
		"Handover":      {"Dropping a count that only we own resets it to 1.", hpa, managed(t, "replicas: 5", crossplane, owns), 5.0},
		"Unset":         {"The same holds without an autoscaler.", "", managed(t, "replicas: 5", crossplane, owns), 5.0},
		"Scaled":        {"The autoscaler's count is not fought.", hpa, managed(t, "replicas: 7", crossplane, "", "hpa", owns), nil},
		"Shared":        {"Another owner keeps the count.", hpa, managed(t, "replicas: 7", crossplane, owns, "kubectl", owns), nil},
		"OurZero":       {"An autoscaler does not start a workload.", hpa, managed(t, "replicas: 0", crossplane, owns), 2.0},
		"ExternalsZero": {"One's own autoscaler may.", "autoscaling: {external: true, minReplicas: 1}", managed(t, "replicas: 0", crossplane, owns), 0.0},
	}
	for name, tc := range cases {
		for _, kind := range []string{"Deployment", "StatefulSet"} {
			var spec v1beta1.AppSpec
			wire.Read(structpb.NewStructValue(parse(t, "workload: "+kind+", "+tc.spec)), &spec)
			scaled := WithReplicas(parse(t, "spec: {}, kind: "+kind), tc.existing, spec.Replicas, spec.Autoscaling)
			if got := wire.Get(scaled, "spec", "replicas").AsInterface(); got != tc.want {
				t.Errorf("%s, %s: %s\ngot %v, want %v", name, kind, tc.reason, got, tc.want)
			}
		}
	}
}

const ownsImage = `"f:containers": {'k:{"name":"app"}': {".": {}, "f:name": {}, "f:image": {}}}`

func TestIsUpToDate(t *testing.T) {
	desired := managed(t, "paused: false, containers: [{name: app, image: a}]")
	cases := map[string]struct {
		observed *structpb.Struct
		want     bool
	}{
		"DefaultsAndInjections": {managed(t, "dnsPolicy: x, containers: [{name: mesh}, {name: app, image: a, tty: true}]"), true},
		"OtherImage":            {managed(t, "containers: [{name: app, image: b}]"), false},
		"RewrittenByAWebhook":   {managed(t, "containers: [{name: app, image: mirror/a}]", crossplane, ownsImage), true},
		"EditedByHand":          {managed(t, "containers: [{name: app, image: b}]", crossplane, strings.Replace(ownsImage, `, "f:image": {}`, "", 1)), false},
		"OtherHash":             {wire.With(desired, structpb.NewStringValue("old"), "metadata", "annotations", AnnotationSpecHash), false},
	}
	for name, tc := range cases {
		if got := IsUpToDate(tc.observed, desired); got != tc.want {
			t.Errorf("%s: got %t, want %t", name, got, tc.want)
		}
	}
}

func TestLastAppliedOwnsNothingNew(t *testing.T) {
	got := LastApplied(managed(t, "dnsPolicy: x, containers: [{name: mesh}, {name: app, image: a, tty: true}]", crossplane, ownsImage))
	want := parse(t, "apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {containers: [{name: app, image: a}]}")
	if diff := cmp.Diff(want.AsMap(), got.AsMap()); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestRecreateTakesTwoSteps(t *testing.T) {
	const defaulted = "strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%}}"
	desired := managed(t, "strategy: {type: Recreate}")
	first := BeforeStrategyChange(desired, managed(t, defaulted, crossplane, ""))
	if wire.String(first, "spec", "strategy", "rollingUpdate", "maxSurge") != "25%" {
		t.Errorf("the first step does not take the defaulted block: %v", first)
	}
	if again := BeforeStrategyChange(desired, managed(t, defaulted, crossplane, `"f:strategy": {"f:rollingUpdate": {"f:maxSurge": {}}}`)); again != nil {
		t.Errorf("the first step is repeated: %v", again)
	}
}

func TestOwnedByOthers(t *testing.T) {
	observed := managed(t, "replicas: 3, revisionHistoryLimit: 10, hostname: h, containers: [{name: app, image: a, env: [{name: OLD}]}]",
		crossplane, ownsImage,
		"kubectl-edit", `"f:replicas": {}, "f:revisionHistoryLimit": {}, "f:hostname": {},
			"f:containers": {'k:{"name":"app"}': {"f:image": {}, "f:env": {'k:{"name":"OLD"}': {}}}}`,
		"some-controller", `"f:hostname": {}`)
	if got := OwnedByOthers(managed(t, "hostname: ours, containers: [{name: app, env: [{name: OLD}]}]"), observed); got != nil {
		t.Errorf("got %q for fields that the next apply takes back", got)
	}
	got := OwnedByOthers(nil, observed)
	if len(got) != 1 || !strings.Contains(got[0], `"kubectl-edit": spec.containers[app].env[OLD], spec.hostname. `) {
		t.Errorf("got %q, want only what kubectl set beyond the defaults", got)
	}
}

func TestTheMarksOfFluxAreNotNamed(t *testing.T) {
	observed := parse(t, `kind: Deployment, metadata: {name: web, labels: {kustomize.toolkit.fluxcd.io/name: k},
		annotations: {workload.fn.crossplane.io/adopt-by: web},
		managedFields: [{manager: `+crossplane+`, fieldsV1: {"f:spec": {}}},
		{manager: kustomize-controller, fieldsV1: {"f:spec": {}, "f:metadata": {"f:labels": {"f:kustomize.toolkit.fluxcd.io/name": {}}}}}]}`)
	if got := OwnedByOthers(nil, observed); got != nil {
		t.Errorf("got %q, which no spec should have", got)
	}
}

func TestAnnotationThatAnUndoBroughtBackIsNamed(t *testing.T) {
	for manager, want := range map[string]int{"kubectl": 1, "kubectl-annotate": 0} {
		observed := parse(t, `kind: Deployment, metadata: {name: web, annotations: {old: a}, managedFields: [{manager: `+crossplane+`, fieldsV1: {"f:spec": {}}},
			{manager: `+manager+`, fieldsV1: {"f:metadata": {"f:annotations": {"f:old": {}}}}}]}`)
		if got := OwnedByOthers(nil, observed); len(got) != want {
			t.Errorf("%s: got %q, want %d findings", manager, got, want)
		}
	}
}

// An undo that lands between Crossplane's read and its apply leaves the other image's policy behind.
func TestPullPolicyOfAnotherImageIsNamed(t *testing.T) {
	for container, want := range map[string]int{
		"image: a, imagePullPolicy: IfNotPresent": 1, "image: 'a:1', imagePullPolicy: Always": 1,
		"image: a, imagePullPolicy: Always": 0, "image: 'a:1', imagePullPolicy: IfNotPresent": 0,
	} {
		const owns = `fieldsV1: {"f:spec": {"f:template": {"f:spec": {"f:containers": {'k:{"name":"app"}': {"f:%s": {}}}}}}}`
		observed := parse(t, fmt.Sprintf(`kind: Deployment, spec: {template: {spec: {containers: [{name: app, %s}]}}},
			metadata: {managedFields: [{manager: %s, `+owns+`}, {manager: kubectl, `+owns+`}]}`, container, crossplane, "image", "imagePullPolicy"))
		if got := OwnedByOthers(nil, observed); len(got) != want {
			t.Errorf("%s: got %q, want %d findings", container, got, want)
		}
	}
}

func TestObstacles(t *testing.T) {
	const pod = "template: {spec: {volumes: [{name: v, %s}]}}"
	for _, tc := range []struct{ kind, desired, existing, want string }{
		{"Deployment", "strategy: {type: Recreate}", "strategy: {type: RollingUpdate, rollingUpdate: {}}", "strategy"},
		{"Deployment", "strategy: {rollingUpdate: {}}", "strategy: {type: Recreate}", "strategy"},
		{"Deployment", "strategy: {type: RollingUpdate, rollingUpdate: {}}", "strategy: {type: Recreate}", ""},
		{"Deployment", fmt.Sprintf(pod, "emptyDir: {}"), fmt.Sprintf(pod, "secret: {}"), `volume "v"`},
		{"Deployment", fmt.Sprintf(pod, ""), fmt.Sprintf(pod, "emptyDir: {}"), ""},
		{"Service", "ports: [{port: 80}]", "ports: [{port: 80, protocol: TCP}]", ""},
		{"Service", "ports: [{port: 80}]", "ports: [{port: 8080, protocol: TCP}]", "8080/TCP"},
		{"PodDisruptionBudget", "maxUnavailable: 1", "minAvailable: 1", "minAvailable"},
	} {
		obstacles := map[string]func(_, _ *structpb.Struct) []string{
			"Deployment": WorkloadObstacles, "Service": ServiceObstacles, "PodDisruptionBudget": BudgetObstacles,
		}[tc.kind]
		desired := parse(t, "kind: "+tc.kind+", spec: {"+tc.desired+"}")
		if got := strings.Join(obstacles(desired, parse(t, "spec: {"+tc.existing+"}")), "; "); !strings.Contains(got, tc.want) || tc.want == "" && got != "" {
			t.Errorf("%+v: got %q", tc, got)
		}
	}
}
