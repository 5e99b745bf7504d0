package importer

import (
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

var rolloutFields = []string{"minReadySeconds", "progressDeadlineSeconds", "revisionHistoryLimit", "paused"}

// workloadSpec returns the App spec for a workload alone, with nothing left to a default.
func workloadSpec(o *object) fields {
	in := o.spec()
	spec := join(
		fields{"workload": o.id.Kind, "workloadName": o.id.Name},
		podFields(child(o.wanted, kinds.Find(o.id.GroupKind).Template...)),
		pick(in, "replicas", "schedule"),
	)
	if !manifest.IsEmpty(spec["ports"]) && o.id.GroupKind != cronJob {
		spec["service"] = fields{"enabled": false}
	}
	metadata := o.metadata()
	put(spec, "workloadLabels", metadata["labels"])
	put(spec, "workloadAnnotations", metadata["annotations"])

	selector := omit(child(in, "selector"))
	if !isDefaultSelector(child(selector, "matchLabels")) {
		put(spec, "selectorLabels", selector["matchLabels"])
	}
	put(spec, "selectorExpressions", selector["matchExpressions"])
	if pod := child(spec, "pod"); pod != nil {
		labels := omit(child(pod, "labels"), v1beta1.LabelName)
		for key, value := range child(spec, "selectorLabels") {
			if labels[key] == value {
				delete(labels, key)
			}
		}
		put(pod, "labels", labels)
		put(spec, "pod", pod)
	}

	rollout := pick(in, rolloutFields...)
	put(rollout, "strategy", join(omit(child(in, "strategy")), omit(child(in, "updateStrategy"))))
	put(spec, "rollout", rollout)

	switch o.id.GroupKind {
	case statefulSet:
		addStatefulSet(spec, in)
	case cronJob:
		addCronJob(spec, in)
	}
	return spec
}

// isDefaultSelector reports whether labels are those that an App selects by if it is given none, as on objects that one has disowned.
func isDefaultSelector(labels fields) bool {
	return len(labels) == 1 && labels[v1beta1.LabelName] != nil
}

// podFields spreads a pod template over an App's fields. The first container
// is the main one, since another order would be another template.
func podFields(template fields) fields {
	in := omit(child(template, "spec"))
	spec := fields{}
	if all, _ := in["containers"].([]any); len(all) > 0 {
		main, _ := all[0].(fields)
		spec = omit(main, "name")
		put(spec, "containerName", main["name"])
		put(spec, "sidecars", all[1:])
	}
	put(spec, "initContainers", in["initContainers"])
	put(spec, "volumes", in["volumes"])
	put(spec, "pod", join(labelsAndAnnotations(child(template, "metadata")), omit(in, "containers", "initContainers", "volumes")))
	return spec
}

func addStatefulSet(spec, in fields) {
	spec["statefulSet"] = join(
		fields{"serviceName": ""},
		pick(in, "serviceName", "podManagementPolicy", "ordinals", "persistentVolumeClaimRetentionPolicy"),
	)
	for _, claim := range children(in, "volumeClaimTemplates") {
		metadata := child(claim, "metadata")
		storage := join(pick(metadata, "name"), labelsAndAnnotations(metadata), omit(child(claim, "spec"), "resources"))
		put(storage, "size", child(claim, "spec", "resources", "requests")["storage"])
		appendTo(spec, "storage", storage)
	}
}

func addCronJob(spec, in fields) {
	job := child(in, "jobTemplate")
	settings := join(omit(in, "schedule", "jobTemplate"), omit(child(job, "spec"), "template", "selector", "manualSelector", "suspend"))
	put(settings, "jobMetadata", labelsAndAnnotations(child(job, "metadata")))
	put(spec, "cronJob", settings)
}

func isWorkload(o *object) bool { return kinds.Find(o.id.GroupKind).IsWorkload() }
