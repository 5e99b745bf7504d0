package kinds

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Kubernetes' own kinds have no CRD that would say how they are served, so those that `objects` can hold are listed here.

// The kinds that only `objects` composes, and that the function must recognise.
var (
	Role        = &Kind{APIVersion: "rbac.authorization.k8s.io/v1", Name: "Role", Resource: "roles"}
	RoleBinding = &Kind{APIVersion: "rbac.authorization.k8s.io/v1", Name: "RoleBinding", Resource: "rolebindings"}
)

var otherBuiltIns = []*Kind{
	Role, RoleBinding,
	{APIVersion: "v1", Name: "Endpoints", Resource: "endpoints"},
	{APIVersion: "v1", Name: "LimitRange", Resource: "limitranges"},
	{APIVersion: "v1", Name: "ResourceQuota", Resource: "resourcequotas"},
	{APIVersion: "coordination.k8s.io/v1", Name: "Lease", Resource: "leases", Granted: true},
	{APIVersion: "discovery.k8s.io/v1", Name: "EndpointSlice", Resource: "endpointslices"},
	{APIVersion: "resource.k8s.io/v1", Name: "ResourceClaim", Resource: "resourceclaims"},
	{APIVersion: "resource.k8s.io/v1", Name: "ResourceClaimTemplate", Resource: "resourceclaimtemplates"},
}

var builtInGroups = []string{
	"admissionregistration", "apiextensions", "apiregistration", "authentication", "authorization", "certificates", "coordination", "discovery",
	"events", "flowcontrol.apiserver", "internal.apiserver", "networking", "node", "rbac.authorization", "resource", "scheduling", "storage", "storagemigration",
}

// IsBuiltIn reports whether Kubernetes itself serves a group. That of a CRD has a dot.
func IsBuiltIn(group string) bool {
	name, isKubernetes := strings.CutSuffix(group, ".k8s.io")
	return !strings.Contains(group, ".") || isKubernetes && slices.Contains(builtInGroups, name)
}

// BuiltIn returns a built-in kind that `objects` can hold. It is nil for those that run pods or have no namespace.
func BuiltIn(gk schema.GroupKind) *Kind {
	for _, list := range [][]*Kind{All, otherBuiltIns} {
		for _, kind := range list {
			if kind.Name == gk.Kind && kind.Group() == gk.Group && !kind.Optional && !kind.RunsPods() {
				return kind
			}
		}
	}
	return nil
}

// Plurals returns what the resource of a custom kind is likely to be called. Only its CRD says so, and that is named after the resource.
func Plurals(kind string) []string {
	word := strings.ToLower(kind)
	plurals := []string{word + "s", word + "es", word}
	for _, ending := range [][2]string{{"y", "ies"}, {"is", "es"}, {"ex", "ices"}, {"us", "i"}} {
		if stem, ok := strings.CutSuffix(word, ending[0]); ok {
			plurals = append(plurals, stem+ending[1])
		}
	}
	return plurals
}
