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

// A Secret's value is hidden as soon as it is read, unless it is made of the resource's own text, or is fixed and --reveal names the Secret.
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

// hideSecrets changes a resource and its objects in place, so that no later step can print or save a value.
func (p *plan) hideSecrets(e *example, resource *unstructured.Unstructured, objects []*unstructured.Unstructured) {
	secrets, others := partition(objects, isSecret)
	var values []secretValue
	for _, secret := range secrets {
		// These annotations repeat the data.
		dropKeys(child(secret.Object, "metadata"), func(key string) bool { return key == lastAppliedKey || isFrameworkKey(key) })
		values = append(values, valuesOf(secret)...)
	}
	// A password comes before the values that are made of it.
	slices.SortStableFunc(values, func(a, b secretValue) int { return len(a.text()) - len(b.text()) })
	var generated []string
	public, copies := publicText(objects), []any{resource.Object["status"], e.resource.Object["status"]}
	for _, o := range objects {
		copies = append(copies, o.Object)
	}
	for _, v := range values {
		value := v.text()
		isRandom := looksRandom(v.key, value) && !e.isDerived(value, generated)
		mayBeGenerated := isRandom || hasHidden(value) || slices.ContainsFunc(longWord.FindAllString(value, -1), hasDigit)
		switch revealed := names(p.reveal, v.secret, e.resource); {
		case hiddenMark.FindString(value) == value:
		case e.isMadeOfOwnText(value, others):
			e.private = append(e.private, filter(stringsIn(e.resource.Object["spec"]), func(own string) bool {
				return !revealed && indexAlone(value, own) >= 0 && indexAlone(public, own) < 0
			})...)
		case revealed && (!mayBeGenerated || p.othersHave(value, secrets)):
		default:
			if v.data[v.key] = markFor(value, isRandom); isRandom {
				generated = append(generated, value)
				replaceText(copies, value, v.text())
			}
		}
	}
}

// A secretValue is one key of a Secret.
type secretValue struct {
	secret *unstructured.Unstructured
	data   fields
	key    string
}

func (v secretValue) text() string { return text(v.data[v.key]) }

func valuesOf(secret *unstructured.Unstructured) (all []secretValue) {
	asText(secret)
	for _, data := range []fields{child(secret.Object, "stringData"), child(secret.Object, "data")} {
		for _, key := range slices.Sorted(maps.Keys(data)) {
			all = append(all, secretValue{secret, data, key})
		}
	}
	return all
}

// othersHave reports whether a value is also in a Secret other than a resource's own, and so was not generated for it.
func (p *plan) othersHave(value string, own []*unstructured.Unstructured) bool {
	return slices.ContainsFunc(p.objects, func(o *unstructured.Unstructured) bool {
		return isSecret(o) && !slices.Contains(own, o) && slices.ContainsFunc(valuesOf(o.DeepCopy()), func(v secretValue) bool { return v.text() == value })
	})
}

// publicText is what anybody sees who may read no Secret. An annotation may only repeat the spec.
func publicText(objects []*unstructured.Unstructured) string {
	var all []any
	for _, o := range objects {
		if all = append(all, o.GetName(), child(o.Object, "metadata", "labels")); !isSecret(o) {
			all = append(all, o.Object["spec"], o.Object["data"])
		}
	}
	return strings.Join(textsIn(all), " ")
}

// stringsIn leaves out numbers and flags.
func stringsIn(value any) []string {
	return filter(textsIn(value), func(own string) bool { return strings.Contains(celValue(value), quote(own)) })
}

// hides reports whether a value holds text that the resource gives only to a Secret. Whatever its field is called, that is not printed.
func (e *example) hides(value any) bool {
	return e != nil && slices.ContainsFunc(e.private, func(own string) bool { return indexAlone(strings.Join(textsIn(value), " "), own) >= 0 })
}

// inSecret matches the places of a Secret's values.
var inSecret = regexp.MustCompile(`^(objects.*\.manifest\.stringData|secrets.*\.plain)\b`)

var anyWord = regexp.MustCompile(`[\pL\d]+`)

