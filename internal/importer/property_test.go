package importer

import (
	"flag"
	"maps"
	"os"
	"reflect"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"pgregory.net/rapid"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

// TestMain fixes the seed. -rapid.seed=0 picks a new one.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// A place is where one of Kubernetes' structs stands among an application's objects.
type place struct {
	typ  reflect.Type
	kind schema.GroupKind
	path []string
	// wired fields are set by the application. An App has no place for the foreign ones.
	wired, foreign []string
}

var (
	podSpec = place{
		typ: reflect.TypeFor[corev1.PodSpec](), kind: cronJob, path: append(slices.Clone(kinds.CronJob.Template), "spec"),
		wired:   []string{"containers", "volumes", "restartPolicy"},
		foreign: []string{"ephemeralContainers"}, // Kubernetes refuses them in a template.
	}
	places = []place{
		podSpec,
		{typ: reflect.TypeFor[appsv1.DeploymentSpec](), kind: deployment, wired: []string{"selector", "template"}},
		{typ: reflect.TypeFor[appsv1.StatefulSetSpec](), kind: statefulSet, wired: []string{"selector", "template"}},
		{typ: reflect.TypeFor[appsv1.DaemonSetSpec](), kind: daemonSet, wired: []string{"selector", "template"}},
		{typ: reflect.TypeFor[batchv1.CronJobSpec](), kind: cronJob, wired: []string{"jobTemplate"}},
		{
			typ: reflect.TypeFor[batchv1.JobSpec](), kind: cronJob, path: []string{"spec", "jobTemplate", "spec"},
			wired: []string{"template"}, foreign: []string{"selector", "manualSelector", "suspend"}, // For single Jobs.
		},
		{
			typ: reflect.TypeFor[corev1.ServiceSpec](), kind: service, wired: []string{"selector", "ports"},
			foreign: []string{"externalName", "externalIPs"}, // No pods; and refused without the platform's consent.
		},
		{typ: reflect.TypeFor[autoscalingv2.HorizontalPodAutoscalerSpec](), kind: autoscaler, wired: []string{"scaleTargetRef"}},
		{typ: reflect.TypeFor[policyv1.PodDisruptionBudgetSpec](), kind: budget, wired: []string{"selector", "minAvailable", "maxUnavailable"}},
		{typ: reflect.TypeFor[networkingv1.NetworkPolicySpec](), kind: networkPolicy, wired: []string{"podSelector"}},
	}
)

func (p place) in(object fields) fields {
	if p.path == nil {
		return child(object, "spec")
	}
	return child(object, p.path...)
}

// skeleton returns the least object of a kind in an application called web.
func (g generator) skeleton(kind schema.GroupKind, name string) fields {
	const (
		selector = `selector: {matchLabels: {app: web}}`
		pod      = `containers: [{name: main, image: nginx}], volumes: [{name: scratch, emptyDir: {}}]`
		template = `template: {metadata: {labels: {app: web}}, spec: {` + pod + `}}`
	)
	spec := map[schema.GroupKind]string{
		deployment:    selector + `, ` + template,
		statefulSet:   selector + `, ` + template,
		daemonSet:     selector + `, ` + template,
		cronJob:       `schedule: "@daily", jobTemplate: {spec: {template: {metadata: {labels: {app: web}}, spec: {restartPolicy: OnFailure, ` + pod + `}}}}`,
		service:       `selector: {app: web}, ports: [{port: 80}]`,
		autoscaler:    `scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 10`,
		budget:        selector + `, minAvailable: 1`,
		networkPolicy: `podSelector: {matchLabels: {app: web}}, policyTypes: [Ingress]`,
	}[kind]
	return fields{
		"apiVersion": kinds.Find(kind).APIVersion, "kind": kind.Kind,
		"metadata": fields{"name": name}, "spec": g.yaml("{" + spec + "}"),
	}
}

func requireAllInApps(t tester, objects ...fields) {
	t.Helper()
	var docs []*manifest.Document
	for _, object := range objects {
		makeConsistent(object)
		docs = append(docs, &manifest.Document{Unstructured: unstructured.Unstructured{Object: object}})
	}
	if passed, report := roundTrip(t, docs); len(passed) > 0 {
		t.Errorf("%v passed through:\n%s", passed, report)
	}
}

// TestEveryFieldOfKubernetes fails when a new k8s.io/api has a field that an App cannot express.
func TestEveryFieldOfKubernetes(t *testing.T) {
	for _, p := range places {
		for name := range jsonFields(p.typ) {
			if slices.Contains(p.wired, name) || slices.Contains(p.foreign, name) {
				continue
			}
			t.Run(p.typ.Name()+"."+name, func(t *testing.T) {
				g := fullest(t)
				objects := []fields{g.skeleton(p.kind, "web")}
				p.in(objects[0])[name] = g.field(p.typ, name)
				if kinds.Find(p.kind).Template == nil {
					objects = append(objects, g.skeleton(deployment, "web"))
				}
				requireAllInApps(t, objects...)
			})
		}
	}
	container := reflect.TypeFor[corev1.Container]()
	for name := range jsonFields(container) {
		t.Run("Container."+name, func(t *testing.T) {
			g := fullest(t)
			object := g.skeleton(cronJob, "web")
			children(podSpec.in(object), "containers")[0][name] = g.field(container, name)
			requireAllInApps(t, object)
		})
	}
}

func TestGeneratedApplicationsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { requireAllInApps(t, random(t).application()...) })
}

