package notify

import (
	"crypto/tls"
	"errors"
	"io"
	"log"
	"maps"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http/httptest"
	"net/mail"
	"strings"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/google/go-cmp/cmp"
)

type letter struct {
	From, Subject, Body, Bcc, User string
	To                             []string
	Encrypted                      bool
}

type session struct {
	conn  *smtp.Conn
	inbox chan letter
	letter
}

func (*session) Reset()                   {}
func (*session) Logout() error            { return nil }
func (*session) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *session) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, user, password string) error {
		if password != "hunter2" {
			return errors.New("wrong password " + password)
		}
		s.User = user
		return nil
	}), nil
}

func (s *session) Mail(from string, _ *smtp.MailOptions) error {
	s.From = from
	return nil
}

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if strings.HasPrefix(to, "gone@") {
		return errors.New("no such mailbox")
	}
	s.To = append(s.To, to)
	return nil
}

func (s *session) Data(r io.Reader) error {
	msg, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	body, bodyErr := io.ReadAll(quotedprintable.NewReader(msg.Body))
	s.Body, s.Bcc = strings.TrimSpace(string(body)), msg.Header.Get("Bcc")
	s.Subject, err = new(mime.WordDecoder).DecodeHeader(msg.Header.Get("Subject"))
	_, s.Encrypted = s.conn.TLSConnectionState()
	s.inbox <- s.letter
	return errors.Join(err, bodyErr)
}

// startSMTP starts a server that is plain, or offers "starttls" or "tls", and
// returns the keys of a Secret that leads to it.
func startSMTP(t *testing.T, mode string) (map[string]string, chan letter) {
	t.Helper()
	inbox := make(chan letter, 2)
	server := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) {
		return &session{conn: c, inbox: inbox}, nil
	}))
	server.AllowInsecureAuth, server.ErrorLog = true, log.New(io.Discard, "", 0)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	config := &tls.Config{Certificates: certified.TLS.Certificates, MinVersion: tls.VersionTLS12}
	switch mode {
	case "starttls":
		server.TLSConfig = config
	case "tls":
		listener = tls.NewListener(listener, config)
	}
	go server.Serve(listener) //nolint:errcheck // It ends with Close.
	t.Cleanup(func() { _ = server.Close() })
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	return map[string]string{"smtp-host": host, "smtp-port": port, "ca.crt": caOf(certified)}, inbox
}

func TestEmail(t *testing.T) {
	const ops = "ops@example.com"
	const subject, text = "Alert\r\nBcc: other@example.com", "é\r\n.\r\nMAIL FROM:<other@example.com>"
	type keys = map[string]string
	login := keys{"smtp-username": "watcher", "smtp-password": "hunter2\n"}
	cases := map[string]struct {
		reason, server, to, wantErr string
		keys                        keys
		want                        letter
	}{
		"Relay":       {reason: "A host and a port are enough.", to: ops, want: letter{From: ops}},
		"From":        {reason: "The Secret names the sender.", to: "Ops <" + ops + ">", keys: keys{"smtp-from": "k8s@example.com"}, want: letter{From: "k8s@example.com"}},
		"StartTLS":    {reason: "Encryption is used when offered.", server: "starttls", to: ops, keys: login, want: letter{From: ops, User: "watcher", Encrypted: true}},
		"ImplicitTLS": {reason: "TLS can start with the connection.", server: "tls", to: ops, keys: keys{"smtp-tls": "TLS"}, want: letter{From: ops, Encrypted: true}},
		"NoTLS":       {reason: "Encryption can be declined.", server: "starttls", to: ops, keys: keys{"smtp-tls": "none"}, want: letter{From: ops}},
		"MustEncrypt": {reason: "starttls does not settle for less.", to: ops, keys: keys{"smtp-tls": "starttls"}, wantErr: "STARTTLS"},
		"ClearLogin":  {reason: "A password never goes out in the clear.", to: ops, keys: login, wantErr: "authentication mechanism"},
		"UnknownCA":   {reason: "Certificates are verified.", server: "starttls", to: ops, keys: keys{"ca.crt": ""}, wantErr: "unknown authority"},
		"BadPassword": {reason: "A reply that quotes the password is redacted.", server: "starttls", to: ops, keys: keys{"smtp-username": "watcher", "smtp-password": "hunter22"}, wantErr: "wrong password [smtp-password]"},
		"Rejected":    {reason: "The server's reason is passed on.", to: "gone@example.com", wantErr: "no such mailbox"},
		"BadAddress":  {reason: "An address is one address.", to: ops + "\r\nBcc: other@example.com", wantErr: "is not an email address"},
		"NoHost":      {reason: "The missing key is named.", to: ops, keys: keys{"smtp-host": ""}, wantErr: "has no key smtp-host"},
		"BadPort":     {reason: "The bad key is named.", to: ops, keys: keys{"smtp-port": "70000"}, wantErr: "smtp-port is not a port number"},
		"BadMode":     {reason: "The choices are named.", to: ops, keys: keys{"smtp-tls": "yes"}, wantErr: "smtp-tls must be starttls, tls or none"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			secret, inbox := startSMTP(t, tc.server)
			maps.Copy(secret, tc.keys)
			_, err := run(t, Command{Channel: "email", To: tc.to, Subject: subject, Text: text}, secret)
			checkError(t, tc.reason, err, tc.wantErr)
			var want, got []letter
			if tc.wantErr == "" {
				tc.want.To, tc.want.Subject, tc.want.Body = []string{ops}, subject, text
				want = append(want, tc.want)
			}
			for len(inbox) > 0 {
				got = append(got, <-inbox)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s\n-want +got:\n%s", tc.reason, diff)
			}
		})
	}
}
