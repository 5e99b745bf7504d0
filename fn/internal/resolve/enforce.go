package resolve

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/policy"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// over lays one App spec over another.
func over(base, top *structpb.Struct) *structpb.Struct {
	switch {
	case len(top.GetFields()) == 0:
		return base
	case len(base.GetFields()) == 0:
		return top
	}
	// A service account can be named in three places. If the upper layer uses any of them, it wins.
	if wire.Has(top, "pod", "serviceAccountName") || wire.Has(top, "pod", "serviceAccount") {
		base = wire.With(base, nil, "serviceAccount")
	}
	if wire.Has(top, "serviceAccount", "name") && !wire.Has(top, "serviceAccount", "create") {
		base = wire.With(base, nil, "serviceAccount")
	}
	if wire.Has(top, "serviceAccount", "name") || wire.Bool(top, "serviceAccount", "create") ||
		wire.Has(top, "pod", "serviceAccountName") || wire.Has(top, "pod", "serviceAccount") {
		base = wire.With(wire.With(base, nil, "pod", "serviceAccountName"), nil, "pod", "serviceAccount")
	}
	return mergeObjects(base, top, specType)
}

// enforce lays the platform's values over a spec, and over the versions of them that jobs, processes and checks have.
func (in *Input) enforce(spec, enforced *structpb.Struct) *structpb.Struct {
	if len(enforced.GetFields()) == 0 {
		return spec
	}
	spec = withoutDerivedVariables(in.withoutNamesakes(spec, enforced), enforced)
	if port := wire.Get(spec, "port"); !wire.IsNull(port) && wire.Has(enforced, "ports") {
		// An enforced port comes on top of the App's own.
		own := structpb.NewStructValue(wire.With(nil, port, "containerPort"))
		spec = wire.With(wire.With(spec, nil, "port"), wire.ListOf(append([]*structpb.Value{own}, wire.List(spec, "ports")...)), "ports")
	}
	if pod := wire.Object(enforced, "pod", "securityContext"); pod != nil {
		yield := func(container *structpb.Struct) *structpb.Struct { return yieldToPod(container, pod) }
		spec = editItems(yield(spec), yield, "initContainers", "sidecars", "jobs", "cronJobs", "processes")
		spec = editItems(spec, func(process *structpb.Struct) *structpb.Struct {
			return editItems(process, yield, "initContainers", "sidecars")
		}, "processes")
		spec = editChecks(spec, yield, "job")
	}
	onJob := func(job *structpb.Struct) *structpb.Struct { return enforceOnJob(job, enforced) }
	spec = editChecks(editItems(over(spec, enforced), onJob, "jobs", "cronJobs", "processes"), onJob, "job", "prometheus")
	spec = editItems(spec, func(process *structpb.Struct) *structpb.Struct { return enforceOnProcess(process, spec, enforced) }, "processes")
	spec = editItems(spec, func(service *structpb.Struct) *structpb.Struct {
		if wire.Find(wire.List(enforced, "extraServices"), "name", wire.String(service, "name")) != nil {
			return service
		}
		return enforceOnService(service, enforced)
	}, "extraServices")
	if wire.Has(enforced, "service", "type") && wire.Has(spec, "service") {
		spec = editItems(wire.With(spec, structpb.NewStructValue(fitToType(wire.Object(spec, "service"))), "service"), fitToType, "extraServices")
	}
	for _, direction := range []string{"Ingress", "Egress"} {
		// Rules of a direction that policyTypes leaves out have no effect.
		if types := wire.List(spec, "networkPolicy", "policyTypes"); policy.Restricts(enforced, direction) && !policy.Restricts(spec, direction) {
			spec = wire.With(spec, wire.ListOf(append(slices.Clip(types), structpb.NewStringValue(direction))), "networkPolicy", "policyTypes")
		}
	}
	return spec
}

// withoutNamesakes empties the items that have the name of an enforced one, so that nothing of the tenant's is merged into that.
// What the platform itself gives such an item stays: its defaults, and the bindings that name it.
func (in *Input) withoutNamesakes(spec, enforced *structpb.Struct) *structpb.Struct {
	emptied := emptyNamesakes(spec, enforced, in.defaults, specType)
	if emptied == spec {
		return spec
	}
	for i := range in.bindings {
		b := &in.bindings[i]
		namesItem := slices.ContainsFunc(b.to[:len(b.to)-1], func(h hop) bool { return h.item.field != "" })
		if v := valueAt(spec, b.to); namesItem && v != nil && !proto.Equal(v, valueAt(emptied, b.to)) {
			if next, ok := b.write(structpb.NewStructValue(emptied), b.to, v); ok {
				emptied = next.GetStructValue()
			}
		}
	}
	return emptied
}

