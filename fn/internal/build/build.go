// Package build turns a valid App spec into Kubernetes objects. It knows
// nothing of the cluster but the names that live objects already have.
package build

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/step"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Params holds what a spec does not say.
type Params struct {
	// Owner is the name of the App or claim.
	Owner     string
	Namespace string
	Step      step.Name
	// LiveName returns the name of the observed object with a key, or "". Crossplane never renames one.
	LiveName func(key string) string
	// Enforced is the platform's part of the spec, or nil.
	Enforced *v1beta1.AppSpec
	// Harden makes every pod meet the restricted Pod Security Standard.
	Harden bool
	// CheckImage runs a canary's Prometheus checks.
	CheckImage            string
	CheckImagePullSecrets []corev1.LocalObjectReference
	// NoNodePorts keeps the canary's Services from having that type.
	NoNodePorts bool
	// FirstRecipe builds pods without the improvements, for a release that already runs without them.
	FirstRecipe bool
}

// An App is the objects of one spec.
type App struct {
	Spec *v1beta1.AppSpec
	// Objects start with the workload.
	Objects []*Object
	// Canary is nil unless the spec has one.
	Canary *Canary
	// Selector is nil for a CronJob whose pods nothing selects.
	Selector *metav1.LabelSelector
	// PodLabels are those of the workload's pods.
	PodLabels map[string]string
	// Services are those of the App's own pods. They start with the one that routes use by default.
	Services         []*corev1.Service
	URL, InternalURL string
	Warnings         []reasons.Finding
	UndeclaredPorts  []UndeclaredPort
	// Unhardened lists the settings that contradict the hardening.
	Unhardened []string
	// Improved is true if Params.FirstRecipe would give other objects.
	Improved bool
}

// Workload is the object that runs the App's pods.
func (a *App) Workload() *Object { return a.Objects[0] }

// Workloads returns that object, and the Deployments of the processes.
func (a *App) Workloads() (workloads []*Object) {
	for _, o := range a.Objects {
		if o.Role == Workload {
			workloads = append(workloads, o)
		}
	}
	return workloads
}

// Find returns the object with a key, or nil.
func (a *App) Find(key string) *Object {
	if i := slices.IndexFunc(a.Objects, func(o *Object) bool { return o.Key == key }); i >= 0 {
		return a.Objects[i]
	}
	return nil
}

type builder struct {
	App
	Params

	written *structpb.Struct
	// stem is the workload's name, which the other names grow from.
	stem string
	// pod is the workload's pod before hardening, which jobs inherit from.
	pod corev1.PodTemplateSpec
	// processServices are by the name of their process.
	processServices map[string]*corev1.Service
	// claimUsers names, by volume, the derived pods that inherit a claim which they may be unable to share.
	claimUsers map[string][]string
	// nodeClaims are by name.
	nodeClaims map[string]*nodeClaim
	// plainClaims are like those, and leave the pods as they are written.
	plainClaims []string
	size        int
	// keep is the size past which objects are only counted.
	keep int
	errs field.ErrorList
}

// maxBytes bounds an App's objects together. Crossplane takes a response of 4 MiB, which may hold two versions and old config.
const maxBytes = 1536 << 10

var specPath = field.NewPath("spec")

// Build returns the objects of a spec. written is the same spec as the user
// wrote it, with the zero values that Go's types lose.
func Build(spec *v1beta1.AppSpec, written *structpb.Struct, p Params) (*App, field.ErrorList) {
	b := buildObjects(spec, written, p, keepUncounted())
	if b.size > b.keep && b.size <= maxBytes {
		b = buildObjects(spec, written, p, maxBytes)
	}
	if b.size > maxBytes {
		return nil, field.ErrorList{field.Forbidden(specPath, fmt.Sprintf(
			"its objects take more than the limit of %d KiB: every job repeats the variables and every object the annotations, "+
				"so move those to config or shorten them", maxBytes>>10))}
	}
	b.checkDistinct()
	if len(b.errs) > 0 {
		return nil, b.errs
	}
	return &b.App, nil
}

// keepUncounted is the size up to which an App is built in one pass. Objects take up to 30 times
// their size in memory, so in a small pod a large App is counted before it is kept.
var keepUncounted = sync.OnceValue(func() int {
	const plenty = 512 << 20
	if debug.SetMemoryLimit(-1) >= plenty {
		return maxBytes
	}
	return maxBytes / 6
})

func buildObjects(spec *v1beta1.AppSpec, written *structpb.Struct, p Params, keep int) *builder {
	b := &builder{App: App{Spec: spec, Objects: []*Object{nil}}, Params: p, written: written, keep: keep, claimUsers: map[string][]string{}}
	b.stem = b.workloadName()
	b.Selector = b.selector()
	b.claims()
	b.secrets()
	b.objects()
	b.pod = b.podTemplate()
	b.PodLabels = b.pod.Labels
	b.services()
	b.Objects[0] = b.workload()
	b.servicesOfProcesses()
	b.routes()
	pods := &podSet{workload: b.Workload(), selector: b.Selector, pod: &b.pod.Spec, services: b.Services, at: specPath}
	b.autoscaler(pods)
	b.budget(pods, spec.DisruptionBudget)
	b.networkPolicy(pods)
	b.monitor(pods)
	b.check(pods)
	b.processes()
	b.jobs()
	b.cronJobs()
	b.canary()
	b.warnOfInheritedClaims()
	b.checkNodeClaims()
	return b
}

func (b *builder) warn(reason, text string) {
	b.Warnings = append(b.Warnings, reasons.Finding{Reason: reason, Text: text})
}

// improve reports whether to make a change that the first recipe lacks. A release that runs without it
// must not restart, and so gets a warning instead. Call it only where the objects would differ.
func (b *builder) improve(lack string) bool {
	warning := reasons.Finding{Reason: v1beta1.ReasonAwaitsNextRelease, Text: lack + ": the next release puts that right"}
	if b.Improved = !b.FirstRecipe; b.FirstRecipe && !slices.Contains(b.Warnings, warning) {
		b.Warnings = append(b.Warnings, warning)
	}
	return b.Improved
}

// warnOf names the process that a warning is about, unless that has only inherited the fault.
func (b *builder) warnOf(pods *podSet, reason, text string) {
	switch {
	case pods.process == "":
		b.warn(reason, text)
	case !slices.Contains(b.Warnings, reasons.Finding{Reason: reason, Text: text}):
		b.warn(reason, text+" (in process "+pods.process+")")
	}
}

func (b *builder) refuse(err *field.Error) { b.errs = append(b.errs, err) }

// checkDistinct refuses two objects that would overwrite each other.
func (b *builder) checkDistinct() {
	type identity struct {
		kind schema.GroupKind
		name string
	}
	named, keys := map[identity]*Object{}, map[string]bool{}
	all := b.Objects
	if b.Canary != nil {
		all = slices.Concat(all, b.Canary.Objects())
	}
	for _, o := range all {
		id := identity{o.GroupVersionKind().GroupKind(), o.Name()}
		switch other := named[id]; {
		case other != nil && other.WantedName != o.WantedName:
			b.refuse(field.Forbidden(specPath, fmt.Sprintf("%s cannot be renamed while another object takes its name. To replace it, which interrupts its use, run %s",
				o, live.DeleteCommand(o.Body))))
		case other != nil || keys[o.Key]:
			b.refuse(field.Forbidden(b.fieldOf(o, other), "two of the App's objects would be "+o.String()+": give one another name"))
		}
		named[id], keys[o.Key] = o, true
	}
}
