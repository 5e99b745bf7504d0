package search_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
)

// An image's name says how its pods behave and where they listen, as in slow-8080-9090:2.
const (
	good         = "good"
	slow         = "slow"         // passes its readiness probe after slowStart
	neverReady   = "unready"      // never passes it
	crashing     = "crashing"     // exits crashAfter each start
	flapping     = "flapping"     // passes it for flapUp, and fails it for flapDown
	unmigratable = "unmigratable" // fails as a job
)

const (
	podStart     instant = 2
	slowStart    instant = 40
	crashAfter   instant = 3
	flapUp       instant = 30
	flapDown     instant = 15
	firstBackOff instant = 10
	maxBackOff   instant = 300
)

// A template is what the simulator knows of a pod template.
type template struct {
	corev1.PodTemplateSpec
	hash, image, behaviour string
	listens                []int32
	configMaps             []string
	probed                 bool
	query                  *query
	wire                   *structpb.Value // of its spec
}

func newTemplate(spec corev1.PodTemplateSpec) *template {
	container := spec.Spec.Containers[0]
	t := &template{PodTemplateSpec: spec, image: container.Image, probed: container.ReadinessProbe != nil, wire: &structpb.Value{}}
	t.hash = fmt.Sprintf("%.5x", sha256.Sum256(must(json.Marshal(spec))))
	if err := t.wire.UnmarshalJSON(must(json.Marshal(spec.Spec))); err != nil {
		panic(err)
	}
	if t.query = queryOf(container); t.query != nil {
		return t
	}
	name, _, _ := strings.Cut(t.image, ":")
	words := strings.Split(name, "-")
	t.behaviour = words[0]
	for _, port := range words[1:] {
		t.listens = append(t.listens, int32(must(strconv.Atoi(port))))
	}
	for _, from := range container.EnvFrom {
		t.configMaps = append(t.configMaps, from.ConfigMapRef.Name)
	}
	return t
}

func (t *template) isGood() bool { return t.behaviour == good || t.behaviour == slow }

func (w *world) hasConfigOf(t *template) bool {
	return !slices.ContainsFunc(t.configMaps, func(name string) bool { return w.find("ConfigMap", name) == nil })
}

type pod struct {
	uid int
	// started is when its container first runs. That is not known while its config is missing.
	created, started instant
	// failing is true while its probe fails although its image is good.
	failing           bool
	failed, recovered instant
}

type podState struct {
	running                                 bool
	since, readySince, unreadySince, exited instant
	restarts                                int
	// next is when this changes by itself.
	next instant
}

func (p pod) state(t *template, now instant) (s podState) {
	if p.started == 0 || now < p.started {
		return podState{next: p.started}
	}
	s.running, s.since = true, p.started
	if t.behaviour == crashing {
		for backOff := firstBackOff; now >= s.since+crashAfter; backOff = min(2*backOff, maxBackOff) {
			if s.exited = s.since + crashAfter; now < s.exited+backOff {
				s.running, s.next = false, s.exited+backOff
				return s
			}
			s.since, s.restarts = s.exited+backOff, s.restarts+1
		}
		s.next = s.since + crashAfter
	}
	switch {
	case !t.probed:
		s.readySince = s.since
	case p.failing || t.behaviour == neverReady:
		s.unreadySince = p.failed
	case t.behaviour == flapping:
		up := now - (now-s.since)%(flapUp+flapDown)
		if s.readySince, s.next = up, up+flapUp; now >= s.next {
			s.readySince, s.unreadySince, s.next = 0, s.next, s.next+flapDown
		}
	case t.behaviour == slow && now < s.since+slowStart:
		s.next = s.since + slowStart
	case t.behaviour == slow:
		s.readySince = max(s.since+slowStart, p.recovered)
	default:
		s.readySince = max(s.since, p.recovered)
	}
	return s
}

func (s podState) ready() bool { return s.readySince != 0 }

// A livePod is a pod of a Deployment at the present instant.
type livePod struct {
	*pod
	*template
	podState
	owner     *object
	available bool
}

