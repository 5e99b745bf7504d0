package v1beta1

// The keys of a PodWatcher's Secret. They are fixed, and include the
// destinations, so that no spec can send a Secret's contents elsewhere.
const (
	SecretKeySMTPHost     = "smtp-host"
	SecretKeySMTPPort     = "smtp-port"
	SecretKeySMTPTLS      = "smtp-tls"
	SecretKeySMTPUsername = "smtp-username"
	SecretKeySMTPPassword = "smtp-password"
	SecretKeySMTPFrom     = "smtp-from"
	SecretKeyWebhookURL   = "webhook-url"
	SecretKeyCA           = "ca.crt"
)

// AlertSecretKeys lists every key of a PodWatcher's Secret that is read.
func AlertSecretKeys() []string {
	return []string{
		SecretKeySMTPHost, SecretKeySMTPPort, SecretKeySMTPTLS, SecretKeySMTPUsername,
		SecretKeySMTPPassword, SecretKeySMTPFrom, SecretKeyWebhookURL, SecretKeyCA,
	}
}
