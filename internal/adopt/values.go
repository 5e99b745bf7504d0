package adopt

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/internal/manifest"
)

const (
	redacted = "REDACTED"
	// A shorter value is a part of some secret by chance.
	minSecretPart = 4
	// A shorter password is a part of some manifest by chance.
	minPassword = 8
)

var (
	secretKey = regexp.MustCompile(`(?i)passw|pwd|pass$|secret|token|credential|(api|access|private|master|license|encryption|signing)[-_]?key|^key$|salt`)
	// referenceKey matches the keys whose values only name a Secret, or a key in it.
	referenceKey = regexp.MustCompile(`(?i)^existing|secret[-_]?(name|ref)s?$|pullsecrets?$`)
	// secretsKey matches the keys of maps in which any entry may be a secret, which a Secret may hold only as a hash.
	secretsKey  = regexp.MustCompile(`(?i)(passwords|secrets|tokens|credentials|keys)$`)
	secretValue = regexp.MustCompile(`://[^/@\s]*:[^/@\s]+@|PRIVATE KEY-----`)
)

// valuesOf returns a release's values, without those that are in one of the Secrets or look as if they should be.
func valuesOf(values map[string]any, secrets []*object) ([]byte, error) {
	var known []string
	for _, o := range secrets {
		for _, value := range manifest.Child(o.Object, "data") {
			text, _ := value.(string)
			decoded, _ := base64.StdEncoding.DecodeString(text) // What is not Base64 is known as it is written.
			known = append(known, text, oneLine(string(decoded)))
		}
		for _, value := range manifest.Child(o.Object, "stringData") {
			known = append(known, oneLine(fmt.Sprint(value)))
		}
	}
	out, err := yaml.Marshal(redact(values, "", known))
	return append([]byte("# The values of the release. Those that may be secret read "+redacted+".\n"), out...), err
}

func redact(value any, key string, known []string) any {
	switch v := value.(type) {
	case map[string]any:
		out := map[string]any{}
		for name, item := range v {
			switch variable, isNamed := v["name"].(string); {
			case name != "name" && secretsKey.MatchString(key) && !secretKey.MatchString(name) && !referenceKey.MatchString(name):
				out[name] = redact(item, key, known)
			case name != "value":
				out[name] = redact(item, name, known)
			case isNamed:
				out[name] = redact(item, variable, known)
			default:
				out[name] = redact(item, key, known)
			}
		}
		return out
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = redact(item, key, known)
		}
		return out
	case nil, bool:
		return v
	}
	text, forms := oneLine(fmt.Sprint(value)), formsOf(fmt.Sprint(value))
	isKnown := slices.ContainsFunc(known, func(secret string) bool {
		isPart := len(text) >= minSecretPart && slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(secret, form) })
		return secret == text || isPart || len(secret) >= minSecretPart && strings.Contains(text, secret)
	})
	looksSecret := secretKey.MatchString(key) && !referenceKey.MatchString(key) || secretValue.MatchString(text)
	if text != "" && (isKnown || looksSecret) {
		return redacted
	}
	return value
}

// passwordsIn returns the values of Secrets that are secret by their keys, in each form that another object may have them in.
func passwordsIn(secrets []*object) (forms []string) {
	for _, o := range secrets {
		for _, field := range []string{"data", "stringData"} {
			for key, value := range manifest.Child(o.Object, field) {
				text := fmt.Sprint(value)
				if decoded, err := base64.StdEncoding.DecodeString(text); field == "data" && err == nil {
					text = string(decoded)
				}
				// A password such as postgres is in every name, and no secret.
				if text = strings.TrimSpace(text); secretKey.MatchString(key) && len(text) >= minPassword && !strings.Contains(o.GetName(), text) {
					forms = append(forms, formsOf(text)...)
				}
			}
		}
	}
	return forms
}

// hasAny reports whether one of the parts is in a text at any depth.
func hasAny(value any, parts []string) bool {
	has := func(item any) bool { return hasAny(item, parts) }
	switch v := value.(type) {
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(v)), has)
	case []any:
		return slices.ContainsFunc(v, has)
	case string:
		text := oneLine(v)
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
	}
	return false
}

// oneLine makes texts comparable that are indented or folded differently.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// formsOf returns the ways in which a value may be written into a file or a URL that a Secret holds.
func formsOf(text string) (forms []string) {
	quoted, _ := json.Marshal(text) // It is a string.
	for _, form := range []string{
		text, strings.ReplaceAll(text, "'", "''"), string(quoted), strconv.Quote(text), url.QueryEscape(text), base64.StdEncoding.EncodeToString([]byte(text)),
	} {
		forms = append(forms, oneLine(form))
	}
	return forms
}
