package operator

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/internal/manifest"
)

// keyOrder is the order in which people write the keys of an XRD and a Composition.
var keyOrder = []string{
	"apiVersion", "kind", "metadata", "scope", "group", "names", "compositeTypeRef", "mode", "step", "functionRef",
	"name", "namespace", "served", "referenceable", "description", "type", "onRefusal", "specFrom", "defaults", "bindings", "policy",
	"from", "to", "when", "format", "expression", "map", "message",
	"workload", "workloadName", "schedule", "image", "containerName", "host", "path", "port", "ports", "replicas",
	"command", "args", "env", "envFrom", "resources", "selectorLabels",
}

func byKeyOrder(a, b string) int {
	rank := func(key string) int {
		if i := slices.Index(keyOrder, key); i >= 0 {
			return i
		}
		return len(keyOrder)
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a, b))
}

// writeManifests prints the YAML to commit.
func writeManifests(w io.Writer, xrd, composition *unstructured.Unstructured) error {
	var out bytes.Buffer
	fmt.Fprintf(&out, "# Deleting this XRD deletes its CRD, every %s, and their pods.\n", child(xrd.Object, "spec", "names")["kind"])
	for _, u := range []*unstructured.Unstructured{xrd, composition} {
		if err := manifest.Write(&out, u.Object, keyOrder...); err != nil {
			return err
		}
	}
	_, err := out.WriteTo(w)
	return err
}

// summary says what is proven, what is fenced, and what will change.
func (p *plan) summary() string {
	objects := 0
	for _, e := range p.all {
		objects += len(e.objects)
	}
	s := fmt.Sprintf("Proven: the Composition gives the %s of %s. No pod restarts.\n", count(objects, "object"), count(len(p.all), p.Spec.Names.Kind+" resource"))
	return s + p.coverage() + section("Taken for granted", p.notes) + section("What changes", p.changes) + p.rightsSummary()
}

// coverage says what is known of the fields, and for which resources nothing is.
func (p *plan) coverage() string {
	if p.learner == nil {
		return ""
	}
	s := fmt.Sprintf("Fields: %d learnt, %d with no effect, %d wholly fenced.\n", len(p.learnt), len(p.idle), len(p.fenced)) + p.probeSummary()
	var lines []string
	for _, f := range p.fences {
		lines = append(lines, f.says())
	}
	if len(lines) > 0 {
		s += section("Fences refuse a resource when", lines) +
			"To lift a fence, use --probe, or create resources that cross it and run this again. Or edit the bindings and policy.rules.\n"
	}
	return s
}

// probeSummary counts the probes, and how the fresh ones compared before anything was learnt from them.
func (p *plan) probeSummary() string {
	if len(p.probed) == 0 {
		return ""
	}
	rounds := p.lastRound()
	tally := func(from int) string {
		results := map[result]int{}
		fresh := filter(p.probed, func(e *example) bool { return e.probe.Round >= from })
		for _, e := range fresh {
			results[e.probe.Result]++
		}
		return fmt.Sprintf("%d of %d matched, %d fenced, %d differed", results[matched], len(fresh), results[refused], results[differed])
	}
	s := fmt.Sprintf("Probes: %d, of which %d are examples. ", len(p.probed), len(p.learner.model.examples)-len(p.all))
	if rounds == 0 {
		return s + "No fresh resource has been compared.\n"
	}
	return s + fmt.Sprintf("Fresh resources: %s. In the last round: %s.\n", tally(1), tally(rounds))
}

// enumerate writes "a, b and c".
func enumerate(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + last + " " + items[len(items)-1]
}

func section(heading string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "\n" + heading + ":" + bullets(lines) + "\n"
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (d *definition) deletionWarning() string {
	return fmt.Sprintf("\nWARNING: once it is applied, deleting the XRD deletes the CRD, EVERY %s and their pods.\n"+
		"To go back to the operator, run: kubectl app replace-operator %s --undo --apply\n", d.Spec.Names.Kind, d.Name)
}
