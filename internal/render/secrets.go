package render

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
)

// WithoutSecretData returns a copy of a value in which no Secret has its data, however deep it lies.
func WithoutSecretData(value any) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = WithoutSecretData(item)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for name, field := range value {
			fields[name] = WithoutSecretData(field)
		}
		if isSecret(fields) {
			removeSecretData(fields)
		}
		// An entry of `objects` may leave its kind to the platform's defaults.
		if manifest, ok := fields["manifest"].(map[string]any); ok && (manifest["kind"] == nil || manifest["apiVersion"] == nil) {
			removeSecretData(manifest)
		}
		// kubectl's copy of an App has the Secrets in it too.
		unstructured.RemoveNestedField(fields, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
		return fields
	}
	return value
}

func removeSecretData(secret map[string]any) {
	for _, path := range kinds.SecretData {
		unstructured.RemoveNestedField(secret, path...)
	}
}

func isSecret(object map[string]any) bool {
	return object["kind"] == kinds.Secret.Name && object["apiVersion"] == kinds.Secret.APIVersion
}

// printable returns an object that may be or hold a Secret as it is printed.
func printable(u *unstructured.Unstructured) *unstructured.Unstructured {
	object, _ := WithoutSecretData(u.Object).(map[string]any)
	return &unstructured.Unstructured{Object: object}
}
