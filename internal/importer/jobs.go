package importer

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// jobObstacles name what of a hook a job cannot express. additions are those that earlier hooks make to the App's spec.
func jobObstacles(o *object, a *app, hooks []*object, additions fields) (obstacles []string) {
	pod, _ := tidy(omit(child(podTemplateOf(o), "spec"))).(fields)
	appPod := child(podTemplateOf(a.workload()), "spec")
	container, main := children(pod, "containers")[0], children(appPod, "containers")[0]
	add := func(when bool, text string) {
		if when {
			obstacles = append(obstacles, text)
		}
	}
	add(o.hook.beforeUpgrade && o.hook.afterUpgrade, "it runs twice")
	add(len(children(pod, "containers")) > 1, "it has several containers")
	add(len(itemsBeyond(pod, appPod, "initContainers")) > 0, "it has init containers of its own")
	account := text(pod, "serviceAccountName")
	add(account != "" && account != text(appPod, "serviceAccountName"), "it has the service account "+account)
	inheritsCommand := container["command"] == nil && container["image"] == main["image"]
	add(inheritsCommand && (main["command"] != nil || container["args"] == nil && main["args"] != nil), "it would get the App's command")
	for _, volume := range children(pod, "volumes") {
		add(slices.ContainsFunc(slices.Concat(children(appPod, "volumes"), children(additions, "volumes")), func(other fields) bool {
			return other["name"] == volume["name"] && !sameVolume(other, volume)
		}), "the App has another volume named "+text(volume, "name"))
	}
	for _, id := range configOf(o) {
		add(slices.ContainsFunc(hooks, func(other *object) bool { return other.id == id }), "it reads "+id.String()+", which is a hook too")
	}
	return obstacles
}

// sameVolume passes over the mode that the API server gives the files of a live one.
func sameVolume(a, b fields) bool {
	a, b = omit(a), omit(b)
	for _, volume := range []fields{a, b} {
		for name := range volume {
			if source := child(volume, name); source["defaultMode"] == int64(corev1.ConfigMapVolumeSourceDefaultMode) {
				delete(source, "defaultMode")
			}
		}
	}
	return reflect.DeepEqual(a, b)
}

// withJob adds a hook to the additions to an App's spec, leaving out what a job inherits.
func withJob(additions fields, o *object, a *app, after []any) (_ fields, name string) {
	additions, name = join(additions), jobName(o, a)
	for i := 2; hasItem(additions, "jobs", name); i++ {
		name = jobName(o, a) + "-" + strconv.Itoa(i)
	}
	pod, _ := tidy(omit(child(podTemplateOf(o), "spec"))).(fields)
	appPod := child(podTemplateOf(a.workload()), "spec")
	container, main := children(pod, "containers")[0], children(appPod, "containers")[0]

	limits, _ := tidy(pick(child(o.Object, "spec"), "backoffLimit", "activeDeadlineSeconds", "podFailurePolicy")).(fields)
	job := join(fields{"name": name}, pick(container, "command", "args"), limits)
	for _, name := range []string{"image", "workingDir", "resources", "securityContext"} {
		if !reflect.DeepEqual(container[name], main[name]) {
			put(job, name, container[name])
		}
	}
	for _, name := range []string{"env", "envFrom", "volumeMounts"} {
		put(job, name, itemsBeyond(container, main, name))
	}
	if pod["restartPolicy"] == "OnFailure" {
		job["restartPolicy"] = "OnFailure"
	}
	if o.hook.afterUpgrade {
		job["when"] = "AfterRollout"
	}
	put(job, "after", after)
	var skipped []any
	for _, other := range children(appPod, "initContainers") {
		if !hasItem(pod, "initContainers", text(other, "name")) {
			skipped = append(skipped, other["name"])
		}
	}
	put(job, "skipInitContainers", skipped)

	appendTo(additions, "jobs", job)
	for _, volume := range children(pod, "volumes") {
		if !hasItem(appPod, "volumes", text(volume, "name")) && !hasItem(additions, "volumes", text(volume, "name")) {
			appendTo(additions, "volumes", volume)
		}
	}
	return additions, name
}

func hasItem(f fields, list, name string) bool {
	return slices.ContainsFunc(children(f, list), func(item fields) bool { return text(item, "name") == name })
}

// itemsBeyond returns the items of a list in own that the same list in inherited lacks.
func itemsBeyond(own, inherited fields, name string) (items []any) {
	for _, item := range children(own, name) {
		if !slices.ContainsFunc(children(inherited, name), func(other fields) bool { return reflect.DeepEqual(item, other) }) {
			items = append(items, item)
		}
	}
	return items
}

var notInJobName = regexp.MustCompile(`[^a-z0-9]+`)

// jobName leaves out the words that the hook's name shares with the App's, which the Job gets anyway.
func jobName(o *object, a *app) string {
	words := notInJobName.Split(strings.ToLower(strings.Trim(cmp.Or(o.id.Name, o.GetGenerateName()), "-.")), -1)
	for _, shared := range notInJobName.Split(a.name, -1) {
		if len(words) > 1 && words[0] == shared {
			words = words[1:]
		}
	}
	name := strings.Join(words, "-")
	return cmp.Or(strings.Trim(name[:min(len(name), maxAppName)], "-"), "hook")
}
