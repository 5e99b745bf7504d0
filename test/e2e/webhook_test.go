package e2e

import (
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"

	"github.com/function-workload/function-workload/test/harness"
)

// mutateNewJobs has a webhook apply a JSON patch to each Job of the namespace, when it is created and never again.
func mutateNewJobs(t *testing.T, ns *harness.Namespace, patch string) {
	t.Helper()
	mutateNew(t, ns, "batch", "jobs", patch)
}

func mutateNew(t *testing.T, ns *harness.Namespace, group, resource, patch string) {
	t.Helper()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		if json.NewDecoder(r.Body).Decode(&review) == nil {
			review.Response = &admissionv1.AdmissionResponse{
				UID: review.Request.UID, Allowed: true, Patch: []byte(patch), PatchType: new(admissionv1.PatchTypeJSONPatch),
			}
			_ = json.NewEncoder(w).Encode(review)
		}
	}))
	certificate, key, errCertificate := cert.GenerateSelfSignedCertKey(harness.HostIP(t), nil, nil)
	pair, errPair := tls.X509KeyPair(certificate, key)
	listener, errListen := net.Listen("tcp", harness.HostIP(t)+":0")
	if err := errors.Join(errCertificate, errPair, errListen, server.Listener.Close()); err != nil {
		t.Fatal(err)
	}
	server.Listener, server.TLS = listener, &tls.Config{Certificates: []tls.Certificate{pair}}
	server.StartTLS()
	t.Cleanup(server.Close)

	ns.Applyf(`
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: %s}
webhooks:
  - name: mutate.example.com
    clientConfig: {url: %q, caBundle: %s}
    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}
    rules: [{apiGroups: [%[4]q], apiVersions: [v1], operations: [CREATE], resources: [%[5]s]}]
    admissionReviewVersions: [v1]
    sideEffects: None
    timeoutSeconds: 30
`, ns.Name, server.URL, base64.StdEncoding.EncodeToString(certificate), group, resource)
}

func TestJobThatAWebhookChangesBecomesReady(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	mutateNewJobs(t, ns, `[{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": "busybox:1"},
		{"op": "add", "path": "/spec/template/spec/tolerations", "value": [{"key": "a", "operator": "Exists"}, {"key": "b", "operator": "Exists"}]}]`)
	harness.Eventually(t, func() error {
		probe := objectsIn(t, "---\n{apiVersion: batch/v1, kind: Job, metadata: {name: p}, "+
			"spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}")[0]
		job, err := ns.DryRunCreate(probe)
		if err == nil && job.Field(mainImage) != "busybox:1" {
			err = errors.New("the webhook is not in force")
		}
		return err
	})
	ns.ApplyApp("web", httpd+"replicas: 0, pod: {tolerations: [{key: a, operator: Exists}]}, jobs: [{name: m, command: ['true']}]")
	ns.WaitReady("app", "web")
	ns.WaitCondition("app", "web", "WorkloadReady", metav1.ConditionTrue, "")
	requireFields(t, ns.List("job", "")[0], map[string]string{mainImage: "busybox:1"})
}
