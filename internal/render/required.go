package render

import (
	"cmp"
	"fmt"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// UseRequired adds the documents of the flag --required.
func (r *Renderer) UseRequired(docs []*manifest.Document) (err error) {
	r.cluster, err = newCluster(docs)
	return err
}

// provide answers a step's own requirements. It returns a gap for each object that an expression
// reads and that is not known, since a fallback in the expression would hide that it is missing.
func (r *Renderer) provide(s step, namespace string, answers map[string]*fnv1.Resources) (gaps []Gap) {
	for _, required := range s.Requirements.RequiredResources {
		answers[required.RequirementName] = r.cluster.fetch(required.Selector)
	}
	readers := readersOf(s.Input)
	for _, settings := range answers[v1beta1.SettingsRequirement].GetItems() {
		readers = append(readers, readersOf(settings.GetResource().GetFields()["data"].GetStructValue())...)
	}
	lacks := func(format string, args ...any) {
		gaps = append(gaps, Gap{What: fmt.Sprintf("step %q reads ", s.Name) + fmt.Sprintf(format, args...), Required: true})
	}

	if namespace = cmp.Or(namespace, s.inputText("namespace")); keysRead(readers, "namespaceObject") != nil && !r.cluster.hasNamespace(namespace) {
		lacks("the Namespace %s as namespaceObject", namespace)
	}
	names := keysRead(readers, "required")
	for _, required := range s.Requirements.RequiredResources {
		name := required.RequirementName
		isRead := slices.Contains(names, name) || slices.Contains(names, "")
		if isRead && len(answers[name].GetItems()) == 0 && !r.cluster.confirm(required.Selector, answers[name]) {
			lacks("the requirement %q, of the kind %s", name, required.Kind)
		}
	}
	for _, name := range names {
		if name != "" && answers[name] == nil {
			gaps = append(gaps, Gap{What: fmt.Sprintf("step %q reads %q of required, which it lacks", s.Name, name), Requirement: true})
		}
	}
	return gaps
}

func (c *cluster) hasNamespace(name string) bool {
	if c.byID[manifest.ID{GroupKind: schema.GroupKind{Kind: "Namespace"}, Name: name}] != nil {
		return true
	}
	return c.lookup != nil && c.lookup("v1", "Namespace", "", name) != nil
}

// confirm reports whether an empty answer can be believed, after adding what a live cluster has.
// Files can say that nothing matches only by having another object of the kind.
func (c *cluster) confirm(s Selector, answer *fnv1.Resources) bool {
	if c.live != nil {
		if found, known := c.live(s); known {
			for _, u := range found {
				object, _ := structpb.NewStruct(u.Object) // Cannot fail: it was read from JSON.
				answer.Items = append(answer.Items, &fnv1.Resource{Resource: object})
			}
			return true
		}
	}
	return c.lists[manifest.ID{GroupKind: schema.FromAPIVersionAndKind(s.APIVersion, s.Kind).GroupKind(), Namespace: anyNamespace}] != nil
}
