package importer

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

// clusterKinds have no namespace. Neither, by convention, has a kind whose name starts with Cluster or ends with Class.
var clusterKinds = []string{
	"APIService", "CSIDriver", "CompositeResourceDefinition", "Composition", "CustomResourceDefinition", "FlowSchema",
	"MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding", "MutatingWebhookConfiguration", "Namespace", "Node", "PersistentVolume",
	"PodSecurityPolicy", "PriorityLevelConfiguration", "SecurityContextConstraints",
	"ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding", "ValidatingWebhookConfiguration",
}

func isNamespaced(id manifest.ID) bool {
	isCluster := strings.HasPrefix(id.Kind, "Cluster") && id.Kind != "Cluster" || strings.HasSuffix(id.Kind, "Class") && id.GroupKind != secretProvider
	return id.Group != "kustomize.config.k8s.io" && !isCluster && !slices.Contains(clusterKinds, id.Kind)
}

// setNamespace puts the objects that name no namespace into one, as kubectl apply --namespace would.
func setNamespace(docs []*manifest.Document, namespace string) error {
	if namespace == "" {
		return nil
	}
	if len(validation.IsDNS1123Label(namespace)) > 0 {
		return fmt.Errorf("--namespace: %q is not the name of a namespace; use lower-case letters, digits and dashes", namespace)
	}
	for _, d := range docs {
		if d.GetNamespace() == "" && isNamespaced(d.ID()) {
			d.Object["metadata"] = join(child(d.Object, "metadata"), fields{"namespace": namespace})
		}
	}
	return nil
}

// mixNote names one object with a namespace and one without, if the input has both.
func mixNote(objects []*object) []Note {
	var with, without []*object
	for _, o := range objects {
		isIncluded := o.included && isNamespaced(o.id)
		matters := isIncluded || kinds.Find(o.id.GroupKind).Imported || steersOrScales(o) || manifest.NewTyped(o.id.GroupKind) != nil
		if o.hook != nil || !matters {
			continue
		}
		if o.id.Namespace == "" {
			without = append(without, o)
		} else {
			with = append(with, o)
		}
	}
	if len(with) == 0 || len(without) == 0 {
		return nil
	}
	return []Note{{Text: fmt.Sprintf("The input mixes objects with a namespace (%s) and without (%s), and no App holds both: "+
		"import again with --namespace %s", some(with), some(without), with[0].id.Namespace)}}
}

func steersOrScales(o *object) bool {
	_, scales := scaleTarget(o)
	return scales || len(steeredBy(o)) > 0
}

// some returns the names of the first few objects.
func some(objects []*object) string {
	const few = 3
	var names []string
	for _, o := range objects[:min(few, len(objects))] {
		names = append(names, o.id.String())
	}
	if len(objects) > few {
		names = append(names, fmt.Sprintf("%d more", len(objects)-few))
	}
	return strings.Join(names, ", ")
}
