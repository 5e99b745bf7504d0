package app

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Crossplane fails every reconcile that names a kind which the cluster lacks, and hangs on one that it may not read.
// Once such an object is on the composite's list, the function is not called again. So it first asks what Crossplane
// can always read: CRDs, and an object that comes with the right to read the roles.

const (
	labelAggregate = "rbac.crossplane.io/aggregate-to-crossplane"
	applySetup     = "have an administrator apply this version's install.yaml, or package/setup/"
	unreadText     = "Crossplane lacks the rights of the set-up: " + applySetup
	// unreadPause is long, since each try takes Crossplane two minutes.
	unreadPause = 3 * time.Minute
)

var (
	readVerbs    = []string{"get", "list", "watch"}
	composeVerbs = append(slices.Clip(readVerbs), "create", "update", "patch", "delete")
)

// isReal is false under a render, which has neither rights to check nor a garbage collector.
func (c *cluster) isReal() bool {
	return c.lookUp("v1", "Service", "default", v1beta1.ClusterService) != nil
}

// access says why Crossplane cannot compose a kind, or returns nil. isKnown is false until it has answered.
func (c *cluster) access(gvk schema.GroupVersionKind) (why *reasons.Finding, isKnown bool) {
	builtIn := kinds.BuiltIn(gvk.GroupKind())
	if builtIn != nil && builtIn.Granted {
		return nil, true
	}
	asked := c.asked
	isSetUp, why := c.setUp()
	var roles []*structpb.Struct
	needsRole := isSetUp && builtIn != kinds.Claim
	if needsRole {
		roles = c.roles()
	}
	resource := schema.GroupResource{Group: gvk.Group}
	if builtIn != nil {
		resource.Resource = builtIn.Resource
	} else if plural, unserved := c.resourceOf(gvk); unserved != nil {
		why = unserved
	} else {
		resource.Resource = plural
	}
	switch {
	case c.asked != asked:
		return nil, false
	case why != nil || !needsRole || allows(roles, resource, composeVerbs):
		return why, true
	}
	return &reasons.Finding{Reason: v1beta1.ReasonMissingRights, Text: fmt.Sprintf(
		"Crossplane may not compose %s: have an administrator apply the ClusterRole %s", resource, clusterRole(resource))}, true
}

// readable returns the API version in which Crossplane can read a custom resource. It is "" if the cluster lacks it, and in a render.
// isDenied is true if the cluster has it, and Crossplane lacks the right.
func (c *cluster) readable(resource schema.GroupResource) (apiVersion string, isDenied bool) {
	isSetUp, _ := c.setUp()
	if !c.isReal() {
		return "", false
	}
	crd := c.crd(resource.String())
	mayRead := isSetUp && allows(c.roles(), resource, readVerbs)
	for _, version := range wire.List(crd, "spec", "versions") {
		if name := wire.String(version.GetStructValue(), "name"); apiVersion == "" && serves(crd, name) {
			apiVersion = resource.Group + "/" + name
		}
	}
	if !mayRead {
		return "", apiVersion != ""
	}
	return apiVersion, false
}

// resourceOf finds a custom kind's plural.
func (c *cluster) resourceOf(gvk schema.GroupVersionKind) (plural string, why *reasons.Finding) {
	var found *structpb.Struct
	for _, plural := range kinds.Plurals(gvk.Kind) {
		if crd := c.crd(plural + "." + gvk.Group); wire.String(crd, "spec", "names", "kind") == gvk.Kind {
			found = crd
		}
	}
	switch {
	case wire.String(found, "spec", "scope") == "Cluster":
		return "", &reasons.Finding{
			Reason: v1beta1.ReasonPolicyViolation, Text: gvk.Kind + " is a cluster-wide kind, and an App holds nothing outside its namespace: apply it yourself",
		}
	case (found != nil || c.isReal()) && !serves(found, gvk.Version):
		return "", &reasons.Finding{Reason: v1beta1.ReasonUnknownKind, Text: fmt.Sprintf(
			"the cluster has no kind %s in %s: install its CRD, or correct the manifest", gvk.Kind, gvk.GroupVersion())}
	}
	return wire.String(found, "spec", "names", "plural"), nil
}

