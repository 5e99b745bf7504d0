package diff

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
)

// annotationRecord holds the spec that a workload carries, with the fields that no object shows.
const annotationRecord = v1beta1.Group + "/record"

// A change is what an edit does to one composite. It is an item of the JSON output.
type change struct {
	Kind         string   `json:"kind"`
	Namespace    string   `json:"namespace"`
	Name         string   `json:"name"`
	Changed      bool     `json:"changed"`
	RestartsPods bool     `json:"restartsPods"`
	StartsCanary bool     `json:"startsCanary"`
	RunsJobs     []string `json:"runsJobs"`
	Deletes      []string `json:"deletes"`
	EndsRollback bool     `json:"endsRollback"`

	// Effects says all of it in words.
	Effects []string `json:"effects"`
	Notes   []string `json:"notes,omitempty"`
	// Error says that the edit is refused, or why its effects are not known.
	Error string `json:"error,omitempty"`

	// patches are the objects' changes, as unified diffs.
	patches []string
}

func newChange(u *unstructured.Unstructured) *change {
	return &change{Kind: u.GetKind(), Namespace: u.GetNamespace(), Name: u.GetName(), RunsJobs: []string{}, Deletes: []string{}, Effects: []string{}}
}

func (ch *change) String() string {
	return ch.Kind + " " + strings.TrimPrefix(ch.Namespace+"/"+ch.Name, "/")
}

func (ch *change) effect(format string, args ...any) {
	ch.Changed, ch.Effects = true, append(ch.Effects, fmt.Sprintf(format, args...))
}

func (ch *change) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(ch.Notes, text) {
		ch.Notes = append(ch.Notes, text)
	}
}

func (ch *change) refuse(err error) {
	ch.Error = "is refused: " + strings.ReplaceAll(err.Error(), "\n", "; ")
	ch.effect("%s", ch.Error)
}

func (ch *change) cannotTell(why string) {
	ch.Error = "its effects are not known, since " + why
	ch.effect("has effects that are not known")
}

// compare plays the new side from the start, and sets its end against the old one's. It returns the new side's course, unless that tells nothing.
func (ch *change) compare(start render.Start, old outcome, after side) *render.Course {
	course, err := after.settle(start)
	if err == nil {
		err = refusalOf(course)
	} else if errors.Is(err, render.ErrNoStep) {
		err = errors.Join(err, errors.Join(lostData(start.Objects)...))
	}
	if err != nil {
		ch.refuse(err)
		return nil
	}
	if len(course.Gaps) > 0 {
		ch.cannotTell(render.Explain(course.Gaps, contextFlag))
		return nil
	}
	for _, note := range course.Notes {
		ch.note("%s", strings.Replace(note, "render cannot", "diff cannot", 1))
	}

	was := cmp.Or(old.course, &render.Course{Skipped: course.Skipped})
	stays := ch.compareRollbacks(ledger.OfSteps(old.end), ledger.OfSteps(course.Objects))
	underWay := jobsRun(start, was)
	for _, job := range jobsRun(start, course) {
		if !slices.ContainsFunc(underWay, isLike(job)) {
			ch.RunsJobs = append(ch.RunsJobs, target.PartOf(job).Entry)
			ch.effect("runs job %q", target.PartOf(job).Entry)
		}
	}
	ch.compareCanaries(was.Canaries, course.Canaries)
	ch.compareSteps(old.end, course.Objects)
	ch.compareObjects(start, old, course.Objects, after.lookup)
	changesSecrets := ch.compareData(start, was, course)
	ch.compareTargetPorts(old.end, course.Objects)
	stays = append(stays, ch.compareKept(was.Kept, course.Kept)...)
	for _, step := range slices.Sorted(maps.Keys(mergeKeys(was.Skipped, course.Skipped))) {
		if before, after := was.Skipped[step], course.Skipped[step]; !reflect.DeepEqual(before, after) {
			ch.effect("changes step %q of another function, with effects that diff cannot see", step)
		}
	}
	held := ch.compareConditions(was.Unmet, course.Unmet)

	// An edit may change no object, and still matter: for a later rollback, once a wait ends, or to another function.
	mayMatter := held || len(course.Skipped) > 0 || !slices.Equal(records(old.end), records(course.Objects))
	if len(ch.patches) == 0 && !changesSecrets && mayMatter && specsDiffer(old.doc, after.doc) {
		ch.effect("changes the spec, and for now no object that this function composes")
		ch.patches = append(ch.patches, specPatch(old.doc, after.doc))
	}
	ch.mention(stays)
	return course
}

