package check

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/function-workload/function-workload/internal/trust"
)

// maxAnswer is some thousands of series, and small enough to decode within the Job's memory limit.
const maxAnswer = 1 << 20

func newRequest(ctx context.Context, address, promQL string) (*http.Request, error) {
	var errs []error
	// The address is not quoted: it may hold a password.
	base, err := url.Parse(address)
	switch {
	case err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https":
		errs = append(errs, errors.New("the address is not an http or https URL: write it as in http://prometheus.monitoring:9090"))
	case base.User != nil:
		errs = append(errs, errors.New("the address holds credentials: put them in the Secret"))
	case strings.ContainsAny(address, "?#"):
		errs = append(errs, errors.New("the address has a ? or #: end it with its path"))
	}
	if strings.TrimSpace(promQL) == "" {
		errs = append(errs, errors.New("the query is empty: write one in PromQL"))
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	endpoint := base.JoinPath("api/v1/query")
	endpoint.RawQuery = url.Values{"query": {promQL}}.Encode()
	return http.NewRequestWithContext(ctx, http.MethodGet, endpoint.String(), nil)
}

// query quotes nothing of an answer but Prometheus' own error, so that a check cannot be used to read other servers.
func query(request *http.Request, login credentials) ([]sample, error) {
	config, err := trust.Config(login.ca)
	if err != nil {
		return nil, err
	}
	client := &http.Client{
		Transport: &http.Transport{TLSClientConfig: config, Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, MaxResponseHeaderBytes: maxAnswer},
		// The platform's policy has allowed this address, and no other.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	if authorization := login.authorization(); authorization != "" {
		request.Header.Set("Authorization", authorization)
	}
	host := request.URL.Host
	response, err := client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("cannot query %s: %w", host, cause(err))
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the answer of %s: %w", host, cause(err))
	}
	if len(body) > maxAnswer {
		return nil, fmt.Errorf("the answer of %s is over %d MiB: aggregate the series, as with max(…)", host, maxAnswer>>20)
	}

	var a answer
	decoded := json.Unmarshal(body, &a) == nil
	switch status := response.StatusCode; {
	case decoded && a.Status == "error" && a.ErrorType != "":
		return nil, fmt.Errorf("%s refused the query: %s", host, login.redact(a.Error))
	case status != http.StatusOK:
		return nil, fmt.Errorf("%s answered %d %s%s", host, status, http.StatusText(status), advice(status, login))
	case !decoded || a.Status != "success":
		return nil, fmt.Errorf("%s did not answer as Prometheus does: check the address", host)
	}
	if a.IsPartial || len(a.Warnings) > 0 {
		return nil, fmt.Errorf("the answer of %s may lack series: %s", host, login.redact(cmp.Or(strings.Join(a.Warnings, "; "), "it is marked as partial")))
	}
	return a.samples()
}

// cause keeps the errors of the network and of certificates. Those of HTTP quote the URL, or what the server sent.
func cause(err error) error {
	if network, ok := errors.AsType[*net.OpError](err); ok {
		return network
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return certificate
	}
	for _, known := range []error{context.DeadlineExceeded, http.ErrSchemeMismatch, io.ErrUnexpectedEOF} {
		if errors.Is(err, known) {
			return known
		}
	}
	return errors.New("the exchange was not valid HTTP: check the address and the credentials")
}

func advice(status int, login credentials) string {
	const orTenant = ". A server with several tenants, such as Mimir, needs the check's tenant"
	switch denied := status == http.StatusUnauthorized || status == http.StatusForbidden; {
	case denied && login.authorization() == "":
		return ": no credentials were sent, so set secretName to a Secret that exists and has the key token, or username and password" + orTenant
	case denied:
		return ": check the Secret's token, or its username and password" + orTenant
	case status == http.StatusNotFound:
		return ": check the address, which ends before /api/v1"
	case status >= http.StatusMultipleChoices && status < http.StatusBadRequest:
		return ": a check follows no redirect, so give the final address"
	default:
		return ""
	}
}
