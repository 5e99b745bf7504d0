package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/internal/manifest"
)

// A hook is an object that Helm or Argo CD creates only at certain moments.
type hook struct {
	moments []string
	// before and after place it around the rollout of an installation or an upgrade.
	before, after bool
	// beforeUpgrade and afterUpgrade are the moments that come with every release, as a job does.
	beforeUpgrade, afterUpgrade bool
	// Hooks of a lower weight run first. Helm runs those of one weight by name, and Argo CD side by side.
	weight     int
	sideBySide bool
	// temporary hooks are deleted once they have succeeded.
	temporary bool
}

func hookOf(o *object) *hook {
	annotations := child(o.Object, "metadata", "annotations")
	list := func(helm, argo string) []string {
		return strings.FieldsFunc(cmp.Or(text(annotations, argo), text(annotations, helm)), func(c rune) bool { return c == ',' || c <= ' ' })
	}
	has := func(values []string, wanted ...string) bool {
		return slices.ContainsFunc(values, func(v string) bool { return slices.Contains(wanted, strings.ToLower(v)) })
	}
	moments := list("helm.sh/hook", "argocd.argoproj.io/hook")
	if len(moments) == 0 {
		return nil
	}
	weight, _ := strconv.Atoi(strings.Join(list("helm.sh/hook-weight", "argocd.argoproj.io/sync-wave"), "")) // Both tools take a bad one as 0.
	return &hook{
		beforeUpgrade: has(moments, "pre-upgrade", "presync", "sync"),
		afterUpgrade:  has(moments, "post-upgrade", "postsync"),
		weight:        weight,
		sideBySide:    text(annotations, "argocd.argoproj.io/hook") != "",
		moments:       moments,
		before:        has(moments, "crd-install", "pre-install", "pre-upgrade", "presync", "sync"),
		after:         has(moments, "post-install", "post-upgrade", "postsync"),
		temporary:     has(list("helm.sh/hook-delete-policy", "argocd.argoproj.io/hook-delete-policy"), "hook-succeeded", "hooksucceeded"),
	}
}

// lasts reports whether an object is a hook only so that it is created early. Charts do that with ConfigMaps and accounts that their pods need.
func (h *hook) lasts(o *object) bool {
	runsOnce := slices.Contains([]string{"Job", "Pod", "Workflow", "PipelineRun", "TaskRun", "AnalysisRun"}, o.id.Kind)
	return (h.before || h.after) && !h.temporary && !runsOnce
}

// IsHook reports whether Helm or Argo CD creates an object anew at certain moments, so that nothing needs to keep it.
func IsHook(u *unstructured.Unstructured) bool {
	o := &object{Document: &manifest.Document{Unstructured: *u}, id: manifest.IDOf(u)}
	h := hookOf(o)
	return h != nil && !h.lasts(o)
}

// An offer is the job that takes the place of a hook.
type offer struct {
	of *object
	// app is nil if no job would do what the hook did.
	app  *app
	name string
}

// hookNotes say why each hook is left out, and offer the jobs that do the same, in the same order.
func hookNotes(hooks []*object, about func(*object) string, apps []*app) (notes []Note) {
	hooks = slices.Clone(hooks)
	slices.SortStableFunc(hooks, func(a, b *object) int {
		return cmp.Or(cmp.Compare(a.hook.weight, b.hook.weight), strings.Compare(a.id.Name, b.id.Name))
	})
	var offers []offer
	pastes := map[*app]fields{}
	for _, o := range hooks {
		advice := "run it yourself at that moment if you need it"
		containers := children(child(podTemplateOf(o), "spec"), "containers")
		if len(containers) == 0 {
			advice = "apply it yourself if a job of yours needs it"
		} else if a := appFor(o, text(containers[0], "image"), apps); a != nil && (o.hook.beforeUpgrade || o.hook.afterUpgrade) {
			after, obstacles := predecessors(o, a, offers)
			if obstacles = append(obstacles, jobObstacles(o, a, hooks, pastes[a])...); len(obstacles) > 0 {
				offers = append(offers, offer{of: o})
				advice = "no job would do the same, since " + strings.Join(obstacles, " and ") + ": " + advice
			} else {
				var name string
				pastes[a], name = withJob(pastes[a], o, a, after)
				offers = append(offers, offer{o, a, name})
				advice = "the job " + name + " below does the same"
			}
		}
		notes = append(notes, Note{About: about(o), Text: "left out: it is a hook for " + strings.Join(o.hook.moments, ", ") + " only; " + advice})
	}
	for _, a := range apps {
		if pastes[a] != nil {
			notes = append(notes, Note{Text: "To run those hooks with every release, add this to the spec of App " + a.name, Paste: pastes[a]})
		}
	}
	return notes
}

// predecessors names the jobs that a hook's job must wait for. It can wait only for those of its own App.
func predecessors(o *object, a *app, earlier []offer) (after []any, obstacles []string) {
	var last *hook
	for _, other := range slices.Backward(earlier) {
		h := other.of.hook
		isPeer := h.weight == o.hook.weight
		switch {
		case h.beforeUpgrade != o.hook.beforeUpgrade, isPeer && (h.sideBySide || other.app != a):
		case other.app != a:
			return nil, []string{"it must run after " + other.of.id.String()}
		case last == nil, h.sideBySide && h.weight == last.weight:
			after, last = append(after, other.name), h
		}
	}
	return after, nil
}

// appFor returns the App that a hook most likely belongs to: one with its image, then one with ports, then the first.
func appFor(o *object, image string, apps []*app) (best *app) {
	rank := func(a *app) (points int) {
		if a.spec["image"] == image {
			points += 4
		}
		if a.workload().id.GroupKind == deployment {
			points += 2
		}
		if a.spec["port"] != nil || a.spec["ports"] != nil {
			points++
		}
		return points
	}
	for _, a := range apps {
		near := a.namespace == o.id.Namespace || a.namespace == "" || o.id.Namespace == ""
		if near && a.workload().id.GroupKind != cronJob && (best == nil || rank(a) > rank(best)) {
			best = a
		}
	}
	return best
}
