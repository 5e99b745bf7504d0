package search_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

const (
	namespace     = "team-a"
	appName       = "web"
	controllerUID = "batch.kubernetes.io/controller-uid"
)

// An object is a composed object, as the API server stores it.
type object struct {
	key, apiVersion, kind, name string
	labels, annotations         map[string]string
	*content

	uid, generation                 int
	created, written, statusWritten instant
	// owned is true if the App is its controller.
	owned bool

	sets       []replicaSet
	deployment deploymentStatus
	job        jobStatus
	// accepted is the generation of a route that its controller has put into effect.
	accepted int

	// These are worked out on demand, and dropped on a write.
	wire   *structpb.Struct
	digest *digest
}

// A content is all of an object but its metadata and status. Equal ones are shared, and never change.
type content struct {
	text   string
	fields map[string]*structpb.Value
	owners map[string]*structpb.Value // as managedFields has them

	deploymentSpec appsv1.DeploymentSpec
	jobSpec        batchv1.JobSpec
	cronJobSpec    batchv1.CronJobSpec
	serviceSpec    corev1.ServiceSpec
	ingressSpec    networkingv1.IngressSpec
	routeSpec      gatewayv1.HTTPRouteSpec
	template       *template
}

func (r *run) contentOf(kind string, fields map[string]*structpb.Value) *content {
	whole := &structpb.Struct{Fields: fields}
	text := kind + string(must(json.Marshal(whole.AsMap())))
	if known := r.contents[text]; known != nil {
		return known
	}
	c := &content{text: text, fields: fields, owners: fieldSet(whole).GetFields()}
	typed := map[string]any{
		"Deployment": &c.deploymentSpec, "Job": &c.jobSpec, "CronJob": &c.cronJobSpec,
		"Service": &c.serviceSpec, "Ingress": &c.ingressSpec, "HTTPRoute": &c.routeSpec,
	}[kind]
	if typed == nil {
		return c // The ledger's ConfigMap seldom repeats.
	}
	if err := json.Unmarshal(must(fields["spec"].MarshalJSON()), typed); err != nil {
		panic(err)
	}
	switch kind {
	case "Deployment":
		c.template = newTemplate(c.deploymentSpec.Template)
	case "Job":
		c.template = newTemplate(c.jobSpec.Template)
	}
	r.contents[text] = c
	return c
}

// fieldSet takes lists as atomic, which is the same while Crossplane is the only manager.
func fieldSet(s *structpb.Struct) *structpb.Struct {
	set := &structpb.Struct{Fields: map[string]*structpb.Value{}}
	for name, v := range s.GetFields() {
		set.Fields["f:"+name] = structpb.NewStructValue(fieldSet(v.GetStructValue()))
	}
	return set
}

// read turns a desired resource into what Crossplane sends for it.
func (w *world) read(key string, body *structpb.Struct) *object {
	o := &object{
		key: key, apiVersion: get(body, "apiVersion").GetStringValue(), kind: get(body, "kind").GetStringValue(),
		name: get(body, "metadata", "name").GetStringValue(), owned: true,
		labels: stringMap(get(body, "metadata", "labels")), annotations: stringMap(get(body, "metadata", "annotations")),
	}
	o.labels["crossplane.io/composite"], o.annotations["crossplane.io/composition-resource-name"] = appName, key
	fields := maps.Clone(w.steadied(body).GetFields())
	maps.DeleteFunc(fields, func(name string, _ *structpb.Value) bool {
		return slices.Contains([]string{"apiVersion", "kind", "metadata", "status"}, name)
	})
	if live := w.find(o.kind, o.name); live != nil && maps.EqualFunc(live.fields, fields, same) {
		o.content = live.content
	} else {
		o.content = w.contentOf(o.kind, fields)
	}
	return o
}

func (w *world) changes(sent *object) bool {
	live := w.find(sent.kind, sent.name)
	return live == nil || !live.owned || live.text != sent.text || !maps.Equal(live.labels, sent.labels) || !maps.Equal(live.annotations, sent.annotations)
}

