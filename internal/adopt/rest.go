package adopt

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
)

func isSecret(o *object) bool { return manifest.KindOf(o) == secretKind }

// writeManifest writes a live object for Git, without the marks of the tools and of a move.
func writeManifest(w io.Writer, live *object) error {
	o := live.DeepCopy()
	unguard(o)
	untrack(o)
	o.SetOwnerReferences(nil)
	for _, key := range append([]string{annotationOrigin}, helmAnnotations...) {
		setAnnotation(o, key, "")
	}
	// A manifest with what controllers fill in would undo their next change.
	if o.Object["aggregationRule"] != nil {
		delete(o.Object, "rules")
	}
	if managers.IsInjected(o.GetManagedFields(), "caBundle") {
		dropField(o.Object, "caBundle")
	}
	return importer.WritePlain(w, o)
}

func dropField(value any, name string) {
	switch v := value.(type) {
	case map[string]any:
		delete(v, name)
		for _, item := range v {
			dropField(item, name)
		}
	case []any:
		for _, item := range v {
			dropField(item, name)
		}
	}
}

// restOf returns what stays behind as manifests. A Secret gets only a comment: applying one without its data could empty it.
func restOf(objects []*object) ([]byte, error) {
	var out bytes.Buffer
	for _, o := range objects {
		switch id := manifest.IDOf(o); {
		case isSecret(o) || importer.HoldsSecret(o.Object):
			fmt.Fprintf(&out, "# %q is left out, since it has secret data.\n", id.String())
		case o.GetKind() == "Job" || o.GetKind() == "Pod":
			fmt.Fprintf(&out, "# %q is left out, since it would run again.\n", id.String())
		default:
			if err := writeManifest(&out, o); err != nil {
				return nil, err
			}
		}
	}
	return out.Bytes(), nil
}

const (
	redacted = "REDACTED"
	// A shorter value is a part of some secret by chance.
	minSecretPart = 4
)

var (
	secretKey = regexp.MustCompile(`(?i)passw|pwd|pass$|secret|token|credential|(api|access|private|master|license|encryption|signing)[-_]?key|^key$|salt`)
	// referenceKey matches the keys whose values only name a Secret, or a key in it.
	referenceKey = regexp.MustCompile(`(?i)^existing|secret[-_]?(name|ref)s?$|pullsecrets?$`)
	secretValue  = regexp.MustCompile(`://[^/@\s]*:[^/@\s]+@|PRIVATE KEY-----`)
)

// valuesOf returns a release's values, without those that are in one of the Secrets or look as if they should be.
func valuesOf(values map[string]any, secrets []*object) ([]byte, error) {
	var known []string
	for _, o := range secrets {
		for _, value := range manifest.Child(o.Object, "data") {
			text, _ := value.(string)
			decoded, _ := base64.StdEncoding.DecodeString(text) // What is not Base64 is known as it is written.
			known = append(known, text, strings.TrimSpace(string(decoded)))
		}
		for _, value := range manifest.Child(o.Object, "stringData") {
			known = append(known, strings.TrimSpace(fmt.Sprint(value)))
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
			if variable, isNamed := v["name"].(string); name == "value" && isNamed {
				out[name] = redact(item, variable, known)
			} else {
				out[name] = redact(item, name, known)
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
	text := strings.TrimSpace(fmt.Sprint(value))
	isKnown := slices.ContainsFunc(known, func(secret string) bool {
		isPart := len(text) >= minSecretPart && strings.Contains(secret, text)
		return secret == text || isPart || len(secret) >= minSecretPart && strings.Contains(text, secret)
	})
	looksSecret := secretKey.MatchString(key) && !referenceKey.MatchString(key) || secretValue.MatchString(text)
	if text != "" && (isKnown || looksSecret) {
		return redacted
	}
	return value
}