func emptyNamesakes(spec, enforced, defaults *structpb.Struct, t reflect.Type) *structpb.Struct {
	schema := wire.SchemaOf(wire.Deref(t))
	for name, top := range enforced.GetFields() {
		if schema == nil || schema.Field(name) == nil || !wire.Has(spec, name) {
			continue
		}
		f, own := schema.Field(name), wire.Object(spec, name)
		if next := emptyNamesakes(own, top.GetStructValue(), wire.Object(defaults, name), f.Type); next != own {
			spec = wire.With(spec, structpb.NewStructValue(next), name)
		}
		if f.MergeKey != "name" {
			continue
		}
		spec = editItems(spec, func(item *structpb.Struct) *structpb.Struct {
			id := wire.String(item, "name")
			if wire.Find(top.GetListValue().GetValues(), "name", id) == nil {
				return item
			}
			return cmp.Or(wire.Find(wire.List(defaults, name), "name", id), wire.With(nil, wire.Get(item, "name"), "name"))
		}, name)
	}
	return spec
}

// valueAt returns what a spec has where a binding writes, or nil.
func valueAt(spec *structpb.Struct, path []hop) *structpb.Value {
	v := structpb.NewStructValue(spec)
	for _, h := range path {
		items := v.GetListValue().GetValues()
		if h.name != "" {
			v = wire.Get(v.GetStructValue(), h.name)
		} else if i := h.item.find(items); i >= 0 {
			v = items[i]
		} else {
			return nil
		}
	}
	return v
}

// enforceOnService gives a further Service the enforced settings of the main one.
func enforceOnService(service, enforced *structpb.Struct) *structpb.Struct {
	top := wire.Copy(wire.Object(enforced, "service"))
	if len(top.GetFields()) == 0 {
		return service
	}
	if wire.Has(top, "type") && policy.BindsEveryService("type", service) { // The type decides which of the others apply.
		service = wire.With(service, wire.Get(top, "type"), "type")
	}
	maps.DeleteFunc(top.GetFields(), func(name string, _ *structpb.Value) bool { return !policy.BindsEveryService(name, service) })
	return mergeObjects(service, top, reflect.TypeFor[v1beta1.Service]())
}

// fitToType removes the settings that a Service has for another type than the enforced one. Refusing them would keep a held release's old type.
func fitToType(service *structpb.Struct) *structpb.Struct {
	kind := corev1.ServiceType(wire.String(service, "type"))
	if kind == corev1.ServiceTypeLoadBalancer {
		return service
	}
	for _, name := range []string{"loadBalancerSourceRanges", "loadBalancerClass", "allocateLoadBalancerNodePorts", "healthCheckNodePort"} {
		service = wire.With(service, nil, name)
	}
	if kind == corev1.ServiceTypeNodePort {
		return service
	}
	if !wire.Has(service, "externalIPs") {
		service = wire.With(service, nil, "externalTrafficPolicy")
	}
	return editItems(service, func(port *structpb.Struct) *structpb.Struct { return wire.With(port, nil, "nodePort") }, "ports")
}

// withoutDerivedVariables leaves no place early in the list for an enforced variable that refers to others. Kubernetes expands only those before it.
func withoutDerivedVariables(spec, enforced *structpb.Struct) *structpb.Struct {
	own := wire.List(spec, "env")
	env := slices.DeleteFunc(slices.Clone(own), func(item *structpb.Value) bool {
		return strings.Contains(wire.String(wire.Find(wire.List(enforced, "env"), "name", wire.String(item.GetStructValue(), "name")), "value"), "$(")
	})
	if len(env) == len(own) {
		return spec
	}
	return wire.With(spec, wire.ListOf(env), "env")
}

// editChecks returns the spec with the canary's checks of the named sorts edited.
func editChecks(spec *structpb.Struct, edit func(*structpb.Struct) *structpb.Struct, sorts ...string) *structpb.Struct {
	canary := wire.Object(spec, "rollout", "canary")
	if canary == nil {
		return spec
	}
	canary = editItems(canary, func(check *structpb.Struct) *structpb.Struct {
		for _, sort := range sorts {
			if own := wire.Object(check, sort); own != nil {
				check = wire.With(check, structpb.NewStructValue(edit(own)), sort)
			}
		}
		return check
	}, "checks")
	return wire.With(spec, structpb.NewStructValue(canary), "rollout", "canary")
}

