package importer

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/function-workload/function-workload/internal/manifest"
)

// A Note says what needs action, and which.
type Note struct {
	// About names the object, if there is one.
	About, Text string
	// Paste is an addition to an App's spec.
	Paste map[string]any
}

// Lines returns the note's text, and below it the YAML to paste. No line holds a control character.
func (n Note) Lines() []string {
	lines := []string{printable(strings.ReplaceAll(strings.TrimPrefix(n.About+": "+n.Text, ": "), "\n", "; "))}
	var paste strings.Builder
	if n.Paste != nil && manifest.Write(&paste, n.Paste, append([]string{"jobs", "kind", "name", "when", "after"}, appOrder...)...) == nil {
		for line := range strings.Lines(strings.TrimPrefix(paste.String(), "---\n")) {
			lines = append(lines, "  "+printable(strings.TrimSuffix(line, "\n")))
		}
	}
	return lines
}

func printable(line string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsPrint(c) || c == '\t' {
			return c
		}
		return ' '
	}, line)
}

// notes returns what needs action in an App. name says how to call an object.
func (a *app) notes(name func(*object) string) (notes []Note) {
	for _, o := range a.objects {
		for _, advice := range o.advice {
			notes = append(notes, Note{About: name(o), Text: advice})
		}
	}
	for _, advice := range slices.Concat(a.warnings, a.reloadAdvice(), a.kustomizeAdvice()) {
		notes = append(notes, Note{About: name(a.workload()), Text: advice})
	}
	return notes
}

var checksumKey = regexp.MustCompile(`(?i)checksum|(config|secret|configmap)s?[-_./]?(hash|sha)`)

// reloadAdvice offers reloadOn in place of the checksums with which charts restart pods.
func (a *app) reloadAdvice() []string {
	keys := slices.Sorted(maps.Keys(child(a.spec, "pod", "annotations")))
	keys = slices.DeleteFunc(keys, func(key string) bool { return !checksumKey.MatchString(key) })
	if len(keys) == 0 || a.workload().id.GroupKind == cronJob {
		return nil
	}
	var sources []string
	for _, id := range configOf(a.workload()) {
		sources = append(sources, fmt.Sprintf("{kind: %s, name: %q}", id.Kind, id.Name))
	}
	if len(sources) == 0 {
		sources = []string{"{kind: ConfigMap, name: NAME}"}
	}
	return []string{fmt.Sprintf("pod.annotations: nothing updates %s any more; to restart the pods when their config changes, add reloadOn: [%s]",
		strings.Join(keys, ", "), strings.Join(sources, ", "))}
}

// generatedName matches the hash that Kustomize's generators end a name with.
var generatedName = regexp.MustCompile(`-[bcdfghkmt24-9]{10}$`)

// kustomizeAdvice is for an App that would go on naming a generated object after Kustomize has replaced it.
func (a *app) kustomizeAdvice() (advice []string) {
	for _, id := range configOf(a.workload()) {
		if generatedName.MatchString(id.Name) {
			advice = append(advice, fmt.Sprintf("Kustomize has generated %s %s: keep its generator, write its name in Git as that has it, "+
				"and add the Component package/integrations/kustomize as docs/environments.md shows, or the name will not follow the data", id.Kind, id.Name))
		}
	}
	return advice
}

// configOf returns the ConfigMaps and Secrets that a workload's pods read.
func configOf(o *object) (ids []manifest.ID) {
	walk(child(podTemplateOf(o), "spec"), func(field string, value any) {
		ref, _ := value.(fields)
		id := manifest.ID{Namespace: o.id.Namespace, Name: cmp.Or(text(ref, "secretName"), text(ref, "name"))}
		switch field {
		case "configMap", "configMapRef", "configMapKeyRef":
			id.Kind = "ConfigMap"
		case "secret", "secretRef", "secretKeyRef":
			id.Kind = "Secret"
		}
		if id.Kind != "" && id.Name != "" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	})
	return ids
}

// toolNotes warn of what the tool behind the input would do. kubectl app adopt deals with all of it.
func toolNotes(objects []*object) (notes []Note) {
	var charted, secrets, tracked []*object
	for _, o := range objects {
		labels, annotations := child(o.Object, "metadata", "labels"), child(o.Object, "metadata", "annotations")
		if labels["helm.sh/chart"] != nil || labels["app.kubernetes.io/managed-by"] == "Helm" || labels["heritage"] == "Helm" {
			charted = append(charted, o)
		}
		if o.id.Kind == "Secret" && o.id.Group == "" && !o.live && o.hook == nil {
			secrets = append(secrets, o)
		}
		byGit := labels["kustomize.toolkit.fluxcd.io/name"] != nil || labels["argocd.argoproj.io/instance"] != nil
		if o.app != nil && (byGit || annotations["argocd.argoproj.io/tracking-id"] != nil) {
			tracked = append(tracked, o)
		}
	}
	add := func(when bool, format string, args ...any) {
		if when {
			notes = append(notes, Note{Text: fmt.Sprintf(format, args...)})
		}
	}
	add(len(charted) > 0 && len(secrets) > 0, "A chart may generate passwords anew each time, and applying the output would overwrite %s: "+
		"if the release is installed, use kubectl app adopt --helm RELEASE", some(secrets))
	add(slices.ContainsFunc(charted, func(o *object) bool { return o.app != nil }),
		"The Apps keep Helm's labels, such as helm.sh/chart: delete those that nothing selects by; under pod, that restarts the pods")
	add(len(tracked) > 0, "Flux or Argo CD can delete %s when the manifests leave Git: use kubectl app adopt, which prevents that", some(tracked))
	return notes
}