// invalid reports whether the API server answers an apply with 422.
func (w *world) invalid(sent *object) bool {
	live := w.find(sent.kind, sent.name)
	switch {
	case sent.kind == "Job" && live == nil:
		return sent.jobSpec.Selector != nil || sent.jobSpec.Template.Labels[controllerUID] != ""
	case sent.kind == "Job":
		selector := sent.jobSpec.Selector
		otherSelector := selector != nil && selector.MatchLabels[controllerUID] != uidText(live.uid)
		return otherSelector || !same(get(sent.spec(), "template", "spec"), get(live.spec(), "template", "spec"))
	case sent.kind == "Deployment" && live != nil:
		return !same(get(sent.spec(), "selector"), get(live.spec(), "selector"))
	}
	return false
}

func (c *content) spec() *structpb.Struct { return c.fields["spec"].GetStructValue() }

func (w *world) apply(sent *object) {
	live := w.find(sent.kind, sent.name)
	w.checkApply(live, sent)
	if live == nil {
		w.create(sent)
		return
	}
	annotated := live.kind == "Deployment" && !maps.Equal(live.annotations, sent.annotations)
	sameSpec := live.text == sent.text || live.kind == "Job" // Sending a Job's own selector changes only who owns it.
	if annotated || !sameSpec {
		live.generation++
	}
	live.key, live.labels, live.annotations, live.content, live.owned = sent.key, sent.labels, sent.annotations, sent.content, true
	live.written, live.wire, live.digest, w.xr.dirty = w.now, nil, nil, true
}

func (w *world) create(o *object) {
	o.uid, o.generation, o.created, o.written = w.newUID(), 1, w.now, w.now
	w.objects, w.xr.dirty = append(w.objects, o), true
	slices.SortStableFunc(w.objects, func(a, b *object) int { return cmp.Compare(a.key, b.key) })
}

// remove deletes an object, and its pods with it.
func (w *world) remove(o *object) {
	w.objects, w.xr.dirty = slices.DeleteFunc(w.objects, func(other *object) bool { return other == o }), true
}

func (w *world) statusChanged(o *object) {
	o.statusWritten, o.wire, w.xr.dirty = w.now, nil, true
}

func uidText(uid int) string { return fmt.Sprintf("00000000-0000-4000-8000-%012d", uid) }

// observed returns an object as a request carries it.
func (w *world) observed(o *object) *structpb.Struct {
	if o.wire != nil {
		return o.wire
	}
	owners := maps.Clone(o.owners)
	owners["f:metadata"] = structpb.NewStructValue(fieldSet(encode(tree{"labels": o.labels, "annotations": o.annotations}).GetStructValue()))
	managers := []any{tree{"manager": "apiextensions.crossplane.io/composed/0", "operation": "Apply", "time": o.written, "fieldsV1": owners}}
	metadata := tree{
		"name": o.name, "namespace": namespace, "uid": uidText(o.uid), "generation": o.generation, "creationTimestamp": o.created,
		"labels": o.labels, "annotations": o.annotations,
	}
	if o.owned {
		metadata["ownerReferences"] = []any{tree{"apiVersion": apiVersion, "kind": "App", "name": appName, "uid": uidText(w.xr.uid), "controller": true}}
	}
	whole := tree{"apiVersion": o.apiVersion, "kind": o.kind, "metadata": metadata}
	for name, v := range o.fields {
		whole[name] = v
	}
	if o.kind == "Job" {
		whole["spec"] = generatedJobSpec(o)
	}
	if o.statusWritten != 0 {
		whole["status"] = o.status()
		managers = append(managers, tree{"manager": "controller", "operation": "Update", "subresource": "status", "time": o.statusWritten})
	}
	metadata["managedFields"] = managers
	o.wire = encode(whole).GetStructValue()
	return o.wire
}

func (o *object) status() tree {
	switch o.kind {
	case "Deployment":
		return o.deployment.tree()
	case "Job":
		return o.job.tree()
	}
	return routeStatus(o)
}