func (w *world) podsOf(d *object) (pods []livePod) {
	if d == nil {
		return nil
	}
	for i := range d.sets {
		pods = append(pods, w.podsOfSet(d, &d.sets[i])...)
	}
	return pods
}

func (w *world) podsOfSet(d *object, set *replicaSet) (pods []livePod) {
	for i := range set.pods {
		p := livePod{pod: &set.pods[i], template: set.template, podState: set.pods[i].state(set.template, w.now), owner: d}
		p.available = p.ready() && w.now >= p.readySince+instant(d.deploymentSpec.MinReadySeconds)
		pods = append(pods, p)
	}
	return pods
}

func (w *world) pods() (pods []livePod) {
	for _, o := range w.objects {
		pods = append(pods, w.podsOf(o)...)
	}
	return pods
}

// watchPods sets the alarm for the pods, and has Crossplane call again if pods that the function required have changed.
func (w *world) watchPods() {
	var seen []byte
	for _, p := range w.pods() {
		w.wakeAt(p.next)
		if p.ready() {
			w.wakeAt(p.readySince + instant(p.owner.deploymentSpec.MinReadySeconds))
		}
		if w.xr.requiresPod(p.Labels) {
			seen = fmt.Append(seen, p.uid, p.podState)
		}
	}
	if w.xr.podsSeen != "" && string(seen) != w.xr.podsSeen {
		w.xr.dirty = true
	}
	w.xr.podsSeen = string(seen)
}

func (p livePod) wireForm() *structpb.Struct {
	labels := maps.Clone(p.Labels)
	labels["pod-template-hash"] = p.hash
	container := tree{"state": tree{"running": tree{"startedAt": p.since}}, "restartCount": p.restarts}
	switch {
	case p.exited != 0 && !p.running:
		container["state"] = tree{"waiting": tree{"reason": "CrashLoopBackOff"}}
	case !p.running:
		container["state"] = notStarted(p.template, p.started)
	}
	if p.exited != 0 {
		container["lastState"] = terminated(1, p.exited-crashAfter, p.exited)
	}
	return podWireForm(*p.pod, p.template, labels, tree{"kind": "ReplicaSet", "name": p.owner.name + "-" + p.hash}, container, p.podState)
}

func notStarted(t *template, started instant) tree {
	if started == 0 {
		return tree{"waiting": tree{"reason": "CreateContainerConfigError", "message": fmt.Sprintf("configmap %q not found", t.configMaps[0])}}
	}
	return tree{"waiting": tree{"reason": "ContainerCreating"}}
}

func terminated(code int, from, to instant) tree {
	return tree{"terminated": tree{"exitCode": code, "startedAt": from, "finishedAt": to}}
}

func podWireForm(p pod, t *template, labels map[string]string, owner, container tree, s podState) *structpb.Struct {
	phase := "Running"
	if s.since == 0 {
		phase = "Pending"
	}
	owner["controller"] = true
	container["name"], container["image"], container["ready"], container["started"] = t.Spec.Containers[0].Name, t.image, s.ready(), s.running
	return encode(tree{
		"apiVersion": "v1", "kind": "Pod", "spec": t.wire,
		"metadata": tree{
			"name": fmt.Sprintf("%s-%05d", owner["name"], p.uid), "namespace": namespace, "uid": uidText(p.uid), "creationTimestamp": p.created,
			"labels": labels, "annotations": t.Annotations, "ownerReferences": []any{owner},
		},
		"status": tree{"phase": phase, "containerStatuses": []any{container}, "conditions": []any{
			tree{"type": "PodScheduled", "status": "True", "lastTransitionTime": p.created},
			tree{"type": "Ready", "status": truth(s.ready()), "lastTransitionTime": max(p.created, s.readySince, s.unreadySince, s.exited)},
		}},
	}).GetStructValue()
}

func truth(b bool) string {
	if b {
		return "True"
	}
	return "False"
}
