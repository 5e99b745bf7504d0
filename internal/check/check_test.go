package check

import (
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func vector(values ...string) string {
	var elements []string
	for i, value := range values {
		elements = append(elements, fmt.Sprintf(`{"metric": {"pod": "web-%d"}, "value": [1.5, %q]}`, i, value))
	}
	return result("vector", "["+strings.Join(elements, ",")+"]")
}

func result(resultType, value string) string {
	return fmt.Sprintf(`{"status": "success", "data": {"resultType": %q, "result": %s}}`, resultType, value)
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func atMostOne(address string) Command {
	return Command{Address: address, Query: "up", Max: "1", Timeout: time.Minute}
}

func requireVerdict(t *testing.T, c Command, login credentials, wantCode int, want string) (line string) {
	t.Helper()
	code, line := c.check(t.Context(), login)
	if code != wantCode || !strings.Contains(line, want) || strings.ContainsAny(line, "\r\n\x1b") {
		t.Errorf("got %d and %q, want %d and one plain line with %q", code, line, wantCode, want)
	}
	return line
}

func TestVerdicts(t *testing.T) {
	for name, c := range map[string]struct {
		body, min, max string
		code           int
		line           string
	}{
		"under the maximum":   {vector("0.004"), "", "0.01", passed, "Passed: 0.004 is at most 0.01"},
		"at the maximum":      {vector("0.01"), "", "0.01", passed, "Passed"},
		"over the maximum":    {vector("0.011"), "", "0.01", failed, "Failed: 0.011 is above the maximum of 0.01 (pod=web-0)"},
		"at the minimum":      {vector("99"), "99", "", passed, "Passed: 99 is at least 99"},
		"under the minimum":   {vector("-1"), "0", "", failed, "Failed: -1 is below the minimum of 0"},
		"all within":          {vector("2", "1", "3"), "1", "3", passed, "all 3 samples, from 1 to 3, are between 1 and 3"},
		"the last outside":    {vector("2", "1", "4"), "1", "3", failed, "(pod=web-2)"},
		"infinite":            {vector("+Inf"), "", "1", failed, "+Inf is above"},
		"infinite, unbounded": {vector("+Inf"), "1", "", noData, "division by zero"},
		"warnings":            {strings.Replace(vector("0"), "{", `{"warnings": ["a store is down"], `, 1), "", "1", noData, "a store is down"},
		"partial":             {strings.Replace(vector("0"), "{", `{"isPartial": true, `, 1), "", "1", noData, "partial"},
		"infos":               {strings.Replace(vector("0"), "{", `{"infos": ["a hint"], `, 1), "", "1", passed, "Passed"},
		"a scalar":            {result("scalar", `[1.5, "2"]`), "", "1", failed, "2 is above"},
		"no series":           {vector(), "", "1", noData, "No data: the query matched no series"},
		"a null result":       {result("vector", "null"), "", "1", noData, "matched no series"},
		"NaN":                 {vector("NaN"), "", "1", noData, "NaN"},
		"NaN beside a pass":   {vector("NaN", "0"), "", "1", noData, "(pod=web-0)"},
		"NaN beside a fault":  {vector("NaN", "2"), "", "1", failed, "(pod=web-1)"},
		"a range":             {result("matrix", `[{"values": [[1, "0"]]}]`), "", "1", noData, "rate("},
		"a string":            {result("string", `[1, "0"]`), "", "1", noData, "not a number"},
		"a histogram":         {result("vector", `[{"histogram": [1, {"count": "0"}]}]`), "", "1", noData, "histogram_quantile("},
		"no data field":       {`{"status": "success"}`, "", "1", noData, "not a number"},
		"cut short":           {vector("0")[:60], "", "1", noData, "did not answer as Prometheus does"},
		"too large":           {vector("0") + strings.Repeat(" ", maxAnswer), "", "1", noData, "over 1 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			command := atMostOne(serve(t, answering(http.StatusOK, c.body)))
			command.Min, command.Max = c.min, c.max
			requireVerdict(t, command, credentials{}, c.code, c.line)
		})
	}
}

func TestTheQueryStaysText(t *testing.T) {
	const promQL = "sum(rate(a{b=~\"5..\",c=\"%20&time=0#$(X)\"}[1m]))\n+ 1; é"
	command := atMostOne(serve(t, func(w http.ResponseWriter, r *http.Request) {
		if got := r.URL.Query(); r.URL.Path != "/prefix/api/v1/query" || len(got) != 1 || got.Get("query") != promQL || r.Header["Authorization"] != nil {
			t.Errorf("got %s with %v", r.URL, r.Header)
		}
		answering(http.StatusOK, vector("0"))(w, r)
	}) + "/prefix/")
	command.Query = promQL
	requireVerdict(t, command, credentials{}, passed, "Passed")
}

func TestTheTenantIsSent(t *testing.T) {
	command := atMostOne(serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Scope-OrgID") != "shop" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = io.WriteString(w, vector("0"))
	}))
	requireVerdict(t, command, credentials{}, noData, "tenant")
	command.Tenant = "shop"
	requireVerdict(t, command, credentials{}, passed, "Passed")
}

