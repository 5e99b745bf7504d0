package diff

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func object(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	u := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(text), u); err != nil {
		t.Fatal(err)
	}
	return u
}

func TestApplyRemovesOnlyWhatItHadSet(t *testing.T) {
	const spec = "spec: {image: a, port: 80, replicas: 5, labels: {ours: a, theirs: b}, pod: {labels: {ours: a}}, crossplane: {compositionRef: {name: c}}}\n"
	file := object(t, "{kind: App, metadata: {name: web, uid: saved}, spec: {image: b}, status: {image: saved}}")
	// On the client's side, kubectl removes a map whole.
	left := map[string]string{"client": "", "server": "labels: {theirs: b}, "}
	for side, metadata := range map[string]string{
		"client": `annotations: {kubectl.kubernetes.io/last-applied-configuration:
  '{"spec":{"image":"a","port":80,"labels":{"ours":"a"},"pod":{"labels":{"ours":"a"}}}}'}`,
		"server": `managedFields: [
  {manager: flux, operation: Apply, fieldsV1: {"f:spec": {"f:image": {}, "f:port": {}, "f:labels": {"f:ours": {}}, "f:pod": {"f:labels": {"f:ours": {}}}}}},
  {manager: kubectl, operation: Update, fieldsV1: {"f:spec": {"f:replicas": {}}}},
  {manager: apiextensions.crossplane.io/composite, operation: Apply, fieldsV1: {"f:spec": {"f:crossplane": {}}}}]`,
	} {
		got, err := applied(object(t, "kind: App\n"+spec+"metadata: {name: web, uid: live, "+metadata+"}"), file)
		if err != nil {
			t.Fatal(err)
		}
		want := object(t, "{kind: App, spec: {image: b, replicas: 5, "+left[side]+"crossplane: {compositionRef: {name: c}}}}")
		if diff := cmp.Diff(want.Object["spec"], got.Object["spec"]); diff != "" || got.GetUID() != "live" || got.Object["status"] != nil {
			t.Errorf("on the %s's side: got %v; -want, +got:\n%s", side, got, diff)
		}
	}
}

func TestLastAppliedLeavesOutDefaultsAndOthersFields(t *testing.T) {
	live := object(t, `
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  managedFields:
    - manager: apiextensions.crossplane.io/composed/1
      fieldsV1: {"f:spec": {"f:template": {"f:spec": {"f:containers": {'k:{"name":"app"}': {".": {}, "f:name": {}, "f:image": {}}}}}}}
spec: {replicas: 4, template: {spec: {dnsPolicy: ClusterFirst, containers: [{name: app, image: a, imagePullPolicy: Always}, {name: injected}]}}}`)
	want := object(t, "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: [{name: app, image: a}]}}}}")
	if diff := cmp.Diff(want, lastApplied(live)); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}