// setUp reports whether Crossplane has the rights of rbac-data.yaml. A render has none, and needs none.
func (c *cluster) setUp() (ok bool, why *reasons.Finding) {
	isMarked := c.lookUp("apiextensions.crossplane.io/v1beta1", "EnvironmentConfig", "", v1beta1.SetupName) != nil
	switch {
	case !c.isReal():
		return false, nil
	case !isMarked:
		return false, &reasons.Finding{Reason: v1beta1.ReasonMissingRights, Text: "the cluster's set-up is from an older version: " + applySetup}
	case c.hasFailedToRead():
		return false, &reasons.Finding{Reason: v1beta1.ReasonMissingRights, Text: unreadText}
	}
	return true, nil
}

// hasFailedToRead is for a set-up whose role is gone. As after a refusal, our own condition times the next try.
func (c *cluster) hasFailedToRead() bool {
	isPausing := slices.ContainsFunc(wire.List(c.call.Composite(), "status", "conditions"), func(v *structpb.Value) bool {
		condition := v.GetStructValue()
		return strings.Contains(wire.String(condition, "message"), unreadText) && !c.call.Lasted(wire.Time(condition, "lastTransitionTime"), unreadPause)
	})
	return isPausing || health.FetchFailed(c.call, "ClusterRole", "Namespace", kinds.Claim.Name)
}

// namespaceOwner returns the second owner of a kept object, which is nil in a render.
func (c *cluster) namespaceOwner() (*structpb.Struct, *reasons.Finding) {
	if ok, why := c.setUp(); !ok {
		return nil, why
	}
	asked := c.asked
	if namespace := c.lookUp("v1", "Namespace", "", c.namespace); namespace != nil {
		return live.OwnerReference(namespace), nil
	} else if c.asked != asked {
		return nil, nil
	}
	return nil, &reasons.Finding{Reason: v1beta1.ReasonWaitingForObject, Text: "Crossplane does not see the namespace: if that lasts, " + applySetup}
}

// roles returns the ClusterRoles that Crossplane has its rights from. It may be called only once setUp has passed.
func (c *cluster) roles() []*structpb.Struct {
	roles, fetched := c.call.List(kinds.Role.APIVersion, "ClusterRole", "", map[string]string{labelAggregate: "true"})
	c.await(fetched)
	return roles
}

// rightsBeyond names what a Role gives and Crossplane lacks. The API server refuses it any write to such a Role.
func (c *cluster) rightsBeyond(role *structpb.Struct) (lacking []string) {
	if kinds.GroupKindOf(role) != kinds.Role.GroupKind() {
		return nil
	}
	if ok, _ := c.setUp(); !ok {
		return nil
	}
	var rules []struct {
		Groups    []string `json:"apiGroups"`
		Resources []string `json:"resources"`
		Verbs     []string `json:"verbs"`
	}
	wire.Read(wire.Get(role, "rules"), &rules)
	for _, rule := range rules {
		for _, group := range rule.Groups {
			for _, name := range rule.Resources {
				if resource := (schema.GroupResource{Group: group, Resource: name}); !allows(c.roles(), resource, rule.Verbs) {
					lacking = append(lacking, fmt.Sprintf("Crossplane lacks its right to %s %s", strings.Join(rule.Verbs, ", "), resource))
				}
			}
		}
	}
	return lacking
}

func allows(roles []*structpb.Struct, resource schema.GroupResource, verbs []string) bool {
	lacking := slices.Clone(verbs)
	for _, role := range roles {
		for _, item := range wire.List(role, "rules") {
			rule := item.GetStructValue()
			has := func(list, name string) bool {
				return slices.ContainsFunc(wire.List(rule, list), func(v *structpb.Value) bool { return v.GetStringValue() == name || v.GetStringValue() == "*" })
			}
			if has("apiGroups", resource.Group) && has("resources", resource.Resource) && len(wire.List(rule, "resourceNames")) == 0 {
				lacking = slices.DeleteFunc(lacking, func(verb string) bool { return has("verbs", verb) })
			}
		}
	}
	return len(lacking) == 0
}

// clusterRole is YAML on one line, since a condition's message is often shown on one.
func clusterRole(resource schema.GroupResource) string {
	return fmt.Sprintf(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: "function-workload:%s", labels: {%s: "true"}}, `+
		`rules: [{apiGroups: [%q], resources: [%s], verbs: [%s]}]}`, resource, labelAggregate, resource.Group, resource.Resource, strings.Join(composeVerbs, ", "))
}
