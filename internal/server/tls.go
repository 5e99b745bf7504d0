package server

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/crossplane/function-sdk-go/logging"
	"google.golang.org/grpc/credentials"
)

// mutualTLS returns credentials that read dir anew for each connection, so a
// rotated Secret needs no restart. Crossplane keeps its connections, which makes
// this cheaper than watching the files.
func mutualTLS(dir string, log logging.Logger) (credentials.TransportCredentials, error) {
	first, err := loadTLS(dir)
	if err != nil {
		return nil, err
	}
	var lastGood atomic.Pointer[tls.Config]
	lastGood.Store(first)

	return credentials.NewTLS(&tls.Config{
		MinVersion: tls.VersionTLS12,
		GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) {
			if config, err := loadTLS(dir); err != nil {
				log.Info("Cannot reload certificates; keeping the previous ones", "error", err)
			} else {
				lastGood.Store(config)
			}
			return lastGood.Load(), nil
		},
	}), nil
}

func loadTLS(dir string) (*tls.Config, error) {
	certificate, err := tls.LoadX509KeyPair(filepath.Join(dir, "tls.crt"), filepath.Join(dir, "tls.key"))
	if err != nil {
		return nil, fmt.Errorf("cannot load tls.crt and tls.key from %s: %w", dir, err)
	}
	caPath := filepath.Join(dir, "ca.crt")
	ca, err := os.ReadFile(caPath)
	if err != nil {
		return nil, fmt.Errorf("cannot read the CA for client certificates: %w", err)
	}
	clientCAs := x509.NewCertPool()
	if !clientCAs.AppendCertsFromPEM(ca) {
		return nil, fmt.Errorf("cannot find a PEM certificate in %s", caPath)
	}
	return &tls.Config{
		MinVersion:   tls.VersionTLS12,
		Certificates: []tls.Certificate{certificate},
		ClientCAs:    clientCAs,
		ClientAuth:   tls.RequireAndVerifyClientCert,
		// Every connection proves itself against today's CA.
		SessionTicketsDisabled: true,
	}, nil
}
