package operator

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// A probe is a resource that was made to see what the operator makes of it.
type probe struct {
	// Changes name what sets it apart from the user's resource that all probes start from. Seed gives them their values.
	Changes []string `json:"changes,omitempty"`
	Seed    uint64   `json:"seed"`
	// Without is the probe that this one repeats with one change left out, to find out whether that was at fault.
	Without string  `json:"without,omitempty"`
	Outcome outcome `json:"outcome"`
	// After is the number of probes that had been learnt from when it was made.
	After int `json:"after,omitempty"`
	// Unlimited is set if its namespace allowed load balancers and volumes.
	Unlimited bool `json:"unlimited,omitempty"`
	// Round numbers the fresh combinations. Result is how one compared with the rules that were learnt before it.
	Round  int    `json:"round,omitempty"`
	Result result `json:"result,omitempty"`
}

// rank orders probes of at most one change by its field, and then new values before special ones.
func (pr *probe) rank() string {
	return strings.Replace(strings.Join(pr.Changes, ""), "=new", "=\x00", 1)
}

// An outcome is how far the operator has got with a probe.
type outcome string

const (
	// finished means that its status is like that of a user's resource.
	finished outcome = "Finished"
	// waiting means that it has its objects, but the operator may do more once a pod runs.
	waiting outcome = "Waiting"
	failed  outcome = "Failed"
)

type result string

const (
	matched  result = "Matched"
	refused  result = "Fenced"
	differed result = "Differed"
)

// probeKey marks the record of a probe. The operator never sees it.
const probeKey = v1beta1.Group + "/probe"

func isProbe(u *unstructured.Unstructured) bool { return u.GetAnnotations()[probeKey] != "" }

func (pr *probe) mark(u *unstructured.Unstructured) {
	data, _ := json.Marshal(pr) // It has only text and numbers.
	ensure(ensure(u.Object, "metadata"), "annotations")[probeKey] = string(data)
}

// takeProbe takes the mark off a record.
func takeProbe(u *unstructured.Unstructured) (*probe, error) {
	var pr probe
	if err := json.Unmarshal([]byte(u.GetAnnotations()[probeKey]), &pr); err != nil {
		return nil, fmt.Errorf("%s %s: cannot read the annotation %s, which --save writes: %w", u.GetKind(), u.GetName(), probeKey, err)
	}
	delete(child(u.Object, "metadata", "annotations"), probeKey)
	return &pr, nil
}

// costlyName matches the fields that may ask for a load balancer or a volume. The namespace's quota denies those, and nobody tells us.
var costlyName = regexp.MustCompile(`(?i)ingress|route|host|domain|expose|public|loadbalancer|persist|storage|volume|claim|pvc`)

// provesNoEffect reports whether an example counts for a field that changes nothing in it.
func (e *example) provesNoEffect(s *source) bool {
	if e.probe == nil {
		return true
	}
	mayBeDenied := !e.probe.Unlimited && costlyName.MatchString(s.path)
	return e.probe.Outcome == finished && !mayBeDenied
}

const madeUpLetters = "bcdfghjklmnpqrstvwxz"

var madeUpWord = regexp.MustCompile(`probe[` + madeUpLetters + `]{5}`)

// madeUp returns a word that names nothing, and that no operator has in its code.
func madeUp(random *rand.Rand) string {
	word := []byte("probe")
	for range 5 {
		word = append(word, madeUpLetters[random.IntN(len(madeUpLetters))])
	}
	return string(word)
}

func isMadeUp(text string) bool {
	return strings.Contains(text, "probe") && madeUpWord.MatchString(text)
}
