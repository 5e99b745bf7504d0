package operator

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-workload/function-workload/fn/paths"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// A statusSource is a field of our status, and the names that operators give it.
type statusSource struct {
	from, schemaType string
	// named matches those names. It is nil where an equal value is proof enough. That is not so for counts, which are all equal in a healthy workload.
	named *regexp.Regexp
}

var statusSources = []statusSource{
	{"observedGeneration", "integer", regexp.MustCompile(`(?i)observedgeneration$`)},
	{"readyReplicas", "integer", regexp.MustCompile(`(?i)\.(num|number)?(ready|available|running|healthy)\w*$|(replicas|pods|instances)\.?(ready|available)$`)},
	{"updatedReplicas", "integer", regexp.MustCompile(`(?i)updated|uptodate`)},
	{"replicas", "integer", regexp.MustCompile(`(?i)\.(current|actual|total|observed|pod|replica)?(replicas|pods|instances|size|count)$`)},
	{"ready", "boolean", regexp.MustCompile(`(?i)\.(is)?(ready|available|healthy)$`)},
	{"selector", "string", nil}, {"image", "string", nil}, {"url", "string", nil}, {"internalURL", "string", nil}, {"workloadName", "string", nil},
}

func statusType(from string) string {
	if i := slices.IndexFunc(statusSources, func(s statusSource) bool { return s.from == from }); i >= 0 {
		return statusSources[i].schemaType
	}
	if from == "release" {
		return "integer"
	}
	return "string"
}

