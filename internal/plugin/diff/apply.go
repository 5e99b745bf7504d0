package diff

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"

	"github.com/function-workload/function-workload/internal/manifest"
)

type fields = map[string]any

// applied returns a live object after kubectl apply of a file: what the last apply
// set and the file lacks goes, and what others set stays, such as a count from kubectl scale.
func applied(live, file *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	next, edited, last := live.DeepCopy(), editable(file.Object), fields{}
	for _, entry := range live.GetManagedFields() {
		var owned fields
		byServerSideApply := entry.Operation == metav1.ManagedFieldsOperationApply && !strings.Contains(entry.Manager, "crossplane.io")
		if byServerSideApply && entry.FieldsV1 != nil && json.Unmarshal(entry.FieldsV1.GetRawBytes(), &owned) == nil {
			dropOwned(next.Object, owned, edited)
		}
	}
	_ = json.Unmarshal([]byte(live.GetAnnotations()[corev1.LastAppliedConfigAnnotation]), &last) // Without one, nothing goes.
	patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(asJSON(editable(last)), asJSON(edited), asJSON(next.Object))
	if err != nil {
		return nil, err
	}
	merged, err := jsonpatch.MergePatch(asJSON(next.Object), patch)
	if err != nil {
		return nil, err
	}
	return next, next.UnmarshalJSON(merged)
}

func asJSON(object fields) []byte {
	data, _ := json.Marshal(object) // It was read from JSON.
	return data
}

// editable leaves out what an apply does not set, and a file saved from kubectl get has.
func editable(object fields) fields {
	metadata, _ := object["metadata"].(fields)
	rest := fields{}
	maps.Copy(rest, object)
	delete(rest, "status")
	rest["metadata"] = fields{"labels": orEmpty(metadata["labels"]), "annotations": orEmpty(metadata["annotations"])}
	return rest
}

func orEmpty(value any) any {
	if value == nil {
		return fields{}
	}
	return value
}

// dropOwned removes what a server-side apply has set, by its tree of managedFields, and the file lacks.
// A merge patch would take others' fields along with the object that holds them.
func dropOwned(live, owned, file fields) {
	for key, below := range owned {
		name, isField := strings.CutPrefix(key, "f:")
		if !isField {
			continue
		}
		child, _ := live[name].(fields)
		subtree, _ := below.(fields)
		inFile, _ := file[name].(fields)
		dropOwned(child, subtree, inFile)
		if _, stays := file[name]; !stays && (len(child) == 0 || len(subtree) == 0) {
			delete(live, name)
		}
	}
}

// isConfig is true for what reloadOn can name.
func isConfig(d *manifest.Document) bool {
	return d.GetAPIVersion() == "v1" && (d.GetKind() == "Secret" || d.GetKind() == "ConfigMap")
}

// stored returns a Secret as the API server stores it, and any other object as it is.
func stored(u *unstructured.Unstructured) *unstructured.Unstructured {
	u = u.DeepCopy()
	plain, _, _ := unstructured.NestedStringMap(u.Object, "stringData")
	for key, value := range plain {
		_ = unstructured.SetNestedField(u.Object, base64.StdEncoding.EncodeToString([]byte(value)), "data", key) // Bad data is for kubectl to refuse.
	}
	delete(u.Object, "stringData")
	return u
}