func mergeKeys(a, b map[string]map[string]any) map[string]map[string]any {
	all := maps.Clone(b)
	maps.Copy(all, a)
	return all
}

// refusalOf also counts a name that is taken, which no wait will mend.
func refusalOf(course *render.Course) error {
	for _, c := range course.Unmet {
		if c.Reason == v1beta1.ReasonNameConflict || c.Reason == v1beta1.ReasonAdoptionRefused {
			return errors.New(c.Message)
		}
	}
	return course.Refusal
}

// jobsRun returns the Jobs that a course creates, in order.
func jobsRun(start render.Start, course *render.Course) (created []*unstructured.Unstructured) {
	existing := start.Objects
	for _, applied := range course.Applied {
		for _, key := range slices.Sorted(maps.Keys(applied)) {
			if job := applied[key]; target.PartOf(job).Role == target.Job && !slices.ContainsFunc(existing, isLike(job)) {
				created = append(created, job)
			}
		}
		existing = slices.Collect(maps.Values(applied))
	}
	return created
}

// compareConditions reports what the function would say, and whether it would hold the release.
func (ch *change) compareConditions(before, after []metav1.Condition) (held bool) {
	for _, c := range after {
		known := slices.Contains(before, c)
		switch {
		case c.Reason == v1beta1.ReasonRolledBack || c.Reason == v1beta1.ReasonCanaryAborted: // compareRollbacks says so.
			held = true
		case strings.HasSuffix(c.Type, v1beta1.ConditionWorkloadReady):
			if held = true; known {
				ch.note("it is held as before, so nothing past that is shown: %s: %s", c.Reason, c.Message)
			} else {
				ch.effect("is held: %s: %s", c.Reason, c.Message)
			}
		case known:
		case c.Reason == v1beta1.ReasonImmutableField:
			ch.effect("keeps an immutable field: %s", c.Message)
		case strings.HasSuffix(c.Type, v1beta1.ConditionSpecApplied):
			ch.effect("is not wholly applied: %s", c.Message)
		default:
			ch.note("it gets the warning %s: %s", c.Reason, c.Message)
		}
	}
	return held
}

// compareSpecs is all that can be done without the Composition.
func (ch *change) compareSpecs(before, after *manifest.Document, why string) {
	if specsDiffer(before, after) {
		ch.Error = "its effects are not known, since " + why
		ch.effect("changes the spec, with effects that are not known")
		ch.patches = append(ch.patches, specPatch(before, after))
	}
}

// remove is for a composite that only the old file has.
func (ch *change) remove(old outcome) {
	ch.Deletes = append(ch.Deletes, ch.Kind+"/"+ch.Name)
	ch.effect("deletes %s %s, where what leaves the files is pruned", ch.Kind, ch.Name)
	ch.compareObjects(render.Start{Objects: old.end}, old, nil, nil)
}

func specsDiffer(before, after *manifest.Document) bool {
	if before == nil {
		return true
	}
	old, _ := before.Object["spec"].(fields)
	edited, _ := after.Object["spec"].(fields)
	return ledger.SpecDigest(old) != ledger.SpecDigest(edited)
}

func records(objects []*unstructured.Unstructured) (all []string) {
	for _, u := range objects {
		if record := u.GetAnnotations()[annotationRecord]; record != "" {
			all = append(all, record)
		}
	}
	slices.Sort(all)
	return all
}
