package e2e

import (
	"encoding/json"
	"io"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/emersion/go-smtp"

	"github.com/function-workload/function-workload/test/harness"
)

var alertLine = regexp.MustCompile(`Pod '.*' in namespace '.*' has restarted \d+ times!`)

// An alertReceiver is a server that pods can reach, and the alerts that it got.
type alertReceiver struct {
	net.Listener

	refusing atomic.Bool
	mu       sync.Mutex
	alerts   []string
}

func newAlertReceiver(t *testing.T) *alertReceiver {
	t.Helper()
	listener, err := net.Listen("tcp", net.JoinHostPort(harness.HostIP(t), "0"))
	if err != nil {
		t.Fatal(err)
	}
	return &alertReceiver{Listener: listener}
}

func (r *alertReceiver) receive(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.alerts = append(r.alerts, alertLine.FindAllString(text, -1)...)
}

func (r *alertReceiver) received() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.alerts)
}

func startAlertWebhook(t *testing.T) *alertReceiver {
	t.Helper()
	r := newAlertReceiver(t)
	server := &httptest.Server{Listener: r, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		var message struct {
			Text string `json:"text"`
		}
		if r.refusing.Load() || json.NewDecoder(req.Body).Decode(&message) != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		r.receive(message.Text)
	})}}
	server.Start()
	t.Cleanup(server.Close)
	return r
}

func startAlertMailbox(t *testing.T, address string) *alertReceiver {
	t.Helper()
	r := newAlertReceiver(t)
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return alertMailbox{r, address}, nil }))
	go func() { _ = server.Serve(r) }()
	t.Cleanup(func() { _ = server.Close() })
	return r
}

type alertMailbox struct {
	receiver *alertReceiver
	address  string
}

func (alertMailbox) Reset()                               {}
func (alertMailbox) Logout() error                        { return nil }
func (alertMailbox) Mail(string, *smtp.MailOptions) error { return nil }

func (m alertMailbox) Rcpt(to string, _ *smtp.RcptOptions) error {
	if to != m.address {
		return &smtp.SMTPError{Code: 550, Message: "no such mailbox"}
	}
	return nil
}

func (m alertMailbox) Data(r io.Reader) error {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(quotedprintable.NewReader(message.Body))
	m.receiver.receive(string(body))
	return err
}
