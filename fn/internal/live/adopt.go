package live

import (
	"fmt"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// The obstacles of a kind speak against taking over an existing object. The first
// apply merges with another manager's fields, and if the API server refuses the
// result, Crossplane never calls the function for this composite again.

// WorkloadObstacles are those of a Deployment, StatefulSet or DaemonSet.
func WorkloadObstacles(desired, existing *structpb.Struct) (found []string) {
	if !sameSelector(desired, existing) {
		found = append(found, fmt.Sprintf("its selector is %q, not %q: set selectorLabels to match in a new App", Selector(existing), Selector(desired)))
	}
	if leftoverPace(desired, existing) != nil || pacesAnotherStrategy(desired, existing) {
		found = append(found, "it has another kind of rollout.strategy"+changeLater)
	}
	return append(found, PodObstacles(desired, existing)...)
}

// PodObstacles are those in an object's pod template.
func PodObstacles(desired, existing *structpb.Struct) []string {
	pod := kinds.Of(desired).InTemplate("spec")
	return podObstacles(wire.Object(desired, pod...), wire.Object(existing, pod...))
}

// BudgetObstacles are those of a PodDisruptionBudget.
func BudgetObstacles(desired, existing *structpb.Struct) []string {
	if rivals(wire.Object(desired, "spec"), wire.Object(existing, "spec"), []string{"minAvailable", "maxUnavailable"}) {
		return []string{"one sets minAvailable and the other maxUnavailable: use the same in disruptionBudget"}
	}
	return nil
}

const changeLater = ": write it as it is, and change it after the adoption"

// ServiceObstacles are the ports that would stay beside the App's.
func ServiceObstacles(desired, existing *structpb.Struct) (found []string) {
	for _, port := range wire.List(existing, "spec", "ports") {
		if !slices.ContainsFunc(wire.List(desired, "spec", "ports"), func(p *structpb.Value) bool { return portIdentity(p) == portIdentity(port) }) {
			found = append(found, "the App's Service lacks its port "+portIdentity(port)+changeLater)
		}
	}
	return found
}

func portIdentity(port *structpb.Value) string {
	return fmt.Sprintf("%d/%s", wire.Int(port.GetStructValue(), "port"), protocol(port.GetStructValue()))
}

func podObstacles(desired, existing *structpb.Struct) (found []string) {
	for _, list := range []string{"initContainers", "containers"} {
		wanted := wire.ByName(wire.List(desired, list))
		for _, item := range wire.List(existing, list) {
			container := item.GetStructValue()
			name := wire.String(container, "name")
			if wanted[name] == nil {
				found = append(found, fmt.Sprintf("its container %q would run beside the App's: give that name in containerName, sidecars or initContainers", name))
				continue
			}
			for _, part := range containerClashes(wanted[name].GetStructValue(), container) {
				found = append(found, fmt.Sprintf("its container %q has another kind of %s%s", name, part, changeLater))
			}
		}
	}
	for _, name := range clashingItems(desired, existing, "volumes", func(a, b *structpb.Struct) bool {
		return !slices.Equal(wire.Keys(a), wire.Keys(b)) && len(a.GetFields()) > 1
	}) {
		found = append(found, fmt.Sprintf("its volume %q has another kind of source%s", name, changeLater))
	}
	return found
}

var handlers = []string{"exec", "httpGet", "tcpSocket", "grpc", "sleep"}

// containerClashes names the parts that hold one of several alternatives, and would end up with two.
func containerClashes(desired, existing *structpb.Struct) (parts []string) {
	for _, path := range [][]string{{"livenessProbe"}, {"readinessProbe"}, {"startupProbe"}, {"lifecycle", "postStart"}, {"lifecycle", "preStop"}} {
		if rivals(wire.Object(desired, path...), wire.Object(existing, path...), handlers) {
			parts = append(parts, path[len(path)-1])
		}
	}
	for _, name := range clashingItems(desired, existing, "env", func(a, b *structpb.Struct) bool {
		x, y := wire.Object(a, "valueFrom"), wire.Object(b, "valueFrom")
		return rivals(a, b, []string{"value", "valueFrom"}) || x != nil && y != nil && !slices.Equal(wire.Keys(x), wire.Keys(y))
	}) {
		parts = append(parts, "variable "+name)
	}
	for _, name := range clashingItems(desired, existing, "ports", func(a, b *structpb.Struct) bool {
		return wire.Int(a, "containerPort") != wire.Int(b, "containerPort")
	}) {
		parts = append(parts, "port "+name)
	}
	return parts
}

// clashingItems names the items of a list that both objects have, and that clash.
func clashingItems(desired, existing *structpb.Struct, list string, clash func(desired, existing *structpb.Struct) bool) (names []string) {
	wanted := wire.ByName(wire.List(desired, list))
	for _, item := range wire.List(existing, list) {
		if name := wire.String(item.GetStructValue(), "name"); wanted[name] != nil && clash(wanted[name].GetStructValue(), item.GetStructValue()) {
			names = append(names, name)
		}
	}
	return names
}

// rivals reports whether two objects have made different choices among alternative fields.
func rivals(a, b *structpb.Struct, alternatives []string) bool {
	choice := func(s *structpb.Struct) int {
		return slices.IndexFunc(alternatives, func(name string) bool { return wire.Has(s, name) })
	}
	return choice(a) >= 0 && choice(b) >= 0 && choice(a) != choice(b)
}
