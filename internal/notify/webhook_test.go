package notify

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWebhook(t *testing.T) {
	received := make(chan map[string]any, 1)
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasPrefix(r.URL.Path, "/busy"):
			http.Error(w, r.URL.Path, http.StatusTooManyRequests)
		case strings.HasPrefix(r.URL.Path, "/moved"):
			http.Redirect(w, r, "/hunter2", http.StatusFound)
		default:
			var body map[string]any
			if err := json.NewDecoder(r.Body).Decode(&body); err != nil || r.Header.Get("Content-Type") != "application/json" {
				t.Errorf("got a request that is not JSON: %v", err)
			}
			received <- body
		}
	})
	plain, secure, closed := httptest.NewServer(handler), httptest.NewTLSServer(handler), httptest.NewServer(handler)
	defer plain.Close()
	defer secure.Close()
	closed.Close()

	cases := map[string]struct {
		reason, url, ca, wantErr string
		optional, wantSent       bool
	}{
		"Sent":      {reason: "The text arrives with Slack's markup escaped.", url: plain.URL + "/hunter2\n", wantSent: true},
		"PrivateCA": {reason: "The Secret's authority is trusted.", url: secure.URL, ca: caOf(secure), wantSent: true},
		"UnknownCA": {reason: "Certificates are verified.", url: secure.URL + "/hunter2", wantErr: "unknown authority"},
		"BadCA":     {reason: "A ca.crt that is none is named.", url: secure.URL, ca: "x", wantErr: "ca.crt holds no PEM certificate"},
		"Refused":   {reason: "A refusal fails, for a retry.", url: plain.URL + "/busy/hunter2", wantErr: "it answered 429 Too Many Requests"},
		"Redirect":  {reason: "A redirect is not a delivery.", url: plain.URL + "/moved", wantErr: "it answered 302 Found"},
		"Down":      {reason: "The URL stays out of the error.", url: closed.URL + "/hunter2", wantErr: "connection refused"},
		"NotAURL":   {reason: "The value stays out of the error.", url: "hunter2", wantErr: "webhook-url is not an http or https URL"},
		"NoKey":     {reason: "The only channel must be set up.", wantErr: "does not exist or has no key webhook-url"},
		"Optional":  {reason: "Email alone needs no webhook.", optional: true},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := Command{Channel: "webhook", Subject: "Alert", Text: `<!channel> & "*x*"`, Optional: tc.optional}
			out, err := run(t, c, map[string]string{"webhook-url": tc.url, "ca.crt": tc.ca})
			checkError(t, tc.reason, err, tc.wantErr)
			if sent := len(received) == 1; sent != tc.wantSent || sent != strings.HasPrefix(out, "Sent") {
				t.Fatalf("%s\nsent is %t, with the output %q", tc.reason, sent, out)
			}
			if !tc.wantSent {
				return
			}
			want := map[string]any{"text": "Alert\n" + `&lt;!channel&gt; &amp; "*x*"`, "mrkdwn": false}
			if diff := cmp.Diff(want, <-received); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}