// application returns a workload and some of the objects around it.
func (g generator) application() []fields {
	kind := oneOf(g, deployment, statefulSet, daemonSet, cronJob)
	workload := g.filled(kind, "web")
	g.fillPod(child(workload, kinds.Find(kind).Template...), kind)
	objects := []fields{workload}
	add := func(kind schema.GroupKind, name string) fields {
		if g.choose(2) == 0 {
			return fields{"spec": fields{}}
		}
		objects = append(objects, g.filled(kind, oneOf(g, "web", name)))
		return objects[len(objects)-1]
	}
	add(networkPolicy, "walls")
	if kind == cronJob {
		return objects
	}
	add(budget, "budget")
	child(add(service, "front"), "spec")["ports"] = g.field(reflect.TypeFor[corev1.ServiceSpec](), "ports")
	if g.choose(3) == 0 {
		headless := g.skeleton(service, "peers")
		maps.Copy(child(headless, "spec"), g.sample(`[{clusterIP: None}, {clusterIP: None, ports: [], publishNotReadyAddresses: true}]`).(fields))
		objects = append(objects, headless)
	}
	if kind != daemonSet && child(workload, "spec")["replicas"] == nil {
		child(add(autoscaler, "scaler"), "spec")["scaleTargetRef"] = fields{"apiVersion": "apps/v1", "kind": kind.Kind, "name": "web"}
	}
	return objects
}

// filled is a skeleton with labels, annotations and further fields.
func (g generator) filled(kind schema.GroupKind, name string) fields {
	object := g.skeleton(kind, name)
	maps.Copy(child(object, "metadata"), g.metadata())
	for _, p := range places {
		if p.kind == kind && p.typ != podSpec.typ {
			maps.Copy(p.in(object), g.object(p.typ, slices.Concat(p.wired, p.foreign)...))
		}
	}
	return object
}

func (g generator) metadata() fields {
	return g.sample(`[{}, {labels: {app: web}},
		{labels: {app: web, tier: "1"}, annotations: {a.example/note: "two\nlines"}}, {annotations: {empty: ""}}]`).(fields)
}

func (g generator) fillPod(template fields, kind schema.GroupKind) {
	metadata := g.metadata()
	template["metadata"] = join(metadata, fields{"labels": join(child(metadata, "labels"), fields{"app": "web"})})
	pod := child(template, "spec")
	maps.Copy(pod, g.object(podSpec.typ, slices.Concat(podSpec.wired, podSpec.foreign)...))
	if kind != cronJob {
		delete(pod, "activeDeadlineSeconds")
	}
	container := reflect.TypeFor[corev1.Container]()
	pod["containers"] = []any{join(g.object(container), fields{"image": g.field(container, "image")})}
	if g.choose(3) == 0 {
		appendTo(pod, "containers", join(g.object(container), fields{"name": "sidecar", "image": "envoy"}))
	}
	appendTo(pod, "volumes", g.value(reflect.TypeFor[corev1.Volume]()).(fields))
}

var daemonSet = kinds.DaemonSet.GroupKind()
