package harness

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// Queries stands before the test cluster's Prometheus, and notes when it answers an ErrorRateQuery with more than 1%.
type Queries struct {
	// Address is where pods reach it.
	Address string

	lock     sync.Mutex
	breaches []time.Time
}

var sampleValue = regexp.MustCompile(`"value":\[[\d.]+,"([^"]+)"\]`)

// WatchQueries serves until the test ends.
func WatchQueries(t testing.TB) *Queries {
	t.Helper()
	q := &Queries{}
	target, err := url.Parse(Env(t, "E2E_PROMETHEUS"))
	check(t, err)
	target.Host = net.JoinHostPort(HostIP(t), target.Port()) // It runs on the node.
	proxy := &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Header.Del("Accept-Encoding")
		},
		ModifyResponse: q.note,
	}
	listener, err := net.Listen("tcp", HostIP(t)+":0")
	check(t, err)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: proxy}}
	server.Start()
	t.Cleanup(server.Close)
	q.Address = server.URL
	return q
}

func (q *Queries) note(r *http.Response) error {
	body, err := io.ReadAll(r.Body)
	_ = r.Body.Close()
	r.Body = io.NopCloser(bytes.NewReader(body))
	if match := sampleValue.FindSubmatch(body); match != nil && strings.Contains(r.Request.URL.RawQuery, "traefik") {
		if rate, _ := strconv.ParseFloat(string(match[1]), 64); rate > 0.01 {
			q.lock.Lock()
			defer q.lock.Unlock()
			q.breaches = append(q.breaches, time.Now())
		}
	}
	return err
}

// Breaches returns the times of those answers since a time.
func (q *Queries) Breaches(since time.Time) []time.Time {
	q.lock.Lock()
	defer q.lock.Unlock()
	return slices.DeleteFunc(slices.Clone(q.breaches), func(t time.Time) bool { return t.Before(since) })
}