// statusFields returns the paths of the status fields that the CRD declares or an example has.
func (p *plan) statusFields() []string {
	all := leaves("status", p.part("status"))
	for _, e := range p.all {
		for name := range child(e.resource.Object, "status") {
			if path := childPath("status", name); !slices.ContainsFunc(all, func(leaf string) bool { return overlap(leaf, path) }) {
				all = append(all, path)
			}
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(all, func(path string) bool { return path == "status.conditions" })
}

// statusMappings returns, by step, what keeps the operator's status: a field of ours that equals its own, or else an expression.
func (p *plan) statusMappings(m *model) map[string][]v1beta1.StatusMapping {
	mappings, left := map[string][]v1beta1.StatusMapping{}, p.statusFields()
	for _, step := range m.steps {
		r := role{step.name, filter(step.apps, func(a *app) bool { return a.example.probe == nil })} // A probe has no pods to count.
		ours := make([]fields, len(r.apps))
		for i, a := range r.apps {
			ours[i] = a.status()
		}
		left = slices.DeleteFunc(left, func(path string) bool {
			// The counts of healthy workloads are often equal.
			isAbout := func(s modelStep) bool {
				return slices.ContainsFunc(words(s.name), func(word string) bool { return slices.Contains(words(path), word) })
			}
			if !isAbout(step) && slices.ContainsFunc(m.steps, isAbout) {
				return false
			}
			i := slices.IndexFunc(statusSources, func(s statusSource) bool { return len(r.apps) > 0 && p.statusFits(s, path, r, ours) })
			if i >= 0 {
				mappings[r.name] = append(mappings[r.name], v1beta1.StatusMapping{From: statusSources[i].from, To: path})
			}
			return i >= 0
		})
	}
	first := m.steps[0]
	for _, path := range left {
		if expression := p.statusExpression(m, path); expression != "" {
			mappings[first.name] = append(mappings[first.name], v1beta1.StatusMapping{Expression: expression, To: path})
		}
	}
	for _, name := range filter(p.conditionTypes(), p.meansReady) {
		mappings[first.name] = append(mappings[first.name], v1beta1.StatusMapping{From: "ready", To: "status.conditions[type=" + name + "]"})
	}
	return mappings
}

var stateName = regexp.MustCompile(`(?i)^(status\.)?(phase|state|status)$`)

// statusExpression derives a field of the status as it does one of an object. Nothing can fence a status, so the rule must need no further fence.
func (p *plan) statusExpression(m *model, path string) string {
	var samples []sample
	for _, e := range filter(m.examples, func(e *example) bool { return e.probe == nil || e.probe.Outcome == finished }) {
		value, _, _ := unstructured.NestedFieldNoCopy(e.resource.Object, paths.Split(path)...)
		samples = append(samples, sample{values: e.values, value: value, example: e})
	}
	first := m.steps[0]
	d := newDeriver(first.deriver.sources, samples)
	t := d.derive(path, samples)
	if state, isFixed := t.(literal); isFixed && stateName.MatchString(path) && every(first.apps[:len(p.all)], (*app).isReady) {
		// No example shows the operator's other words.
		key := v1beta1.Group + "/" + strings.TrimPrefix(first.name+"-workload", "-")
		return "context[" + quote(key) + "].ready ? dyn(" + celValue(state.value) + ") : null"
	}
	// A count that equals a field of the spec may be what runs, and not what was asked for.
	isCount := func(in sample) bool { _, number := in.value.(int64); return number }
	holdsHidden := slices.ContainsFunc(samples, func(in sample) bool { return hasHidden(in.value) })
	if !explained(t) || len(reads(t)) == 0 || slices.ContainsFunc(samples, isCount) || slices.ContainsFunc(reads(t), (*source).isSecret) || holdsHidden {
		return ""
	}
	r := newReviewer(d)
	r.review(t, branch{place: path, seen: samples})
	r.conclude()
	isFenced := func(f fence) bool {
		return slices.ContainsFunc(p.fences, func(known fence) bool { return known.covers(f) })
	}
	expression, guard := celOf(t)
	switch {
	case !every(r.fences, isFenced):
		return ""
	case guard == "":
		return expression
	}
	return guard + " ? dyn(" + expression + ") : null"
}

// conditionTypes returns the types of the users' conditions, apart from those that Crossplane writes itself.
func (p *plan) conditionTypes() []string {
	all := sets.New[string]()
	for _, e := range p.all {
		for _, item := range listOf(child(e.resource.Object, "status")["conditions"]) {
			c, _ := item.(fields)
			all.Insert(text(c["type"]))
		}
	}
	return sets.List(all.Delete("", "Ready", "Synced"))
}

var readyName = regexp.MustCompile(`^(Available|Deployed|Running|(Resources|Deployment|Pods|All)(Ready|Available))$`)

// meansReady reports whether a condition is named like one that says so, and is true wherever the pods are ready.
func (p *plan) meansReady(name string) bool {
	return readyName.MatchString(name) && every(p.all, func(e *example) bool {
		return !every(e.apps, (*app).isReady) || slices.Contains(trueConditions(child(e.resource.Object, "status")), name)
	})
}

func (p *plan) lostConditions(mapped []v1beta1.StatusMapping) []string {
	return filter(p.conditionTypes(), func(name string) bool {
		return !slices.ContainsFunc(mapped, func(m v1beta1.StatusMapping) bool { return m.Condition() == name })
	})
}

func (a *app) isReady() bool { return a.status()["ready"] == true }

func (p *plan) statusFits(s statusSource, path string, r role, ours []fields) bool {
	steps := strings.Split(path, ".")
	declared := p.part("status")
	for _, name := range steps[1:] {
		declared = new(declared.Properties[name])
	}
	scale := p.version.Subresources != nil && p.version.Subresources.Scale != nil && s.from == "replicas" &&
		p.version.Subresources.Scale.StatusReplicasPath == "."+path
	if cmp.Or(declared.Type, s.schemaType) != s.schemaType || s.named != nil && !s.named.MatchString(path) && !scale {
		return false
	}
	compared := false
	for i, a := range r.apps {
		theirs, _, _ := unstructured.NestedFieldNoCopy(a.example.resource.Object, steps...)
		if theirs == nil || ours[i][s.from] == nil {
			continue
		}
		if compared = true; text(theirs) != text(ours[i][s.from]) {
			return false
		}
	}
	if !compared && (s.named != nil && declared.Type != "" || strings.EqualFold(steps[len(steps)-1], s.from)) {
		p.note("%s gets our %s, going by its name: the examples have no status to compare.", path, s.from)
		return true
	}
	return compared
}

// status returns what the function would report for the live workload.
func (a *app) status() fields {
	status := fields{}
	if result, err := a.render(a.spec); err == nil {
		for _, name := range []string{"selector", "image", "url", "internalURL", "workloadName"} {
			status[name] = child(result.Composite.Object, "status")[name]
		}
	}
	if generation := a.example.resource.GetGeneration(); generation > 0 {
		status["observedGeneration"] = generation
	}
	var live struct {
		Replicas        int64 `json:"replicas"`
		ReadyReplicas   int64 `json:"readyReplicas"`
		UpdatedReplicas int64 `json:"updatedReplicas"`
		// A DaemonSet has its own names for the same.
		Scheduled int64 `json:"currentNumberScheduled"`
		Ready     int64 `json:"numberReady"`
		Updated   int64 `json:"updatedNumberScheduled"`
	}
	if written := a.workload.Object["status"]; !manifest.IsEmpty(written) && manifest.Decode(written, &live) == nil {
		replicas, ready := live.Replicas+live.Scheduled, live.ReadyReplicas+live.Ready
		status["replicas"], status["readyReplicas"], status["updatedReplicas"] = replicas, ready, live.UpdatedReplicas+live.Updated
		status["ready"] = ready == replicas
	}
	return status
}
