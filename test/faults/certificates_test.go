package faults

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/test/harness"
)

// This follows docs/operating.md: it replaces the authority, and so every certificate.
func TestCertificatesRotated(t *testing.T) {
	s := newScene(t)
	function := s.functionPod()
	running := s.system.PodUIDs(harness.FunctionSelector(t))
	oldClient := s.clientConfig()
	if err := greet(function, oldClient); err != nil {
		t.Fatalf("the function refuses Crossplane's certificate: %v", err)
	}

	s.stop("crossplane", crossplanePods)
	for _, secret := range s.system.List("secret", "") {
		if name := secret.GetName(); name == "crossplane-root-ca" || strings.Contains(name, "-tls-") {
			s.system.Patch("secret", name, "data: null")
		}
	}
	s.edit(newImage)
	s.start("crossplane")
	s.waitPods(crossplanePods, 1, nil)
	s.refreshFunctionSecrets()

	newClient := s.clientConfig()
	if newClient.RootCAs.Equal(oldClient.RootCAs) {
		t.Fatal("the authority has not changed")
	}
	harness.Eventually(t, func() error { return greet(function, newClient) })
	s.waitLanded(newImage)

	for name, certificates := range map[string][]tls.Certificate{"no certificate": nil, "the old certificate": oldClient.Certificates} {
		client := newClient.Clone()
		client.Certificates = certificates
		if err := greet(function, client); err == nil || !strings.Contains(err.Error(), "remote error: tls:") {
			t.Errorf("the function must refuse a client with %s, but the result is: %v", name, err)
		}
	}
	if diff := cmp.Diff(running, s.system.PodUIDs(harness.FunctionSelector(t))); diff != "" {
		t.Errorf("the function restarted to load its certificates: -before, +after:\n%s", diff)
	}
	s.requireUnharmed()
}

// refreshFunctionSecrets gets every function's new certificate into its pods.
func (s *scene) refreshFunctionSecrets() {
	s.t.Helper()
	for _, function := range s.system.List(functionKind, "") {
		s.system.WaitFor("secret", function.GetName()+"-tls-server", func(secret *harness.Object) error {
			if len(harness.As[corev1.Secret](secret).Data) == 0 {
				return fmt.Errorf("%s has no new certificate yet", function.GetName())
			}
			return nil
		})
		for _, pod := range s.system.Pods("pkg.crossplane.io/function=" + function.GetName()) {
			if function.GetName() == harness.FunctionName(s.t) {
				// The kubelet refreshes a mounted Secret within two minutes, or as soon as the pod changes.
				s.system.Patch("pod", pod.GetName(), fmt.Sprintf("metadata: {annotations: {refreshed-for: %s}}", s.Name))
			} else {
				// Functions on the SDK's server read their certificates only at start-up.
				s.system.Delete("pod", pod.GetName())
			}
		}
	}
}

// clientConfig is what Crossplane calls the function with.
func (s *scene) clientConfig() *tls.Config {
	s.t.Helper()
	data := harness.As[corev1.Secret](s.system.Get("secret", "crossplane-tls-client")).Data
	certificate, err := tls.X509KeyPair(data["tls.crt"], data["tls.key"])
	if err != nil {
		s.t.Fatal(err)
	}
	authority := x509.NewCertPool()
	authority.AppendCertsFromPEM(data["ca.crt"])
	return &tls.Config{
		Certificates: []tls.Certificate{certificate},
		RootCAs:      authority,
		ServerName:   harness.FunctionName(s.t) + "." + s.system.Name,
		NextProtos:   []string{"h2"},
	}
}

// greet connects to a function's pod, and reads the first byte that it sends:
// in TLS 1.3, only that tells a client whether it was accepted.
func greet(pod *harness.Object, config *tls.Config) error {
	dialer := &net.Dialer{Deadline: time.Now().Add(20 * time.Second)}
	conn, err := tls.DialWithDialer(dialer, "tcp", net.JoinHostPort(pod.Field(".status.podIP"), "9443"), config)
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := conn.SetReadDeadline(dialer.Deadline); err != nil {
		return err
	}
	_, err = conn.Read(make([]byte, 1))
	return err
}
