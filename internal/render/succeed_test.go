package render

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/internal/manifest"
)

func TestAGatewayAcceptsEachGenerationOfARoute(t *testing.T) {
	var observed map[string]*manifest.Document
	var before map[string]*unstructured.Unstructured
	for i, gateway := range []string{"public", "private"} {
		applied := map[string]*unstructured.Unstructured{"httproute": {Object: map[string]any{
			"apiVersion": "gateway.networking.k8s.io/v1", "kind": "HTTPRoute", "spec": map[string]any{"parentRefs": []any{map[string]any{"name": gateway}}},
		}}}
		observed, before = succeed(observed, before, applied, false, time.Time{}), applied

		var status struct {
			Parents []struct {
				ParentRef  reference          `json:"parentRef"`
				Conditions []metav1.Condition `json:"conditions"`
			} `json:"parents"`
		}
		if err := manifest.Decode(observed["httproute"].Object["status"], &status); err != nil || len(status.Parents) != 1 {
			t.Fatalf("got %+v, %v", status, err)
		}
		parent, generation := status.Parents[0], int64(i+1)
		if c := parent.Conditions[0]; parent.ParentRef.Name != gateway || c.Type != "Accepted" || c.Status != "True" || c.ObservedGeneration != generation {
			t.Errorf("generation %d: got %+v", generation, parent)
		}
	}
}

func TestAServiceKeepsItsAddress(t *testing.T) {
	service := func(spec map[string]any) unstructured.Unstructured {
		return unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "Service", "spec": spec}}
	}
	observed := map[string]*manifest.Document{"service": {Unstructured: service(map[string]any{"clusterIP": "10.0.0.7"})}}
	next := succeed(observed, nil, map[string]*unstructured.Unstructured{"service": new(service(map[string]any{}))}, false, time.Time{})
	if got, _, _ := unstructured.NestedString(next["service"].Object, "spec", "clusterIP"); got != "10.0.0.7" {
		t.Errorf("its address is %q", got)
	}
}
