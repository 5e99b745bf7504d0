package importer

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
)

// A part is a kind of object that can join a workload in its App.
type part struct {
	kind schema.GroupKind
	// users returns the objects that it serves. It joins an App only if that is one workload.
	users func(*index, *object) []*object
	// add puts it into an App's spec.
	add func(spec fields, o *object) error
}

// parts are in the order in which they join: routes need their Services.
var parts = []part{
	{service, (*index).behindService, addService},
	{autoscaler, (*index).scaledBy, addAutoscaler},
	{budget, selecting("selector"), addBudget},
	{networkPolicy, selecting("podSelector"), addNetworkPolicy},
	{serviceAccount, (*index).runningAs, addServiceAccount},
	{podMonitor, selecting("selector"), addMonitor},
	{ingress, (*index).behindRoutes, addRoutes},
	{httpRoute, (*index).behindRoutes, addRoutes},
}

// setOnce sets a field that holds one object.
func setOnce(spec fields, name string, value fields) error {
	if taken := text(child(spec, name), "name"); taken != "" {
		return fmt.Errorf("an App has one %s, and that is %s", name, taken)
	}
	spec[name] = value
	return nil
}

func addService(spec fields, o *object) error {
	for i, port := range children(o.spec(), "ports") {
		name := text(port, "targetPort")
		if name == "" || declaresPort(spec, name) {
			continue
		}
		const advice = "spec.ports[%d].targetPort: no container has a port named %q, so an App would hold every release; remove that port, or give a number"
		if err := o.undeclaredPort(advice, i, name); err != nil {
			return err
		}
	}
	s := join(o.metadata(), fields{"ports": []any{}}, omit(o.spec()))
	if s["clusterIP"] == "None" {
		s = join(omit(s, "clusterIP", "clusterIPs"), fields{"headless": true})
	}
	if reflect.DeepEqual(s["selector"], spec["selectorLabels"]) || isDefaultSelector(child(s, "selector")) {
		delete(s, "selector")
	}
	if setOnce(spec, "service", s) != nil {
		appendTo(spec, "extraServices", s)
	}
	return nil
}

// declaresPort reports whether a container that keeps running has a port of that name.
func declaresPort(spec fields, name string) bool {
	lasting := slices.DeleteFunc(children(spec, "initContainers"), func(c fields) bool { return c["restartPolicy"] != "Always" })
	return slices.ContainsFunc(slices.Concat([]fields{spec}, children(spec, "sidecars"), lasting), func(container fields) bool {
		return slices.ContainsFunc(children(container, "ports"), func(port fields) bool { return text(port, "name") == name })
	})
}

func addAutoscaler(spec fields, o *object) error {
	for key := range o.GetAnnotations() {
		if _, kept := child(o.wanted, "metadata", "annotations")[key]; kept && strings.HasPrefix(key, "autoscaling.alpha.kubernetes.io/") {
			return errors.New("metadata.annotations: they hold settings that autoscaling/v1 has no fields for; import it as autoscaling/v2")
		}
	}
	// Kubernetes finds the target by kind and name, whatever version is written here.
	if target := child(o.spec(), "scaleTargetRef"); target != nil {
		target["apiVersion"] = "apps/v1"
	}
	return setOnce(spec, "autoscaling", join(o.metadata(), omit(o.spec(), "scaleTargetRef")))
}

// upgradeAutoscaler rewrites autoscaling/v1 as v2, as the API server does.
func upgradeAutoscaler(hpa fields) {
	const v1Field = "targetCPUUtilizationPercentage"
	if spec := child(hpa, "spec"); spec[v1Field] != nil {
		spec["metrics"] = []any{utilization("cpu", spec[v1Field])}
		delete(spec, v1Field)
	}
}

func utilization(resource string, percent any) fields {
	return fields{"type": "Resource", "resource": fields{
		"name": resource, "target": fields{"type": "Utilization", "averageUtilization": percent},
	}}
}

func addBudget(spec fields, o *object) error {
	return setOnce(spec, "disruptionBudget", join(o.metadata(), omit(o.spec(), "selector")))
}

// lendSelector gives a CronJob, which has no selector, that of an object which selects its pods.
func lendSelector(spec, selector fields) {
	if spec["workload"] == cronJob.Kind && spec["selectorLabels"] == nil && !isDefaultSelector(child(selector, "matchLabels")) {
		put(spec, "selectorLabels", selector["matchLabels"])
	}
}

func addNetworkPolicy(spec fields, o *object) error {
	lendSelector(spec, child(o.spec(), "podSelector"))
	// Without policyTypes and rules an App would open its ports, where Kubernetes closes them.
	types := fields{"policyTypes": kinds.DefaultPolicyTypes(o.spec())}
	return setOnce(spec, "networkPolicy", join(o.metadata(), types, omit(o.spec(), "podSelector")))
}

func addServiceAccount(spec fields, o *object) error {
	put(spec, "pod", omit(child(spec, "pod"), "serviceAccountName"))
	return setOnce(spec, "serviceAccount", join(
		fields{"create": true}, o.metadata(), pick(o.wanted, "automountServiceAccountToken", "imagePullSecrets"),
	))
}

func addMonitor(spec fields, o *object) error {
	endpoints := children(o.spec(), "podMetricsEndpoints")
	if len(endpoints) != 1 {
		return errors.New("spec.podMetricsEndpoints: an App has one")
	}
	lendSelector(spec, child(o.spec(), "selector"))
	monitoring := join(o.metadata(), pick(endpoints[0], "port", "path", "scheme", "interval", "scrapeTimeout"))
	if number := endpoints[0]["portNumber"]; number != nil {
		monitoring["port"] = number
	}
	return setOnce(spec, "monitoring", monitoring)
}