func TestBadAnswersAreNoData(t *testing.T) {
	const private = "a private page"
	raw := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
				_, _ = io.WriteString(conn, text)
				_ = conn.Close()
			}
		}
	}
	for want, handler := range map[string]http.HandlerFunc{
		"refused the query: 1:3: parse error [0m at": answering(400, `{"status": "error", "errorType": "bad_data", "error": "1:3: parse error\n\u001b[0m at"}`),
		"xxx…":                              answering(422, `{"status": "error", "errorType": "execution", "error": "`+strings.Repeat("x", 5000)+`"}`),
		"401 Unauthorized: no credentials":  answering(401, private),
		"ends before /api/v1":               answering(404, private),
		"answered 500":                      answering(500, vector("0")),
		"answered 502":                      answering(502, `{"status": "error", "error": "`+private+`"}`),
		"did not answer as Prometheus does": answering(200, private),
		"not valid HTTP":                    raw(private + "\r\n\r\n"),
		"unexpected EOF":                    raw("HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n" + vector("0")),
	} {
		t.Run(want, func(t *testing.T) {
			if line := requireVerdict(t, atMostOne(serve(t, handler)), credentials{}, noData, want); strings.Contains(line, "private") {
				t.Errorf("the line quotes the answer: %s", line)
			}
		})
	}
}

func TestNoRedirectIsFollowed(t *testing.T) {
	var followed atomic.Bool
	other := serve(t, func(http.ResponseWriter, *http.Request) { followed.Store(true) })
	address := serve(t, http.RedirectHandler(other, http.StatusTemporaryRedirect).ServeHTTP)
	requireVerdict(t, atMostOne(address), credentials{}, noData, "follows no redirect")
	if followed.Load() {
		t.Error("the other server got a request")
	}
}

func TestAServerThatIsDownOrSlow(t *testing.T) {
	down := httptest.NewServer(nil)
	down.Close()
	requireVerdict(t, atMostOne(down.URL), credentials{}, unreachable, "connection refused")

	for _, startsToAnswer := range []bool{false, true} {
		command := atMostOne(serve(t, func(w http.ResponseWriter, r *http.Request) {
			if startsToAnswer {
				_ = http.NewResponseController(w).Flush()
			}
			<-r.Context().Done()
		}))
		command.Timeout = 200 * time.Millisecond
		requireVerdict(t, command, credentials{}, noData, "did not answer within 200ms")
	}
}

func TestCredentialsAreSentAndNeverPrinted(t *testing.T) {
	for header, env := range map[string]map[string]string{
		"Bearer s3cret":              {"CHECK_TOKEN": "s3cret\n"},
		"Basic cmVhZGVyOiBzM2NyZXQg": {"CHECK_USERNAME": "reader\n", "CHECK_PASSWORD": " s3cret \r\n"},
	} {
		for code, format := range map[int]string{
			noData: `{"status": "error", "errorType": "denied", "error": %q}`,
			failed: result("vector", `[{"metric": {"login": %q}, "value": [1, "2"]}]`),
		} {
			address := serve(t, func(w http.ResponseWriter, r *http.Request) {
				got := r.Header.Get("Authorization")
				if got != header {
					t.Errorf("got %q, want %q", got, header)
				}
				username, password, _ := r.BasicAuth()
				_, _ = fmt.Fprintf(w, format, got+" "+username+password)
			})
			line := requireVerdict(t, atMostOne(address), readCredentials(func(name string) string { return env[name] }), code, "[redacted]")
			for _, secret := range []string{"s3cret", "reader", strings.Fields(header)[1]} {
				if strings.Contains(line, secret) {
					t.Errorf("%q shows %q", line, secret)
				}
			}
		}
	}
}

func TestCertificates(t *testing.T) {
	server := httptest.NewUnstartedServer(answering(http.StatusOK, vector("0")))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	ca := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))

	requireVerdict(t, atMostOne(server.URL), credentials{ca: ca}, passed, "Passed")
	requireVerdict(t, atMostOne(server.URL), credentials{}, noData, "unknown authority")
	requireVerdict(t, atMostOne(server.URL), credentials{ca: "text"}, noData, "ca.crt holds no PEM certificate")
}

func TestBadSettingsSendNothing(t *testing.T) {
	address := serve(t, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("got a request for %s", r.URL) })
	for want, edit := range map[string]func(*Command, *credentials){
		"set min, max or both":       func(c *Command, _ *credentials) { c.Max = "" },
		"min 2 is above max 1":       func(c *Command, _ *credentials) { c.Min = "2" },
		`max is "NaN"`:               func(c *Command, _ *credentials) { c.Max = "NaN" },
		"0.01; the query is empty":   func(c *Command, _ *credentials) { c.Max, c.Query = "1%", " " },
		"not an http or https URL":   func(c *Command, _ *credentials) { c.Address = strings.TrimPrefix(address, "http://") },
		"holds credentials":          func(c *Command, _ *credentials) { c.Address = strings.Replace(address, "//", "//me:s3cret@", 1) },
		"has a ? or #":               func(c *Command, _ *credentials) { c.Address += "/other?" },
		"not both":                   func(_ *Command, login *credentials) { login.token, login.username = "s3cret", "me" },
		"address and the credential": func(_ *Command, login *credentials) { login.token = "s3cret\r\nX-Other: 1" },
	} {
		command, login := atMostOne(address), credentials{}
		edit(&command, &login)
		if line := requireVerdict(t, command, login, noData, want); strings.Contains(line, "s3cret") {
			t.Errorf("%q shows the secret", line)
		}
	}
}

func TestRefusedCredentialsAreNotCalledMissing(t *testing.T) {
	requireVerdict(t, atMostOne(serve(t, answering(403, ""))), credentials{token: "old"}, noData, "403 Forbidden: check the Secret's token")
}
