package health

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
)

// maxPods keeps the request within what the function accepts. A larger one
// would fail every reconcile, that of the edit which fixes the workload too.
const maxPods = 500

type pod struct {
	name, uid, revision string
	created             time.Time
	terminating         bool
	spec                corev1.PodSpec
	status              corev1.PodStatus
	object              *structpb.Struct
}

func (p *pod) condition(conditionType corev1.PodConditionType) corev1.PodCondition {
	for _, c := range p.status.Conditions {
		if c.Type == conditionType {
			return c
		}
	}
	return corev1.PodCondition{}
}

func (p *pod) ready() bool {
	return p.condition(corev1.PodReady).Status == corev1.ConditionTrue
}

func mayReadPods(w Workload, pods int32) bool {
	return w.ReadPods && pods <= maxPods && len(podLabels(w)) > 0
}

// podLabels are labels that all of the workload's pods have. A selector may
// consist of expressions alone, which a requirement cannot carry.
func podLabels(w Workload) map[string]string {
	fields := wire.Object(w.Observed, "spec", "selector", "matchLabels").GetFields()
	if len(fields) == 0 {
		fields = wire.Object(w.Observed, "spec", "template", "metadata", "labels").GetFields()
	}
	labels := make(map[string]string, len(fields))
	for key, value := range fields {
		labels[key] = value.GetStringValue()
	}
	return labels
}

// selectPods returns the kubectl flags that select the workload's pods.
func selectPods(w Workload) string {
	if w.Kind == kindJob {
		return fmt.Sprintf("-n %s -l job-name=%s", w.Namespace, w.Name)
	}
	labels := podLabels(w)
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		pairs = append(pairs, key+"="+labels[key])
	}
	return fmt.Sprintf("-n %s -l %s", w.Namespace, strings.Join(pairs, ","))
}

func describePods(w Workload) string {
	return "kubectl describe pods " + selectPods(w)
}

// requirePods asks for the workload's pods, and returns them by name once they have come.
func requirePods(c *call.Call, w Workload) (pods []*pod, fetched bool) {
	items, fetched := c.List("v1", "Pod", w.Namespace, podLabels(w))
	for _, item := range items {
		metadata := wire.Object(item, "metadata")
		p := &pod{
			name: wire.String(metadata, "name"), uid: wire.String(metadata, "uid"), created: wire.Time(metadata, "creationTimestamp"), terminating: wire.Deleting(item),
			revision: wire.String(metadata, "labels", revisionLabel(w.Kind)), object: item,
		}
		if !belongs(w, p, metadata) {
			continue
		}
		wire.Read(wire.Get(item, "spec"), &p.spec)
		wire.Read(wire.Get(item, "status"), &p.status)
		pods = append(pods, p)
	}
	slices.SortFunc(pods, func(a, b *pod) int { return cmp.Compare(a.name, b.name) })
	return pods, fetched
}

func revisionLabel(kind string) string {
	if kind == kindDeployment {
		return "pod-template-hash"
	}
	return "controller-revision-hash"
}

// AvailablePods asks for the workload's pods, and returns those that have been ready for long enough. It returns none if they may not be read.
func AvailablePods(c *call.Call, w Workload) (available []*structpb.Struct) {
	if !mayReadPods(w, readRollout(w.Kind, w.Observed).total) {
		return nil
	}
	pods, _ := requirePods(c, w)
	minReady := time.Duration(wire.Int(w.Observed, "spec", "minReadySeconds")) * time.Second
	for _, p := range pods {
		if p.ready() && !p.terminating && c.Lasted(p.condition(corev1.PodReady).LastTransitionTime.Time, minReady) {
			available = append(available, p.object)
		}
	}
	return available
}

// belongs is false for the pod of another controller that has the same labels.
func belongs(w Workload, p *pod, metadata *structpb.Struct) bool {
	for _, owner := range wire.List(metadata, "ownerReferences") {
		if !wire.Bool(owner.GetStructValue(), "controller") {
			continue
		}
		kind, name := wire.String(owner.GetStructValue(), "kind"), wire.String(owner.GetStructValue(), "name")
		if w.Kind == kindDeployment {
			return kind == "ReplicaSet" && name == w.Name+"-"+p.revision
		}
		return kind == w.Kind && name == w.Name
	}
	return true
}

// splitRevisions separates the pods that the current spec asks for from those that are to go.
func splitRevisions(w Workload, r rollout, pods []*pod) (newest, older []*pod) {
	if r.kept > 0 {
		return pods, nil
	}
	revision := newestRevision(w, r, pods)
	for _, p := range pods {
		if p.revision == revision {
			newest = append(newest, p)
		} else {
			older = append(older, p)
		}
	}
	return newest, older
}

// A Deployment names its newest ReplicaSet only in the text of its Progressing condition.
var replicaSetHash = regexp.MustCompile(`(?i)replica ?set "[^"]*-([^-"]+)"`)

func newestRevision(w Workload, r rollout, pods []*pod) string {
	named := wire.String(w.Observed, "status", "updateRevision")
	if match := replicaSetHash.FindStringSubmatch(wire.String(wire.Condition(w.Observed, "Progressing"), "message")); match != nil {
		named = match[1]
	}
	if r.updated == 0 || len(pods) == 0 || named != "" && slices.ContainsFunc(pods, func(p *pod) bool { return p.revision == named }) {
		return named
	}
	// No name: some pods are of the newest revision, so take the youngest, preferably one with the template's image.
	var image string
	if containers := wire.List(w.Observed, "spec", "template", "spec", "containers"); len(containers) > 0 {
		image = wire.String(containers[0].GetStructValue(), "image")
	}
	candidates := slices.DeleteFunc(slices.Clone(pods), func(p *pod) bool {
		return !slices.ContainsFunc(p.spec.Containers, func(c corev1.Container) bool { return c.Image == image })
	})
	if len(candidates) == 0 {
		candidates = pods
	}
	return slices.MaxFunc(candidates, func(a, b *pod) int { return a.created.Compare(b.created) }).revision
}

// PodsDeclare reports whether a pod of the workload has a port with this name, as when a webhook adds a container.
func PodsDeclare(c *call.Call, w Workload, port string) bool {
	if w.Observed == nil || !mayReadPods(w, readRollout(w.Kind, w.Observed).total) {
		return false
	}
	pods, _ := requirePods(c, w)
	own := wire.Object(w.Observed, "spec", "template", "spec")
	for _, p := range pods {
		for _, container := range slices.Concat(p.spec.InitContainers, p.spec.Containers) {
			injected := wire.Find(slices.Concat(wire.List(own, "initContainers"), wire.List(own, "containers")), "name", container.Name) == nil
			if injected && slices.ContainsFunc(container.Ports, func(p corev1.ContainerPort) bool { return p.Name == port }) {
				return true
			}
		}
	}
	return false
}
