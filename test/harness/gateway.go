package harness

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/client-go/rest"
)

// The fields of a route, for a YAML flow mapping, with which the test cluster's gateway serves it.
const (
	ViaIngress   = "ingressClassName: traefik"
	ViaHTTPRoute = "gateway: {name: traefik, namespace: gateway}"
)

// Host is a host name that only this namespace's routes have.
func (ns *Namespace) Host() string {
	return ns.Name + ".test"
}

// An Answer is what became of one request through the gateway.
type Answer struct {
	Sent time.Time
	// Status is 0 if there was no answer. Then Body has the error.
	Status int
	Body   string
}

// Word is the first of the body.
func (a Answer) Word() string {
	word, _, _ := strings.Cut(a.Body, " ")
	return word
}

func (a Answer) String() string {
	return fmt.Sprintf("%s %d %s", a.Sent.Format("15:04:05.000"), a.Status, a.Body)
}

// Answers are in the order of their arrival.
type Answers []Answer

// Where returns those that match.
func (all Answers) Where(match func(Answer) bool) Answers {
	return slices.DeleteFunc(slices.Clone(all), func(a Answer) bool { return !match(a) })
}

// From returns those whose body starts with this word.
func (all Answers) From(word string) Answers {
	return all.Where(func(a Answer) bool { return a.Word() == word })
}

// Since returns those to requests that were sent after a time.
func (all Answers) Since(start time.Time) Answers {
	return all.Where(func(a Answer) bool { return a.Sent.After(start) })
}

// Failed returns those that are not 200 OK.
func (all Answers) Failed() Answers {
	return all.Where(func(a Answer) bool { return a.Status != http.StatusOK })
}

// Share is the percentage whose body starts with this word.
func (all Answers) Share(word string) float64 {
	return 100 * float64(len(all.From(word))) / float64(len(all))
}

// A Visitor sends requests for a namespace's Host through the gateway, and keeps every answer.
type Visitor struct {
	t       testing.TB
	gateway string
	host    string
	client  *http.Client

	inFlight sync.RWMutex
	lock     sync.Mutex
	answers  Answers
}

// Visitor sends nothing yet. Without a gateway the test is skipped.
func (ns *Namespace) Visitor() *Visitor {
	ns.t.Helper()
	client := &http.Client{Timeout: 20 * time.Second, Transport: &http.Transport{}}
	ns.t.Cleanup(client.CloseIdleConnections)
	return &Visitor{t: ns.t, gateway: Env(ns.t, "E2E_GATEWAY"), host: ns.Host(), client: client}
}

// At sends to another host name through the same gateway.
func (v *Visitor) At(host string) *Visitor {
	return &Visitor{t: v.t, gateway: v.gateway, host: host, client: v.client}
}

// ServiceVisitor sends to a Service's port, through the API server, which picks one of the Service's ready endpoints.
func (ns *Namespace) ServiceVisitor(service string, port int) *Visitor {
	ns.t.Helper()
	config := rest.CopyConfig(ns.client.config)
	config.Timeout = 20 * time.Second
	client, err := rest.HTTPClientFor(config)
	check(ns.t, err)
	return &Visitor{t: ns.t, gateway: fmt.Sprintf("%s/api/v1/namespaces/%s/services/%s:%d/proxy", config.Host, ns.Name, service, port), client: client}
}

// Get sends one request whose answer is not kept. A header named Host replaces the namespace's.
func (v *Visitor) Get(path string, header http.Header) Answer {
	answer := Answer{Sent: time.Now()}
	request, err := http.NewRequest(http.MethodGet, v.gateway+path, nil)
	if err != nil {
		panic(err)
	}
	if request.Host = header.Get("Host"); request.Host == "" {
		request.Host = v.host
	}
	maps.Copy(request.Header, header)
	response, err := v.client.Do(request)
	var body []byte
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(response.Body)
	}
	if err != nil {
		answer.Body = err.Error()
		return answer
	}
	answer.Status, answer.Body = response.StatusCode, strings.TrimSpace(string(body))
	return answer
}

// Await waits until a request gets this status, and a body that starts with this word.
func (v *Visitor) Await(path string, header http.Header, status int, word string) {
	v.t.Helper()
	Eventually(v.t, func() error {
		if a := v.Get(path, header); a.Status != status || a.Word() != word {
			return fmt.Errorf("%s answered %s, want %d %s", path, a, status, word)
		}
		return nil
	})
}

// Start sends 20 requests a second for /, from the first success until the test ends.
func (v *Visitor) Start(word string) *Visitor {
	v.t.Helper()
	return v.StartEvery(50*time.Millisecond, word)
}

// StartEvery is Start at another pace.
func (v *Visitor) StartEvery(pause time.Duration, word string) *Visitor {
	v.t.Helper()
	v.Await("/", nil, http.StatusOK, word)
	var requests sync.WaitGroup
	v.t.Cleanup(requests.Wait)
	requests.Go(func() {
		// A request that hangs must not hold up the next, or an outage would count as one failure.
		for ctx := v.t.Context(); ctx.Err() == nil; time.Sleep(pause) {
			requests.Go(v.visit)
		}
	})
	return v
}

func (v *Visitor) visit() {
	v.inFlight.RLock()
	defer v.inFlight.RUnlock()
	answer := v.Get("/", nil)
	v.lock.Lock()
	defer v.lock.Unlock()
	v.answers = append(v.answers, answer)
}

// Answers returns all that have arrived.
func (v *Visitor) Answers() Answers {
	v.lock.Lock()
	defer v.lock.Unlock()
	return slices.Clone(v.answers)
}

// Sample sends 400 requests for / beside the steady ones, and returns the answers to both.
func (v *Visitor) Sample() Answers {
	start := time.Now()
	for range 400 {
		v.visit()
	}
	return v.Answers().Since(start)
}

// Finish goes on for as long as the gateway may lag, waits for requests that hang, and returns all answers.
func (v *Visitor) Finish() Answers {
	time.Sleep(2 * time.Second)
	v.inFlight.Lock()
	defer v.inFlight.Unlock()
	return v.Answers()
}

// RequireNoFailures fails the test if any request has failed, other than with the page of one of these words.
func (v *Visitor) RequireNoFailures(except ...string) {
	v.t.Helper()
	all := v.Finish()
	failed := all.Failed().Where(func(a Answer) bool { return !slices.Contains(except, a.Word()) })
	if len(failed) > 0 {
		v.t.Errorf("%d of %d requests failed, the last at %s. The first: %q", len(failed), len(all), failed[len(failed)-1], failed[:min(len(failed), 10)])
		return
	}
	v.t.Logf("none of %d requests was lost", len(all))
}

// SiteConf has nginx answer every path with a status, a word and the pod's name. It is ready whatever the status.
func SiteConf(word string, status int) string {
	return fmt.Sprintf(`server { listen 80; location / { return %d "%s $hostname"; } location = /ready { return 200; } }`, status, word)
}

// Site holds the field of an App that mounts a SiteConf.
func Site(word string, status int) string {
	return fmt.Sprintf("config: [{name: site, mountPath: /etc/nginx/conf.d, data: {default.conf: %q}}]", SiteConf(word, status))
}

// SitePod holds the other fields of such an App, with which it loses no request in a rollout.
const SitePod = `image: nginx:1.25, port: 80, readinessProbe: {httpGet: {path: /ready, port: 80}, periodSeconds: 1, timeoutSeconds: 10}, ` +
	`lifecycle: {preStop: {sleep: {seconds: 10}}}`
