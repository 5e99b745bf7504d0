package call

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// Lookup asks for one object by name. Until Crossplane has fetched it, fetched
// is false, and Crossplane calls again if it has a call left. A missing object is nil.
func (c *Call) Lookup(apiVersion, kind, namespace, name string) (obj *structpb.Struct, fetched bool) {
	items, fetched := c.require(name, &fnv1.ResourceSelector{
		ApiVersion: apiVersion, Kind: kind, Match: &fnv1.ResourceSelector_MatchName{MatchName: name},
	}, namespace)
	if len(items) == 0 {
		return nil, fetched
	}
	return items[0], true
}

// List asks for the objects that have all the labels. An empty namespace means every namespace.
func (c *Call) List(apiVersion, kind, namespace string, labels map[string]string) (items []*structpb.Struct, fetched bool) {
	pairs := make([]string, 0, len(labels))
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		pairs = append(pairs, key+"="+labels[key])
	}
	return c.require("{"+strings.Join(pairs, ",")+"}", &fnv1.ResourceSelector{
		ApiVersion: apiVersion, Kind: kind, Match: &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: labels}},
	}, namespace)
}

// require spells the whole selector into the key: Crossplane pre-fills a
// request from the last reconcile's keys, whose selectors may be out of date.
func (c *Call) require(match string, selector *fnv1.ResourceSelector, namespace string) ([]*structpb.Struct, bool) {
	if namespace != "" {
		selector.Namespace = &namespace
	}
	key := selector.GetKind() + "/" + namespace + "/" + match
	if gk := schema.FromAPIVersionAndKind(selector.GetApiVersion(), selector.GetKind()).GroupKind(); mayHaveNamesake(gk) {
		key += "/" + gk.Group
	}
	if !c.mayRequire(key) {
		return c.Required(key)
	}
	if c.Response.GetRequirements() == nil {
		c.Response.Requirements = &fnv1.Requirements{Resources: map[string]*fnv1.ResourceSelector{}}
	}
	c.Response.Requirements.Resources[key] = selector
	return c.Required(key)
}

// mayHaveNamesake is true for a custom kind that only `objects` composes.
func mayHaveNamesake(gk schema.GroupKind) bool {
	return !kinds.IsBuiltIn(gk.Group) && kinds.Find(gk).Name == ""
}

// ownKey matches the keys that require makes.
var ownKey = regexp.MustCompile(`^[A-Z]\w*/[a-z0-9-]*/`)

// Given returns what the step's own requirements in the Composition have found, as a list under each name.
func (c *Call) Given() *structpb.Struct {
	given := wire.Copy(nil)
	for name, found := range c.Request.GetRequiredResources() {
		if ownKey.MatchString(name) {
			continue
		}
		var items []*structpb.Value
		for _, item := range found.GetItems() {
			items = append(items, structpb.NewStructValue(item.GetResource()))
		}
		given.Fields[name] = wire.ListOf(items)
	}
	return given
}

// Required returns the objects that Crossplane fetched under a key.
func (c *Call) Required(key string) (items []*structpb.Struct, fetched bool) {
	resources, fetched := c.Request.GetRequiredResources()[key]
	for _, item := range resources.GetItems() {
		items = append(items, item.GetResource())
	}
	return items, fetched
}
