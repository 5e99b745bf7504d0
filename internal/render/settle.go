package render

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn"
	"github.com/function-workload/function-workload/internal/manifest"
)

const (
	// maxReconciles is far more than a release of the most jobs takes.
	maxReconciles = 500
	// anyWait is longer than every grace period and time to live that is meant to end.
	anyWait = 365 * 24 * time.Hour
)

// A Start is the state of the cluster from which a composite settles.
type Start struct {
	// Composite is the composite before the edit, if there is one.
	Composite *unstructured.Unstructured
	// Objects are the composed objects that exist, as the API server has them.
	Objects []*unstructured.Unstructured
	// Lookup reads another object that the function asks for by name. It returns nil for one that does not exist.
	Lookup func(apiVersion, kind, namespace, name string) *unstructured.Unstructured
	// Select answers a step's own requirement where Lookup finds nothing. known is false if it cannot tell.
	Select func(Selector) (found []unstructured.Unstructured, known bool)
	// Now is the time of the first reconcile. Default: the Renderer's.
	Now time.Time
}

// A Course is the way of a composite to its end state.
type Course struct {
	// Result is the end state.
	Result

	// Applied has the objects that each reconcile applies, by key.
	Applied []map[string]*unstructured.Unstructured
	// Canaries are in the order of their start.
	Canaries []Canary
	// Kept has the objects that stay as they are, for a time or in the end, in the order in which that starts.
	Kept []Kept
	// End is the cluster in that state, from which another edit can settle.
	End Start
	// Unmet has the function's conditions that end up false.
	Unmet []metav1.Condition
	// Skipped has the function, place and input of other functions' steps, by the name of the step.
	Skipped map[string]map[string]any
	// Refusal is not nil if the function refuses the spec, and goes on running an earlier one.
	Refusal error
	// Gaps keep the end state from being known. With any, the other fields may be empty.
	Gaps []Gap
	// Undeclared names the fields that the Composition reads, and the XRD lacks.
	Undeclared []error
	// TakesSettings is true if the Composition gives its Workload steps the platform's settings.
	TakesSettings bool
}

// Use adds the documents of the flags --composition and --context.
func (r *Renderer) Use(compositions, context []*manifest.Document) error {
	return errors.Join(r.catalog.add(compositions, r.catalog.own), r.setContext(context))
}

// Composes reports whether a document is a composite or a claim that the Renderer has a Composition for.
func (r *Renderer) Composes(d *manifest.Document) bool { return r.catalog.composes(d.ID().GroupKind) }

// Runs reports whether a Composition for a document's kind has a step of this function.
func (r *Renderer) Runs(d *manifest.Document) bool {
	all := r.catalog.candidates(r.catalog.compositeKind(d.ID().GroupKind))
	return slices.ContainsFunc(all, func(c *composition) bool { return c.pipeline.hasOurs() })
}

// CheckUnrelated refuses a document that is not composed, but looks as if it should be.
func (r *Renderer) CheckUnrelated(d *manifest.Document) error { return r.catalog.checkUnrelated(d) }

// Settle plays reconcile after reconcile, with every job, check and rollout succeeding and every gate passed, until nothing changes.
func (r *Renderer) Settle(d *manifest.Document, from Start) (*Course, error) {
	xr, err := r.catalog.newComposite(d, "")
	if err != nil {
		return nil, err
	}
	observed := map[string]*manifest.Document{}
	for _, object := range from.Objects {
		o := &manifest.Document{Unstructured: *object, Source: "the cluster"}
		observed[keyOf(o)] = o
		if owner := metav1.GetControllerOf(o); owner != nil && owner.Name == xr.GetName() {
			xr.SetUID(owner.UID) // A claim does not know its composite's.
		}
	}
	delete(observed, "")
	if from.Composite != nil {
		if err := xr.replace(from.Composite); err != nil {
			return nil, err
		}
	}

	own := *r
	own.cluster, own.now = &cluster{byID: r.cluster.byID, lists: r.cluster.lists, lookup: from.Lookup, live: from.Select}, cmp.Or(from.Now, r.now)
	return own.settle(xr, observed)
}

