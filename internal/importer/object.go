package importer

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// What the API server and controllers write on an object for themselves.
var (
	serverMetadata = []string{
		"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink",
		"deletionTimestamp", "deletionGracePeriodSeconds",
	}
	serverAnnotations = []string{
		"kubectl.kubernetes.io/last-applied-configuration",
		"deployment.kubernetes.io/revision",
		"deprecated.daemonset.template.generation",
		"autoscaling.alpha.kubernetes.io/conditions",
		"autoscaling.alpha.kubernetes.io/current-metrics",
	}
)

// An object is one input, and what became of it.
type object struct {
	*manifest.Document

	id manifest.ID
	// live objects were read from a cluster.
	live bool
	// wanted is what an App must compose in its place. It is nil if no App can.
	wanted fields
	// advice says what to do where wanted departs from the input.
	advice []string
	// hook is set if the object is left out as one.
	hook *hook
	// A bystander joins no App. serves is the one that it would join.
	bystander bool
	serves    *app
	// adopting is set if kubectl app adopt hands it over, and not the user.
	adopting bool
	// included is set if its kind may join an App's objects, and isUsed if a drafted App uses it then, alone or not.
	included, isUsed bool

	app      *app   // The App that it became part of, or else
	obstacle string // why it did not, unless that is obvious.
}

func newObject(d *manifest.Document) *object {
	o := &object{Document: d, id: d.ID()}
	o.live = d.GetUID() != "" || d.GetResourceVersion() != "" || text(child(d.Object, "metadata"), "creationTimestamp") != ""
	if h := hookOf(o); h != nil && !h.lasts(o) {
		o.hook = h
	}
	k := kinds.Find(o.id.GroupKind)
	switch controller := metav1.GetControllerOf(d); {
	case o.hook != nil:
	case o.id.Group == "kustomize.config.k8s.io":
		o.obstacle = "its patches and generators were not applied; import the output of kustomize build"
	case o.id.Group == "extensions" || k.Imported && !reads(o.id.GroupKind, d.GroupVersionKind().Version):
		o.obstacle = fmt.Sprintf("apiVersion: %s is not one that Kubernetes serves; update it first", d.GetAPIVersion())
	case !k.Imported:
	case o.id.Name == "":
		o.obstacle = "metadata.name: is not set"
	case controller != nil:
		o.obstacle = fmt.Sprintf("metadata.ownerReferences: %s %s controls it", controller.Kind, controller.Name)
	default:
		o.prepare(k)
	}
	return o
}

// prepare sets wanted, or the obstacle.
func (o *object) prepare(k *kinds.Kind) {
	o.wanted = withoutServerFields(o.Object)
	tidy(o.wanted)
	delete(child(o.wanted, "metadata", "annotations"), v1beta1.AnnotationAdoptBy)
	if o.GetAPIVersion() != k.APIVersion {
		o.wanted["apiVersion"] = k.APIVersion
		if o.GetAPIVersion() == "autoscaling/v1" {
			upgradeAutoscaler(o.wanted)
		}
	}
	o.dropForeign(k)
	if o.live {
		o.dropAssigned()
		k.DropDefaults(o.wanted)
	}
	typed := manifest.NewTyped(o.id.GroupKind)
	if typed == nil {
		return
	}
	if err := manifest.DecodeStrict(o.wanted, typed); err != nil {
		o.wanted, o.obstacle = nil, strings.ReplaceAll(err.Error(), "\n", "; ")
	}
}

// dropAssigned leaves out the values that the cluster assigned to a live object. The object keeps them after adoption.
func (o *object) dropAssigned() {
	delete(child(o.wanted, "metadata"), "finalizers")
	switch spec, annotations := o.spec(), child(o.wanted, "metadata", "annotations"); o.id.GroupKind {
	case service:
		delete(spec, "clusterIPs")
		if spec["clusterIP"] != "None" {
			delete(spec, "clusterIP")
		}
	case claim:
		if annotations["pv.kubernetes.io/bound-by-controller"] != nil {
			delete(spec, "volumeName")
		}
		maps.DeleteFunc(annotations, func(key string, _ any) bool { return bindingMark.MatchString(key) })
		put(child(o.wanted, "metadata"), "annotations", annotations)
	}
}

// bindingMark matches the annotations that Kubernetes writes on a claim while it finds it a volume.
var bindingMark = regexp.MustCompile(`^(pv|volume)\.kubernetes\.io/|^volume\.beta\.kubernetes\.io/storage-provisioner$`)

// IsKeptByHelm reports whether Helm would leave an object behind when it uninstalls its release.
func IsKeptByHelm(u *unstructured.Unstructured) bool {
	return u.GetAnnotations()["helm.sh/resource-policy"] == "keep"
}

// mayGoWithApp records the obstacle for an object that must outlive an App, which deletes all but its data and the entries with keep.
func (o *object) mayGoWithApp() bool {
	if o.adopting || !IsKeptByHelm(&o.Unstructured) {
		return true
	}
	o.obstacle = "it has helm.sh/resource-policy: keep, and would be deleted with its App; remove that annotation, or use kubectl app adopt, which keeps it"
	return false
}

// undeclaredPort keeps an object out of an adoption, which would stop halfway. Whoever imports it can still mend the App.
func (o *object) undeclaredPort(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if o.adopting {
		return err
	}
	if !slices.Contains(o.advice, err.Error()) {
		o.advice = append(o.advice, err.Error())
	}
	return nil
}

func (o *object) advise(format string, args ...any) {
	o.advice = append(o.advice, fmt.Sprintf(format, args...))
}

func (o *object) spec() fields { return child(o.wanted, "spec") }

// metadata returns the name, labels and annotations, as an App's parts have them.
func (o *object) metadata() fields {
	return join(fields{"name": o.id.Name}, labelsAndAnnotations(child(o.wanted, "metadata")))
}

func labelsAndAnnotations(metadata fields) fields {
	both := fields{}
	put(both, "labels", omit(child(metadata, "labels")))
	put(both, "annotations", omit(child(metadata, "annotations")))
	return both
}

// unchanged returns the object as it passes through. With its server fields, a
// live object would be refused by a later kubectl apply.
func (o *object) unchanged() fields {
	if o.live {
		return withoutServerFields(o.Object)
	}
	return o.Object
}

func withoutServerFields(object fields) fields {
	rest := omit(object, "status")
	metadata := omit(child(object, "metadata"), serverMetadata...)
	if annotations := child(metadata, "annotations"); annotations != nil {
		put(metadata, "annotations", omit(annotations, serverAnnotations...))
	}
	put(rest, "metadata", metadata)
	return rest
}
