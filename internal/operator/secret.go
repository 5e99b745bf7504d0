package operator

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

// A Secret's value is hidden as soon as it is read, unless it is made of the resource's own text, or --reveal names the Secret.
// The mark in its place has all that is needed: whether it looks random, its length, and a digest that tells equal values.
var hiddenMark = regexp.MustCompile(`<hidden (random|other) (\d+) ([0-9a-f]{16})>`)

// digestKey dies with the process, so a saved digest helps nobody to guess a value.
var digestKey = []byte(rand.Text())

func isSecret(u *unstructured.Unstructured) bool { return manifest.KindOf(u).String() == "Secret" }

func hasHidden(value any) bool { return slices.ContainsFunc(textsIn(value), hiddenMark.MatchString) }

// asText moves a Secret's data to stringData. What is no text stays encoded.
func asText(secret *unstructured.Unstructured) {
	data := child(secret.Object, "data")
	for key, value := range data {
		if decoded, err := base64.StdEncoding.DecodeString(text(value)); err == nil && utf8.Valid(decoded) {
			ensure(secret.Object, "stringData")[key] = string(decoded)
			delete(data, key)
		}
	}
	if len(data) == 0 {
		delete(secret.Object, "data")
	}
	if secret.Object["type"] == "Opaque" {
		delete(secret.Object, "type")
	}
}

// hideLike makes a composed Secret comparable: a value that it generates equals a random one of that length.
func hideLike(composed, live *unstructured.Unstructured) {
	asText(composed)
	data := child(composed.Object, "stringData")
	for key, value := range child(live.Object, "stringData") {
		mark := hiddenMark.FindStringSubmatch(text(value))
		isGenerated := strings.Contains(composed.GetAnnotations()[kinds.AnnotationGenerated], quote(key))
		if mark != nil && isGenerated && mark[1] == "random" && mark[2] == fmt.Sprint(len(text(data[key]))) {
			data[key] = value
		}
	}
}

// hideSecrets changes the example's objects in place, so that no later step can print or save a value.
func (s settings) hideSecrets(e *example) {
	secrets, others := partition(e.objects, isSecret)
	for _, secret := range secrets {
		// These annotations repeat the data.
		dropKeys(child(secret.Object, "metadata"), func(key string) bool { return key == lastAppliedKey || isFrameworkKey(key) })
		if asText(secret); names(s.reveal, secret, e.resource) {
			continue
		}
		for _, data := range []fields{child(secret.Object, "stringData"), child(secret.Object, "data")} {
			for key, item := range data {
				if value := text(item); !hiddenMark.MatchString(value) && !e.isMadeOfOwnText(value, others) {
					data[key] = markFor(key, value)
					if looksRandom(key, value) {
						replaceText(e.objects, value, text(data[key]))
					}
				}
			}
		}
	}
}

var anyWord = regexp.MustCompile(`[\pL\d]+`)

// isMadeOfOwnText reports whether a value holds text of the resource, and beside that only words that its other objects show anyway.
func (e *example) isMadeOfOwnText(value string, others []*unstructured.Unstructured) bool {
	own := append(textsIn(e.resource.Object["spec"]), e.resource.GetName(), e.resource.GetNamespace())
	slices.SortFunc(own, func(a, b string) int { return len(b) - len(a) })
	rest := value
	for _, part := range own {
		rest = strings.ReplaceAll(withoutName(rest, part), "%s", " ")
	}
	public := "http https svc cluster local"
	for _, o := range others {
		public += " " + o.GetName() + " " + strings.Join(textsIn(o.Object["spec"]), " ")
	}
	return value == "" || rest != value && every(anyWord.FindAllString(rest, -1), func(word string) bool { return indexAlone(public, word) >= 0 })
}

var (
	passwordKey = regexp.MustCompile(`(?i)pass|pwd`)
	oneWord     = regexp.MustCompile(`^[A-Za-z0-9]{8,}$`)
	hexadecimal = regexp.MustCompile(`^([0-9a-f]{16,}|[0-9A-F]{16,})$`)
	plainWord   = regexp.MustCompile(`^[a-z_-]{0,15}$`)
	printable   = regexp.MustCompile(`^[!-~]{8,}$`)
)

// looksRandom reports whether letters and digits can take a value's place. A key may have to be hexadecimal or Base64, but any text is a password.
func looksRandom(key, value string) bool {
	if passwordKey.MatchString(key) && !strings.Contains(value, ":/") && !strings.Contains(strings.ToLower(key), "htpasswd") {
		return printable.MatchString(value) && !plainWord.MatchString(value)
	}
	return oneWord.MatchString(value) && !hexadecimal.MatchString(value) && !plainWord.MatchString(value)
}

func markFor(key, value string) string {
	digest, form := hmac.New(sha256.New, digestKey), "other"
	digest.Write([]byte(value))
	if looksRandom(key, value) {
		form = "random"
	}
	return fmt.Sprintf("<hidden %s %d %x>", form, len(value), digest.Sum(nil)[:8])
}

// replaceText also hides the copies of a value, in a variable or a URL.
func replaceText(objects []*unstructured.Unstructured, value, mark string) {
	var walk func(any) any
	walk = func(at any) any {
		switch v := at.(type) {
		case string:
			return strings.ReplaceAll(v, value, mark)
		case fields:
			for key, item := range v {
				v[key] = walk(item)
			}
		case []any:
			for i, item := range v {
				v[i] = walk(item)
			}
		}
		return at
	}
	for _, o := range objects {
		walk(o.Object)
	}
}

// generated returns the entry of secrets for a Secret with hidden values. Each must be random, and unlike every other.
func (p *plan) generated(e *example, secret fields) (fields, error) {
	var generate []any
	var errs []error
	data := child(secret, "stringData")
	for _, key := range slices.Sorted(maps.Keys(data)) {
		value := text(data[key])
		mark := hiddenMark.FindStringSubmatch(value)
		if mark == nil {
			continue
		}
		holder := fmt.Sprint(e, "/", nameOf(secret["metadata"]), "/", key)
		if first, seen := p.holders[value]; mark[0] != value || mark[1] != "random" || seen && first != holder {
			errs = append(errs, fmt.Errorf("%s is neither made of the resource's text nor a random word of its own", key))
		}
		p.holders[value] = holder
		generate = append(generate, fields{"key": key, "length": converted(mark[2], nil)})
		delete(data, key)
	}
	if secret["data"] != nil || secret["type"] != nil {
		errs = append(errs, errors.New("a generated Secret has only text, and the type Opaque"))
	}
	if len(errs) > 0 {
		u := &unstructured.Unstructured{Object: secret}
		return nil, fmt.Errorf("%s; if the Composition may show its values, pass --reveal %s",
			strings.ReplaceAll(errors.Join(errs...).Error(), "\n", ", and "), patternOf(u, e.resource))
	}
	metadata := child(secret, "metadata")
	entry := fields{"secretName": metadata["name"], "labels": metadata["labels"], "annotations": metadata["annotations"], "plain": data, "generate": generate}
	maps.DeleteFunc(entry, func(_ string, value any) bool { return manifest.IsEmpty(value) })
	return entry, nil
}