// editItems returns the spec with every item of the named lists edited.
func editItems(spec *structpb.Struct, edit func(*structpb.Struct) *structpb.Struct, lists ...string) *structpb.Struct {
	for _, list := range lists {
		items := slices.Clone(wire.List(spec, list))
		for i, item := range items {
			if s := item.GetStructValue(); s != nil {
				items[i] = structpb.NewStructValue(edit(s))
			}
		}
		if items != nil {
			spec = wire.With(spec, wire.ListOf(items), list)
		}
	}
	return spec
}

// yieldToPod removes a container's own versions of the pod's security settings, which Kubernetes would let win.
func yieldToPod(container, podSecurity *structpb.Struct) *structpb.Struct {
	for name, v := range podSecurity.GetFields() {
		if !wire.IsNull(v) {
			container = wire.With(container, nil, "securityContext", name)
		}
	}
	return container
}

func enforceOnJob(job, enforced *structpb.Struct) *structpb.Struct {
	top := wire.Copy(nil)
	for _, name := range []string{"image", "workingDir", "env", "resources", "volumeMounts", "imagePullPolicy", "securityContext"} {
		// What the job leaves unset, it inherits from the enforced spec.
		if wire.Has(job, name) && wire.Has(enforced, name) {
			top.Fields[name] = wire.Get(enforced, name)
		}
	}
	for _, name := range []string{"nodeSelector", "affinity", "tolerations", "topologySpreadConstraints", "terminationGracePeriodSeconds"} {
		if wire.Has(job, name) && wire.Has(enforced, "pod", name) {
			top.Fields[name] = wire.Get(enforced, "pod", name)
		}
	}
	if skipped := wire.List(job, "skipInitContainers"); skipped != nil {
		top.Fields["skipInitContainers"] = wire.ListOf(slices.DeleteFunc(slices.Clone(skipped), func(name *structpb.Value) bool {
			return wire.Find(wire.List(enforced, "initContainers"), "name", name.GetStringValue()) != nil
		}))
	}
	if skipped := wire.List(job, "skipVolumes"); skipped != nil {
		needed := enforcedVolumes(enforced)
		top.Fields["skipVolumes"] = wire.ListOf(slices.DeleteFunc(slices.Clone(skipped), func(name *structpb.Value) bool { return needed[name.GetStringValue()] }))
	}
	if wire.Has(enforced, "envFrom") && len(wire.List(enforced, "envFrom")) == 0 {
		job = wire.With(job, nil, "envFrom")
	}
	if wire.Has(enforced, "rollout", "strategy") {
		job = wire.With(job, nil, "strategy")
	}
	return mergeObjects(job, top, reflect.TypeFor[v1beta1.Job]())
}

// enforcedVolumes names the volumes that the platform adds, and those that its containers and variables use.
func enforcedVolumes(enforced *structpb.Struct) map[string]bool {
	var spec v1beta1.AppSpec
	wire.Read(structpb.NewStructValue(enforced), &spec)
	names := map[string]bool{}
	for _, volume := range spec.Volumes {
		names[volume.Name] = true
	}
	for _, storage := range spec.Storage {
		names[storage.Name] = true
	}
	for _, config := range spec.Config {
		names[config.VolumeName()] = true
	}
	for _, container := range slices.Concat(spec.InitContainers, spec.Sidecars, []corev1.Container{spec.Container()}) {
		for _, mount := range container.VolumeMounts {
			names[mount.Name] = true
		}
		for _, device := range container.VolumeDevices {
			names[device.Name] = true
		}
		for _, variable := range container.Env {
			if from := variable.ValueFrom; from != nil && from.FileKeyRef != nil {
				names[from.FileKeyRef.VolumeName] = true
			}
		}
	}
	return names
}

// overrule removes the settings of single objects that would win over the enforced, App-wide ones.
func overrule(spec, enforced *v1beta1.AppSpec) {
	if enforced == nil {
		return
	}
	for _, own := range objectMetadata(spec) {
		removeKeys(own, v1beta1.Metadata{Labels: enforced.Labels, Annotations: enforced.Annotations})
	}
	for _, own := range podMetadata(spec) {
		if own != nil && enforced.Pod != nil {
			removeKeys(*own, enforced.Pod.Metadata)
		}
	}
	if routing := enforced.Routing; routing != nil {
		for i := range spec.Routes {
			removeKeys(spec.Routes[i].Metadata, routing.Metadata)
			if routing.Gateway != nil || routing.IngressClassName != nil {
				spec.Routes[i].Gateway, spec.Routes[i].IngressClassName = nil, nil
			}
		}
	}
}

func removeKeys(from, enforced v1beta1.Metadata) {
	maps.DeleteFunc(from.Labels, func(key, _ string) bool { _, ok := enforced.Labels[key]; return ok })
	maps.DeleteFunc(from.Annotations, func(key, _ string) bool { _, ok := enforced.Annotations[key]; return ok })
}

