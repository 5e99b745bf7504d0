package plugin

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// oneOff returns the pod that run would start from the first of an App's objects, which are given by key.
func oneOff(t *testing.T, r *runCommand, keysAndObjects ...string) (*corev1.Pod, error) {
	t.Helper()
	var objects []*unstructured.Unstructured
	for i := 0; i < len(keysAndObjects); i += 2 {
		u := object(t, "%s", keysAndObjects[i+1])
		u.SetAnnotations(recipe.Merged(u.GetAnnotations(), map[string]string{kinds.AnnotationKey: keysAndObjects[i], kinds.AnnotationStep: "workload"}))
		objects = append(objects, u)
	}
	own, err := r.ownSettings([]string{"echo", "$(A)"})
	if err != nil {
		return nil, err
	}
	s := &scene{Composed: &target.Composed{Objects: objects}}
	return s.oneOffPod(runner{Unstructured: objects[0], Part: target.PartOf(objects[0])}, own)
}

const liveDatabase = `kind: StatefulSet, metadata: {name: db, namespace: shop}, spec: {
	selector: {matchLabels: {app: db}, matchExpressions: [{key: tier, operator: Exists}]},
	template: {metadata: {labels: {app: db, tier: data, team: a, role: primary}}, spec: {
		serviceAccountName: db, volumes: [{name: files, emptyDir: {}}], affinity: {podAntiAffinity: {}},
		initContainers: [{name: init, volumeMounts: [{name: data, mountPath: /data}]}],
		containers: [
			{name: app, image: "db:1", args: [serve], ports: [{containerPort: 5432}], livenessProbe: {tcpSocket: {port: 5432}},
				env: [{name: A, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}],
				volumeMounts: [{name: data, mountPath: /data}, {name: files, mountPath: /etc/db}]},
			{name: proxy}]}}}`

func TestOneOffPodIsAJobsPod(t *testing.T) {
	for name, tc := range map[string]struct {
		flags runCommand
		want  string
	}{
		"inherited": {want: `volumes: [{name: files, emptyDir: {}}], affinity: {podAntiAffinity: {}}, initContainers: [{name: init}],
			containers: [{name: app, image: "db:1", command: [echo, "$$(A)"], env: [{name: A, value: db}], volumeMounts: [{name: files, mountPath: /etc/db}]}]`},
		"overridden": {
			runCommand{
				overrides: "{image: tools, affinity: {}, nodeSelector: {a: b}, skipVolumes: [files], skipInitContainers: [init], resources: {limits: {cpu: 1}}}",
				variables: []string{"B=1", "B=$2"},
			},
			`nodeSelector: {a: b}, containers: [
				{name: app, image: tools, command: [echo, "$$(A)"], env: [{name: A, value: db}, {name: B, value: $$2}], resources: {limits: {cpu: "1"}}}]`,
		},
	} {
		want := as[corev1.Pod](object(t, `kind: Pod, metadata: {labels: {team: a, %s: db}}, spec: {
			restartPolicy: Never, readinessGates: [{conditionType: %s}], serviceAccountName: db, %s}`, recipe.LabelJobOf, gateNoTraffic, tc.want))
		got, err := oneOff(t, &tc.flags, "workload", liveDatabase, "service", "kind: Service, spec: {selector: {role: primary}}")
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want.Spec, got.Spec) + cmp.Diff(want.Labels, got.Labels); diff != "" {
			t.Errorf("%s: -want, +got:\n%s", name, diff)
		}
	}
}

func TestOneOffPodOfAProcessKeepsItsOwnLabels(t *testing.T) {
	got, err := oneOff(t, &runCommand{}, "process-w", `kind: Deployment, metadata: {name: db-w}, spec: {
		selector: {matchLabels: {process: w}}, template: {metadata: {labels: {process: w, app: worker}}, spec: {containers: [{name: app}]}}}`,
		"workload", liveDatabase)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(map[string]string{"app": "worker", recipe.LabelJobOf: "db"}, got.Labels); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestOneOffPodKeepsAnEnforcedLabel(t *testing.T) {
	noted := strings.Replace(liveDatabase, "name: db", "name: db, annotations: {"+recipe.AnnotationEnforcedLabels+": tier}", 1)
	got, err := oneOff(t, &runCommand{}, "workload", noted)
	if err != nil {
		t.Fatal(err)
	}
	if got.Labels["tier"] != "data" || got.Labels["app"] != "" {
		t.Errorf("the pod has the labels %v", got.Labels)
	}
}

func TestOneOffPodOfALongName(t *testing.T) {
	name := strings.Repeat("a", 70)
	got, err := oneOff(t, &runCommand{}, "workload", strings.Replace(liveDatabase, "name: db", "name: "+name, 1))
	if err != nil {
		t.Fatal(err)
	}
	if label := got.Labels[recipe.LabelJobOf]; len(label) > 63 || len(got.Name) > 63 || label != recipe.JobMarks(name)[recipe.LabelJobOf] {
		t.Errorf("pod %s has the label %q", got.Name, label)
	}
}

func TestBadOverrides(t *testing.T) {
	for overrides, want := range map[string]string{
		"{afinity: {}}":  `unknown field "afinity"`,
		"{command: [a]}": "after --",
		"{skipVolumes: [x], skipInitContainers: [z]}": `no init container "z" and no volume "x"`,
		"{pod: {labels: {app: db, tier: data}}}":      "would select the pod",
	} {
		if _, err := oneOff(t, &runCommand{overrides: overrides}, "workload", liveDatabase); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", overrides, err, want)
		}
	}
}
