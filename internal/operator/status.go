package operator

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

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

// statusMappings maps the status fields that equal one of a role's, except those that an earlier step has taken.
func (p *plan) statusMappings(r role, taken []v1beta1.StatusMapping) (mappings []v1beta1.StatusMapping) {
	ours := make([]fields, len(r.apps))
	for i, a := range r.apps {
		ours[i] = a.status()
	}
	for _, path := range p.statusFields() {
		if slices.ContainsFunc(taken, func(m v1beta1.StatusMapping) bool { return m.To == path }) {
			continue
		}
		if i := slices.IndexFunc(statusSources, func(s statusSource) bool { return p.statusFits(s, path, r, ours) }); i >= 0 {
			mappings = append(mappings, v1beta1.StatusMapping{From: statusSources[i].from, To: path})
		}
	}
	return mappings
}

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
