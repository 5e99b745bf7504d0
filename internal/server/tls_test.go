package server

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
)

// certify signs template with issuer, or with its own key if issuer is nil.
func certify(t *testing.T, template *x509.Certificate, issuer *tls.Certificate) tls.Certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	if issuer == nil {
		issuer = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer.Leaf, key.Public(), issuer.PrivateKey)
	must(t, err)
	leaf, err := x509.ParseCertificate(der)
	must(t, err)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}
}

type authority struct{ root tls.Certificate }

func newAuthority(t *testing.T) authority {
	t.Helper()
	return authority{certify(t, &x509.Certificate{
		Subject: pkix.Name{CommonName: "test CA"}, NotAfter: time.Now().Add(time.Hour),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}, nil)}
}

func (a authority) issue(t *testing.T, validFor time.Duration) tls.Certificate {
	t.Helper()
	return certify(t, &x509.Certificate{NotAfter: time.Now().Add(validFor), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}, &a.root)
}

// install writes a server's files, as Crossplane's Secret holds them.
func (a authority) install(t *testing.T, dir string) {
	t.Helper()
	server := a.issue(t, time.Hour)
	key, err := x509.MarshalPKCS8PrivateKey(server.PrivateKey)
	must(t, err)
	for name, block := range map[string]*pem.Block{
		"tls.crt": {Type: "CERTIFICATE", Bytes: server.Leaf.Raw},
		"tls.key": {Type: "PRIVATE KEY", Bytes: key},
		"ca.crt":  {Type: "CERTIFICATE", Bytes: a.root.Leaf.Raw},
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(block), 0o600))
	}
}

// client trusts this authority's servers and presents the given certificates.
func (a authority) client(certificates ...tls.Certificate) grpc.DialOption {
	roots := x509.NewCertPool()
	roots.AddCert(a.root.Leaf)
	return grpc.WithTransportCredentials(credentials.NewTLS(&tls.Config{RootCAs: roots, Certificates: certificates, MinVersion: tls.VersionTLS12}))
}

func startTLS(t *testing.T, ca authority) (address, dir string) {
	t.Helper()
	dir = t.TempDir()
	ca.install(t, dir)
	creds, err := mutualTLS(dir, logging.NewNopLogger())
	must(t, err)
	return start(t, echoTag, options{creds: creds}).address, dir
}

func served(t *testing.T, conn *grpc.ClientConn) bool {
	t.Helper()
	_, err := call(t.Context(), conn, request("", 0))
	return err == nil
}

func TestOnlyClientsWithAValidCertificateAreServed(t *testing.T) {
	ca := newAuthority(t)
	address, _ := startTLS(t, ca)

	for name, tc := range map[string]struct {
		client grpc.DialOption
		want   bool
	}{
		"Valid":         {ca.client(ca.issue(t, time.Hour)), true},
		"NoCertificate": {ca.client(), false},
		"OtherCA":       {ca.client(newAuthority(t).issue(t, time.Hour)), false},
		"Expired":       {ca.client(ca.issue(t, -time.Hour)), false},
		"PlainText":     {grpc.WithTransportCredentials(insecure.NewCredentials()), false},
	} {
		if got := served(t, dial(t, address, tc.client)); got != tc.want {
			t.Errorf("%s: served = %t, want %t", name, got, tc.want)
		}
	}
}

func TestCertificatesReload(t *testing.T) {
	old, rotated := newAuthority(t), newAuthority(t)
	address, dir := startTLS(t, old)
	established := dial(t, address, old.client(old.issue(t, time.Hour)))
	if !served(t, established) {
		t.Fatal("a valid client was refused")
	}

	rotated.install(t, dir)
	if !served(t, dial(t, address, rotated.client(rotated.issue(t, time.Hour)))) {
		t.Error("a client of the new CA was refused")
	}
	if served(t, dial(t, address, rotated.client(old.issue(t, time.Hour)))) {
		t.Error("a client of the old CA could still connect")
	}
	if !served(t, established) {
		t.Error("the rotation broke an open connection")
	}

	must(t, os.WriteFile(filepath.Join(dir, "tls.key"), []byte("half written"), 0o600))
	if !served(t, dial(t, address, rotated.client(rotated.issue(t, time.Hour)))) {
		t.Error("a broken file replaced the last good certificates")
	}
}

func TestBrokenCertificatesStopTheStart(t *testing.T) {
	for _, name := range []string{"tls.crt", "tls.key", "ca.crt"} {
		dir := t.TempDir()
		newAuthority(t).install(t, dir)
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("not PEM"), 0o600))

		if _, err := mutualTLS(dir, logging.NewNopLogger()); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("broken %s: got %v, want an error that names it", name, err)
		}
	}
}
