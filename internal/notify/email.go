package notify

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"

	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	submissionPort  = "587"
	implicitTLSPort = 465
)

func sendEmail(ctx context.Context, s secret, to, subject, text string) error {
	client, err := smtpClient(s)
	if err != nil {
		return err
	}
	msg := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if err := msg.To(to); err != nil {
		return fmt.Errorf("%q is not an email address", to)
	}
	if err := msg.From(cmp.Or(s[v1beta1.SecretKeySMTPFrom], to)); err != nil {
		return fmt.Errorf("%s is not an email address", v1beta1.SecretKeySMTPFrom)
	}
	msg.Subject(subject)
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.SetBodyString(mail.TypeTextPlain, text)

	err = client.DialAndSendWithContext(ctx, msg)
	if msg.IsDelivered() {
		// A retry after a botched goodbye would send the message twice.
		return nil
	}
	return err
}

func smtpClient(s secret) (*mail.Client, error) {
	host := s[v1beta1.SecretKeySMTPHost]
	if host == "" {
		return nil, missingKey(v1beta1.SecretKeySMTPHost)
	}
	port, err := strconv.ParseUint(cmp.Or(s[v1beta1.SecretKeySMTPPort], submissionPort), 10, 16)
	if err != nil {
		return nil, fmt.Errorf("%s is not a port number", v1beta1.SecretKeySMTPPort)
	}
	encryption, err := smtpEncryption(s[v1beta1.SecretKeySMTPTLS], int(port))
	if err != nil {
		return nil, err
	}
	config, err := s.tlsConfig()
	if err != nil {
		return nil, err
	}
	config.ServerName = host

	options := []mail.Option{mail.WithPort(int(port)), mail.WithTLSConfig(config), encryption}
	if user := s[v1beta1.SecretKeySMTPUsername]; user != "" {
		// Without encryption, this picks only mechanisms that keep the password off the wire.
		options = append(options, mail.WithSMTPAuth(mail.SMTPAuthAutoDiscover),
			mail.WithUsername(user), mail.WithPassword(s[v1beta1.SecretKeySMTPPassword]))
	}
	return mail.NewClient(host, options...)
}

func smtpEncryption(mode string, port int) (mail.Option, error) {
	switch mode = strings.ToLower(mode); {
	case mode == "tls", mode == "" && port == implicitTLSPort:
		return mail.WithSSL(), nil
	case mode == "starttls":
		return mail.WithTLSPolicy(mail.TLSMandatory), nil
	case mode == "":
		return mail.WithTLSPolicy(mail.TLSOpportunistic), nil
	case mode == "none":
		return mail.WithTLSPolicy(mail.NoTLS), nil
	}
	return nil, fmt.Errorf("%s must be starttls, tls or none", v1beta1.SecretKeySMTPTLS)
}
