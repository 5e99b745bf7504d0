package render

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/internal/manifest"
)

// A Canary is one that takes steps on the way to an end state.
type Canary struct {
	// Step is the name in the Workload step's input, or "".
	Step string
	// Release is the number of its release, and ID tells that from another spec of the same number.
	Release int
	ID      string
	Steps   int
	// Gates are the steps at which it is taken to be promoted.
	Gates []int
	// UnderWay is true if it had started before the first reconcile, and Promoted if it gets past its steps.
	UnderWay, Promoted bool
}

// noteCanaries follows the canaries in what a reconcile is about to observe.
// It returns the annotations that pass their gates, each gate's only once: a Composition may allow no commands.
func (c *Course) noteCanaries(observed map[string]*manifest.Document) (commands map[string]string) {
	commands, ledgers := map[string]string{}, ledger.OfSteps(objectsOf(observed))
	for _, step := range slices.Sorted(maps.Keys(ledgers)) {
		l, live := ledgers[step], ledgers[step].Canary
		if live == nil || l.Find(live.Release) == nil {
			continue
		}
		i := slices.IndexFunc(c.Canaries, func(known Canary) bool { return known.Step == step && known.Release == live.Release })
		if i < 0 && !live.TakesSteps() {
			continue
		}
		if i < 0 {
			i, c.Canaries = len(c.Canaries), append(c.Canaries, Canary{
				Step: step, Release: live.Release, ID: l.Find(live.Release).ID, Steps: live.Steps, UnderWay: len(c.Applied) == 0,
			})
		}
		canary := &c.Canaries[i]
		canary.Promoted = canary.Promoted || live.Stage == ledger.StagePromoting
		// The first reconcile may find a new spec, or a command of the user's own.
		if len(c.Applied) > 0 && l.Phase == ledger.PhaseCanary && live.Stage == ledger.StageAwaitingPromotion && !slices.Contains(canary.Gates, live.Step) {
			canary.Gates = append(canary.Gates, live.Step)
			commands[ledger.Promote.Annotation(step)] = ledger.Command{Release: live.Release, To: live.Step, Token: "settled"}.String()
		}
	}
	return commands
}

// reconcileWith gives the composite annotations for one reconcile.
func (r *Renderer) reconcileWith(annotations map[string]string, xr *composite, observed map[string]*manifest.Document) (*outcome, error) {
	if len(annotations) > 0 {
		own, all := xr.GetAnnotations(), map[string]string{}
		maps.Copy(all, own)
		maps.Copy(all, annotations)
		xr.SetAnnotations(all)
		defer xr.SetAnnotations(own)
	}
	return r.reconcile(xr, observed)
}

// Course says what the canary has ahead of it, as in "3 steps, with a gate at step 2".
func (c Canary) Course() string {
	text := strconv.Itoa(c.Steps) + " steps"
	if c.Steps == 1 {
		text = "1 step"
	}
	gates := make([]string, len(c.Gates))
	for i, step := range c.Gates {
		gates[i] = strconv.Itoa(step)
	}
	switch len(gates) {
	case 0:
		return text
	case 1:
		return text + ", with a gate at step " + gates[0]
	}
	return text + ", with gates at steps " + strings.Join(gates, ", ")
}

// keepsRunning reports whether a Job is that of a watch, and follows one that has passed. If each ended, the next would start for ever.
func keepsRunning(job *unstructured.Unstructured, observed map[string]*manifest.Document) bool {
	watchOf := func(u *unstructured.Unstructured) string {
		if !ledger.IsWatch(u.GetAnnotations()[ledger.AnnotationAttempt]) {
			return ""
		}
		step, key, _ := kinds.KeyOf(u.GetAnnotations())
		_, check := key.Split()
		return step + "/" + check
	}
	return watchOf(job) != "" && slices.ContainsFunc(objectsOf(observed), func(other *unstructured.Unstructured) bool { return watchOf(other) == watchOf(job) })
}
