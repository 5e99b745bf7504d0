package call

import "github.com/function-workload/function-workload/fn/internal/wire"

// An Owner is the object that the user wrote: a claim, or else the composite.
type Owner struct {
	Name      string
	Namespace string
	// ClusterScoped is true for a composite that has neither a namespace nor a claim.
	ClusterScoped bool
}

// Owner says whose objects are composed, and in which namespace.
func (c *Call) Owner() Owner {
	xr := c.Composite()
	if namespace := wire.String(xr, "metadata", "namespace"); namespace != "" {
		// A namespaced composite's claimRef would be a tenant's own text.
		return Owner{Name: wire.Name(xr), Namespace: namespace}
	}
	if claim := wire.Object(xr, "spec", "claimRef"); wire.String(claim, "name") != "" {
		return Owner{Name: wire.String(claim, "name"), Namespace: wire.String(claim, "namespace")}
	}
	return Owner{Name: wire.Name(xr), ClusterScoped: true}
}
