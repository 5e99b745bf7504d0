package importer

import (
	"maps"
	"reflect"
	"slices"
)

// A shortening rewrites a spec as a person would have written it. It need not
// be right: one that changes what the App renders to is not kept.
type shortening func(spec fields)

var shortenings = []shortening{
	dropDefaultNames,
	dropEntryNames,
	func(spec fields) { hoist(spec, "labels", "workloadLabels") },
	func(spec fields) { hoist(spec, "annotations", "workloadAnnotations") },
	dropField("service", "ports"),
	usePort,
	dropField("statefulSet", "serviceName"),
	mountStorage,
	usePercentages,
	dropField("networkPolicy", "policyTypes"),
	dropFromRoutes("name"),
	dropFromRoutes("service"),
	dropFromRoutes("port"),
	dropFromRoutes("pathType"),
	dropFromRoutes("path"),
	shareRouting,
	dropEmptyMetadata,
}

// namedParts are the fields of a spec that each give one object.
var namedParts = []string{"service", "autoscaling", "disruptionBudget", "networkPolicy", "serviceAccount", "monitoring"}

func (a *app) shorten() {
	own := func(spec fields) {
		if spec["workloadName"] == a.name {
			delete(spec, "workloadName")
		}
	}
	for _, shorten := range append(slices.Clone(shortenings), own) {
		spec := omit(a.spec)
		shorten(spec)
		for _, name := range []string{"service", "statefulSet"} { // Empty, these say nothing.
			put(spec, name, spec[name])
		}
		if !reflect.DeepEqual(spec, a.spec) {
			_ = a.try(spec) // If refused, the longer spec stays.
		}
	}
}

func dropDefaultNames(spec fields) {
	for _, name := range namedParts {
		if part := child(spec, name); text(part, "name") == text(spec, "workloadName") {
			delete(part, "name")
		}
	}
	if spec["workload"] == deployment.Kind {
		delete(spec, "workload")
	}
	if spec["containerName"] == "app" {
		delete(spec, "containerName")
	}
}

func dropEntryNames(spec fields) {
	for _, entry := range children(spec, "objects") {
		if metadata := child(entry, "manifest", "metadata"); text(metadata, "name") == text(spec, "workloadName")+"-"+text(entry, "name") {
			delete(metadata, "name")
		}
	}
}

func dropEmptyMetadata(spec fields) {
	for _, entry := range children(spec, "objects") {
		put(child(entry, "manifest"), "metadata", child(entry, "manifest", "metadata"))
	}
}

func dropField(part, name string) shortening {
	return func(spec fields) { delete(child(spec, part), name) }
}

func dropFromRoutes(name string) shortening {
	return func(spec fields) {
		for _, route := range children(spec, "routes") {
			delete(route, name)
		}
	}
}

// hoist moves the labels or annotations that all objects share to the top.
func hoist(spec fields, name, workloadField string) {
	holders := slices.Concat(children(spec, "extraServices"), children(spec, "routes"))
	for _, partName := range namedParts {
		if part := child(spec, partName); part != nil && part["enabled"] != false && part["external"] != true {
			holders = append(holders, part)
		}
	}
	for _, entry := range children(spec, "objects") {
		holders = append(holders, child(entry, "manifest", "metadata"))
	}
	shared := omit(child(spec, workloadField))
	for _, holder := range holders {
		maps.DeleteFunc(shared, func(key string, value any) bool { return child(holder, name)[key] != value })
	}
	keys := slices.Collect(maps.Keys(shared))
	for _, holder := range holders {
		put(holder, name, omit(child(holder, name), keys...))
	}
	put(spec, workloadField, omit(child(spec, workloadField), keys...))
	put(spec, name, shared)
}

func usePort(spec fields) {
	if ports := children(spec, "ports"); len(ports) == 1 {
		spec["port"] = ports[0]["containerPort"]
		delete(spec, "ports")
	}
}

// mountStorage moves the main container's last mounts to the storage that they mount.
func mountStorage(spec fields) {
	mounts, _ := spec["volumeMounts"].([]any)
	for _, storage := range slices.Backward(children(spec, "storage")) {
		if len(mounts) == 0 {
			break
		}
		if last, _ := mounts[len(mounts)-1].(fields); text(last, "name") == text(storage, "name") {
			maps.Copy(storage, last)
			mounts = mounts[:len(mounts)-1]
			put(spec, "volumeMounts", mounts)
		}
	}
}

func usePercentages(spec fields) {
	autoscaling := child(spec, "autoscaling")
	metrics, _ := autoscaling["metrics"].([]any)
	for _, resource := range []string{"cpu", "memory"} {
		if len(metrics) == 0 {
			break
		}
		first, _ := metrics[0].(fields)
		if percent := child(first, "resource", "target")["averageUtilization"]; reflect.DeepEqual(first, utilization(resource, percent)) {
			autoscaling[resource+"Percent"], metrics = percent, metrics[1:]
			put(autoscaling, "metrics", metrics)
		}
	}
}

// shareRouting moves what several routes all say to routing.
func shareRouting(spec fields) {
	routes := children(spec, "routes")
	if len(routes) < 2 {
		return
	}
	shared := pick(routes[0], "ingressClassName", "gateway", "labels", "annotations")
	for _, route := range routes {
		maps.DeleteFunc(shared, func(name string, value any) bool { return !reflect.DeepEqual(route[name], value) })
	}
	for _, route := range routes {
		maps.DeleteFunc(route, func(name string, _ any) bool { return shared[name] != nil })
	}
	put(spec, "routing", shared)
}