// podMetadata lists the labels and annotations that jobs, processes and checks give their pods.
func podMetadata(spec *v1beta1.AppSpec) (all []*v1beta1.Metadata) {
	for i := range spec.Jobs {
		all = append(all, spec.Jobs[i].Pod)
	}
	for i := range spec.CronJobs {
		all = append(all, spec.CronJobs[i].Pod)
	}
	for i := range spec.Processes {
		all = append(all, spec.Processes[i].Pod)
	}
	if spec.Rollout == nil || spec.Rollout.Canary == nil {
		return all
	}
	for _, check := range spec.Rollout.Canary.Checks {
		if check.Job != nil {
			all = append(all, check.Job.Pod)
		}
		if check.Prometheus != nil {
			all = append(all, check.Prometheus.Pod)
		}
	}
	return all
}

// objectMetadata lists the labels and annotations that the spec gives single objects.
func objectMetadata(spec *v1beta1.AppSpec) []v1beta1.Metadata {
	all := []v1beta1.Metadata{{Labels: spec.WorkloadLabels, Annotations: spec.WorkloadAnnotations}}
	fields := reflect.ValueOf(spec).Elem()
	for i := range fields.NumField() {
		// Pods and claim templates are not composed objects, and have no App-wide labels.
		if name := specType.Field(i).Name; name != "Pod" && (name != "Storage" || spec.Kind() != v1beta1.KindStatefulSet) {
			all = appendMetadata(all, fields.Field(i))
		}
	}
	for _, o := range spec.Objects {
		if o.Manifest != nil && o.Manifest.Metadata != nil {
			all = append(all, o.Manifest.Metadata.Metadata)
		}
	}
	if spec.CronJob != nil && spec.CronJob.JobMetadata != nil {
		all = append(all, *spec.CronJob.JobMetadata)
	}
	for _, process := range spec.Processes {
		all = appendMetadata(appendMetadata(all, reflect.ValueOf(process.Autoscaling)), reflect.ValueOf(process.DisruptionBudget))
		all = appendMetadata(appendMetadata(all, reflect.ValueOf(process.Service)), reflect.ValueOf(process.ServiceAccount))
	}
	return all
}

func appendMetadata(all []v1beta1.Metadata, v reflect.Value) []v1beta1.Metadata {
	if v.Kind() == reflect.Slice {
		for i := range v.Len() {
			all = appendMetadata(all, v.Index(i))
		}
	}
	if v = reflect.Indirect(v); v.Kind() == reflect.Struct {
		if f := v.FieldByName("Metadata"); f.IsValid() {
			if m, ok := f.Interface().(v1beta1.Metadata); ok {
				all = append(all, m)
			}
		}
	}
	return all
}

// AsRecorded returns a stored spec with the enforced values of its own time, or nil if it is no longer valid. It is for comparing, and must not be run.
func (in *Input) AsRecorded(written *structpb.Struct) *Spec {
	spec, root := &Spec{AppSpec: &v1beta1.AppSpec{}, Written: written}, field.NewPath("spec")
	errs := wire.Decode(written, spec.AppSpec, root)
	if overrule(spec.AppSpec, in.Enforced); len(errs)+len(spec.Validate(root)) > 0 {
		return nil
	}
	return spec
}

// EnforcedItems identifies, by list, the items that the platform has enforced in a spec.
func (s *Spec) EnforcedItems() (items map[string][]string) {
	for _, f := range wire.SchemaOf(specType).Fields {
		for _, item := range wire.List(s.Enforced, f.Name) {
			if items == nil {
				items = map[string][]string{}
			}
			if f.MergeKey != "" || f.Type == envFromType {
				items[f.Name] = append(items[f.Name], enforcedIdentity(item, f.MergeKey))
			}
		}
	}
	return items
}

// WithoutRetired takes out of a stored spec the items that were enforced then and are not now, or a sidecar would run beside its successor.
func (in *Input) WithoutRetired(written *structpb.Struct, then map[string][]string) *structpb.Struct {
	now := (&Spec{Enforced: in.enforced}).EnforcedItems()
	for list, ids := range then {
		f := wire.SchemaOf(specType).Field(list)
		isRetired := func(item *structpb.Value) bool {
			id := enforcedIdentity(item, f.MergeKey)
			return slices.Contains(ids, id) && !slices.Contains(now[list], id)
		}
		if items := wire.List(written, list); f != nil && slices.ContainsFunc(items, isRetired) {
			written = wire.With(written, wire.ListOf(slices.DeleteFunc(slices.Clone(items), isRetired)), list)
		}
	}
	return written
}
