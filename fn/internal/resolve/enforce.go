package resolve

import (
	"maps"
	"reflect"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"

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
func enforce(spec, enforced *structpb.Struct) *structpb.Struct {
	if len(enforced.GetFields()) == 0 {
		return spec
	}
	if port := wire.Get(spec, "port"); !wire.IsNull(port) && wire.Has(enforced, "ports") {
		// An enforced port comes on top of the App's own.
		own := structpb.NewStructValue(wire.With(nil, port, "containerPort"))
		spec = wire.With(wire.With(spec, nil, "port"), wire.ListOf(append([]*structpb.Value{own}, wire.List(spec, "ports")...)), "ports")
	}
	if pod := wire.Object(enforced, "pod", "securityContext"); pod != nil {
		yield := func(container *structpb.Struct) *structpb.Struct { return yieldToPod(container, pod) }
		spec = editItems(yield(spec), yield, "initContainers", "sidecars", "jobs", "cronJobs", "processes")
		spec = editChecks(spec, yield, "job")
	}
	onJob := func(job *structpb.Struct) *structpb.Struct { return enforceOnJob(job, enforced) }
	return editChecks(editItems(over(spec, enforced), onJob, "jobs", "cronJobs", "processes"), onJob, "job", "prometheus")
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

// overrule removes the settings of single objects that would win over the enforced, App-wide ones, and notes the enforced sidecars.
func overrule(spec, enforced *v1beta1.AppSpec) {
	if enforced == nil {
		return
	}
	for _, sidecar := range enforced.Sidecars {
		spec.EnforcedSidecars = append(spec.EnforcedSidecars, sidecar.Name)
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
		if name := specType.Field(i).Name; name != "Pod" && name != "Storage" {
			all = appendMetadata(all, fields.Field(i))
		}
	}
	for _, process := range spec.Processes {
		all = appendMetadata(appendMetadata(all, reflect.ValueOf(process.Autoscaling)), reflect.ValueOf(process.DisruptionBudget))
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
