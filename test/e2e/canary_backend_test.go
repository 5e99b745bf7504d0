package e2e

import (
	"fmt"
	"net/http"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"

	"github.com/function-workload/function-workload/test/harness"
)

const backendTLSPolicy = `{apiVersion: gateway.networking.k8s.io/v1, kind: BackendTLSPolicy, metadata: {name: %s}, spec: {
	targetRefs: [{group: "", kind: Service, name: %[1]s}], validation: {hostname: web.test, caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}}}`

func TestCanaryOfATLSBackend(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	certificate, key, err := cert.GenerateSelfSignedCertKey("web.test", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	ns.Applyf("{apiVersion: v1, kind: ConfigMap, metadata: {name: ca}, data: {ca.crt: %q}}", certificate)
	ns.Applyf(backendTLSPolicy, "web")
	release := func(word string) {
		site := fmt.Sprintf(`server { listen 8443 ssl; ssl_certificate conf.d/crt; ssl_certificate_key conf.d/key; return 200 "%s $hostname"; }
			server { listen 80; return 200; }`, word)
		ns.ApplyApp("web", fmt.Sprintf(`%s, service: {ports: [{port: 8443}]}, routes: [{name: web, host: %s, tls: {}, %s}],
			config: [{name: site, mountPath: /etc/nginx/conf.d, data: {default.conf: %q, crt: %q, key: %q}}],
			rollout: {canary: {drainSeconds: %.0f, steps: [{weight: 50, manual: true}]}}`,
			harness.SitePod, ns.Host(), harness.ViaHTTPRoute, site, certificate, key, harness.Drain.Seconds()))
	}
	release("v1")
	// The gateway itself has no HTTPS listener.
	requireFields(t, ns.WaitReady("app", "web"), map[string]string{".status.url": "http://" + ns.Host()})
	ns.WaitCondition("app", "web", "WarningFree", metav1.ConditionFalse, "GatewayWithoutTLS")
	visitor := ns.Visitor().Start("v1")

	release("v2")
	waitMessage(t, ns, "app", "web", "BackendTLSPolicy web names Service web and not web-canary")
	ns.WaitField("httproute", "web", ".spec.rules[*].backendRefs[*].weight", "100 0")
	if early := visitor.Finish().From("v2"); len(early) > 0 {
		t.Errorf("without its policy, the canary got %d requests", len(early))
	}

	ns.Applyf(backendTLSPolicy, "web-canary")
	ns.WaitFor("app", "web", harness.IsAt("CanaryPaused", 50))
	visitor.Await("/", nil, http.StatusOK, "v2")
	ns.CommandApp("web", "promote", "")
	ns.WaitField("app", "web", ".status.phase", "Released")
	ns.WaitGone("deployment", "web-canary")
	visitor.RequireNoFailures()
}

func TestAccountKeepsThePullSecretsThatAControllerAdds(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	apply := func(secrets, want string) {
		t.Helper()
		ns.ApplyApp("web", httpd+"replicas: 0, serviceAccount: {create: true, imagePullSecrets: ["+secrets+"]}")
		ns.WaitReady("app", "web")
		ns.WaitField("serviceaccount", "web", ".imagePullSecrets[*].name", want)
	}
	apply("{name: a}, {name: b}", "a b")
	apply("{name: a}", "a")
	// A reconcile that is under way can undo the addition. A controller then makes it again.
	ns.WaitFor("serviceaccount", "web", func(account *harness.Object) error {
		if account.Field(".imagePullSecrets[*].name") == "a" {
			ns.Kubectl("patch", "serviceaccount/web", "--field-manager=openshift", "--type=json",
				`--patch=[{"op": "add", "path": "/imagePullSecrets/-", "value": {"name": "added"}}]`)
		}
		if noted := account.GetAnnotations()["workload.fn.crossplane.io/added-pull-secrets"]; noted != "added" {
			return fmt.Errorf("the added pull secrets are %q", noted)
		}
		return nil
	})
	apply("{name: c}", "c added")
	apply("", "added")
}