// ComposeSettled is Compose, played to the end.
func (r *Renderer) ComposeSettled(d *manifest.Document) (*Result, error) {
	xr, observed, err := r.admit(d)
	if err != nil {
		return nil, err
	}
	course, err := r.settle(xr, observed)
	if err != nil {
		return nil, err
	}
	if course.Refusal == nil && len(course.Gaps) > 0 {
		return nil, errors.New("its end state is not known, since " + Explain(course.Gaps, "--context"))
	}
	for _, c := range course.Canaries {
		if c.Promoted {
			course.Notes = append(course.Notes, fmt.Sprintf("release %d is taken to pass its canary: %s", c.Release, c.Course()))
		}
	}
	for _, c := range course.Unmet {
		course.Notes = append(course.Notes, fmt.Sprintf("%s is %s (%s): %s", c.Type, c.Status, c.Reason, c.Message))
	}
	return &course.Result, course.Refusal
}

func (r *Renderer) settle(xr *composite, observed map[string]*manifest.Document) (*Course, error) {
	own := *r // It has a clock of its own.
	own.last = &lastReconcile{requirements: map[string]*fnv1.Requirements{}}
	own.function = fn.New(logging.NewNopLogger(), func() time.Time { return own.now })
	course := &Course{Undeclared: xr.undeclared, TakesSettings: xr.composition.pipeline.takesSettings(), Skipped: map[string]map[string]any{}}
	for i, s := range xr.composition.pipeline {
		if !s.isOurs() {
			follows := slices.ContainsFunc(xr.composition.pipeline[:i], step.isOurs)
			course.Skipped[s.Name] = map[string]any{"function": s.FunctionRef.Name, "followsWorkload": follows, "input": s.Input.AsMap()}
			course.Notes = append(course.Notes, s.skipped())
		}
	}

	var applied map[string]*unstructured.Unstructured
	waited := false
	for range maxReconciles {
		out, err := own.reconcileWith(course.noteCanaries(observed), xr, observed)
		if err != nil {
			return nil, err
		}
		if course.Gaps = out.gaps; course.Gaps != nil {
			return course, nil
		}
		before, status := applied, xr.Object["status"]
		applied = shareUnchanged(before, xr.applied(out, observed))
		course.noteKept(out, applied)
		own.observed = &observedObjects{} // What is deleted from here on must not be found in the files again.
		observed = succeed(observed, before, applied, len(course.Skipped) > 0, own.now)
		if err := setStatus(xr.Unstructured, out, own.now); err != nil {
			return nil, err
		}

		switch {
		case before == nil || !maps.Equal(before, applied) || !reflect.DeepEqual(status, xr.Object["status"]):
			course.Applied = append(course.Applied, applied)
			own.now, waited = own.now.Add(time.Second), false
		case !waited:
			own.now, waited = own.now.Add(anyWait), true
		default:
			course.finish(xr, out, observed, own.now)
			if course.Gaps = course.waits(); course.Gaps == nil {
				course.Gaps = r.blindSpots(xr.composition.pipeline, observed)
			}
			return course, nil
		}
	}
	return nil, fmt.Errorf("still changes after %d reconciles", maxReconciles)
}

func (c *Course) finish(xr *composite, out *outcome, observed map[string]*manifest.Document, now time.Time) {
	c.Composite, c.Objects = xr.asWritten(xr.DeepCopy()), xr.listed(c.Applied[len(c.Applied)-1])
	c.Refusal, c.End.Composite, c.End.Now = out.refusal, xr.Unstructured, now
	c.End.Objects = objectsOf(observed)
	for _, condition := range out.verdicts() {
		if condition.GetStatus() != fnv1.Status_STATUS_CONDITION_TRUE {
			c.Unmet = append(c.Unmet, metav1.Condition{
				Type: condition.GetType(), Status: statusOf(condition), Reason: condition.GetReason(), Message: condition.GetMessage(),
			})
		}
	}
}

// objectsOf lists objects in the order of their keys.
func objectsOf(observed map[string]*manifest.Document) (objects []*unstructured.Unstructured) {
	for _, key := range slices.Sorted(maps.Keys(observed)) {
		objects = append(objects, &observed[key].Unstructured)
	}
	return objects
}