// isMadeOfOwnText reports whether a value holds text of the resource, and beside that only words that its other objects show anyway.
func (e *example) isMadeOfOwnText(value string, others []*unstructured.Unstructured) bool {
	own := append(textsIn(e.resource.Object["spec"]), e.resource.GetName(), e.resource.GetNamespace())
	slices.SortFunc(own, func(a, b string) int { return len(b) - len(a) })
	rest := value
	for _, part := range own {
		rest = strings.ReplaceAll(withoutName(rest, part), "%s", " ")
	}
	public := "http https svc cluster local " + publicText(others)
	return value == "" || rest != value && every(anyWord.FindAllString(rest, -1), func(word string) bool { return indexAlone(public, word) >= 0 })
}

// isDerived reports whether a value holds the resource's name or a generated value, also in Base64.
func (e *example) isDerived(value string, generated []string) bool {
	decoded, _ := base64.StdEncoding.DecodeString(value) // What is no Base64 holds nothing more.
	name := e.resource.GetName()
	return hasHidden(value) || len(name) > 2 && indexAlone(value, name) >= 0 ||
		slices.ContainsFunc(generated, func(other string) bool { return strings.Contains(string(decoded), other) })
}

var (
	passwordKey = regexp.MustCompile(`(?i)pass|pwd|salt`)
	tokenKey    = regexp.MustCompile(`(?i)key|secret|token`)
	hashKey     = regexp.MustCompile(`(?i)hash|htpasswd`)
	// ofAForm matches a word, a URL, a hash, JSON, and a token that starts with its issuer.
	ofAForm     = regexp.MustCompile(`^[a-z_-]{0,15}$|://|^(\$\w{2,}\$|\$\d\$|\{[A-Z\d]{3,}\}|SCRAM-|pbkdf2|md5[0-9a-f]{32}$|\{")`)
	issued      = regexp.MustCompile(`^[a-z]{2,}[_-]`)
	onlyDigits  = regexp.MustCompile(`^(\d+|[0-9a-f-]{16,}|[0-9A-F-]{16,})$`)
	oneWord     = regexp.MustCompile(`^[A-Za-z0-9]+$`)
	longWord    = regexp.MustCompile(`[A-Za-z0-9]{16,}`)
	unpadded    = regexp.MustCompile(`^[\w+/-]{22,}$`)
	manySymbols = regexp.MustCompile(`([!#$%^*~<>|{}\[\]();,].*){3}`)
	printable   = regexp.MustCompile(`^[!-~]{8,}$`)
)

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

// looksRandom reports whether letters and digits can take a value's place. A key may have to be hexadecimal or padded Base64, but any text is a password.
func looksRandom(key, value string) bool {
	switch {
	case !printable.MatchString(value) || ofAForm.MatchString(value) || hashKey.MatchString(key):
		return false
	case passwordKey.MatchString(key):
		return true
	}
	isToken := unpadded.MatchString(value) && !issued.MatchString(value) || manySymbols.MatchString(value)
	return !onlyDigits.MatchString(value) && (oneWord.MatchString(value) || isToken && tokenKey.MatchString(key))
}

func markFor(value string, isRandom bool) string {
	digest, form := hmac.New(sha256.New, digestKey), "other"
	digest.Write([]byte(value))
	if isRandom {
		form = "random"
	}
	return fmt.Sprintf("<hidden %s %d %x>", form, len(value), digest.Sum(nil)[:8])
}

// replaceText also hides the copies of a value, in a variable, a URL or the status.
func replaceText(at any, value, mark string) any {
	switch v := at.(type) {
	case string:
		return strings.ReplaceAll(v, value, mark)
	case fields:
		for key, item := range v {
			v[key] = replaceText(item, value, mark)
		}
	case []any:
		for i, item := range v {
			v[i] = replaceText(item, value, mark)
		}
	}
	return at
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
		u, advice := &unstructured.Unstructured{Object: secret}, ""
		if !names(p.reveal, u, e.resource) {
			advice = "; if the Composition may show its fixed values, pass --reveal " + patternOf(u, e.resource)
		}
		return nil, errors.New(strings.ReplaceAll(errors.Join(errs...).Error(), "\n", ", and ") + advice)
	}
	metadata := child(secret, "metadata")
	entry := fields{"secretName": metadata["name"], "labels": metadata["labels"], "annotations": metadata["annotations"], "plain": data, "generate": generate}
	maps.DeleteFunc(entry, func(_ string, value any) bool { return manifest.IsEmpty(value) })
	return entry, nil
}
