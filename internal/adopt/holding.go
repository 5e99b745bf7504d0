package adopt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// A holding is a composite and the objects that it controls.
type holding struct {
	// owners are the claim, if there is one, and the composite. An adoption that was interrupted early has neither.
	owners           []*object
	objects, ledgers []*object
	// release is the Helm release that the objects came from, and siblings are its other Apps.
	release  *release
	siblings []string
	// forHelm is set if Helm is to apply the objects next.
	forHelm bool
}

func readHolding(ctx context.Context, c *cluster, arg string) (*holding, error) {
	h := &holding{}
	name := strings.TrimPrefix(arg, "app/")
	t, missing := c.Resolve(ctx, arg)
	if missing == nil {
		if err := h.addTarget(ctx, c, t); err != nil {
			return nil, err
		}
		if name = t.Object.GetName(); manifest.KindOf(t.Object) != appKind {
			name = ""
		}
	} else if !apierrors.IsNotFound(missing) {
		return nil, missing
	}

	// The composite's resourceRefs are not enough: they lack refused objects, and kubectl replace empties them.
	var around survey
	searched := slices.Concat(adoptableKinds, passiveKinds)
	if err := around.add(ctx, c, searched, c.Namespace); err != nil {
		return nil, err
	}
	if err := around.add(ctx, c, without(entryKinds(h.owners, around.objects, name), searched), c.Namespace); err != nil {
		return nil, err
	}
	for _, o := range around.objects {
		controlled := slices.ContainsFunc(h.owners, func(owner *object) bool { return metav1.IsControlledBy(o, owner) })
		if controlled || name != "" && originOf(o).App == name && metav1.GetControllerOf(o) == nil {
			h.add(o)
		}
	}
	if len(h.owners) == 0 && len(h.objects) == 0 {
		return nil, missing
	}
	err := h.addRelease(ctx, c)
	h.forHelm = h.release != nil
	return h, err
}

// entryKinds returns the kinds that an App has in its objects, or was to have.
func entryKinds(owners, around []*object, app string) (found []schema.GroupKind) {
	for _, owner := range owners {
		found = append(found, importer.EntryKinds(owner.Object)...)
	}
	for _, o := range around {
		if from := originOf(o); from.App == app {
			found = append(found, from.Kinds...)
		}
	}
	return found
}

func (h *holding) addTarget(ctx context.Context, c *cluster, t *target.Target) error {
	if err := checkDisownable(t); err != nil {
		return err
	}
	h.owners = []*object{t.Object}
	if t.IsClaim() && t.CompositeName() != "" {
		ref, _, _ := unstructured.NestedStringMap(t.Object.Object, "spec", "resourceRef")
		composite, err := c.find(ctx, manifest.ID{GroupKind: schema.FromAPIVersionAndKind(ref["apiVersion"], ref["kind"]).GroupKind(), Name: ref["name"]})
		if err != nil {
			return fmt.Errorf("disowning a claim changes its composite, and %w", err)
		}
		if composite != nil { // An interrupted run may have deleted it.
			h.owners = append(h.owners, composite)
		}
	}
	composed, err := c.Composed(ctx, t)
	if err != nil || len(composed.Forbidden) > 0 {
		return cmp.Or(err, errors.Join(composed.Forbidden...))
	}
	for _, o := range composed.Objects {
		if ref := metav1.GetControllerOf(o); ref == nil || ref.UID == h.owners[len(h.owners)-1].GetUID() {
			h.add(o)
		}
	}
	return t.CheckNoCanary(h.objects)
}

// checkDisownable refuses anything but a composite or a claim. It also refuses one that its owner would create again.
func checkDisownable(t *target.Target) error {
	claim, _, _ := unstructured.NestedStringMap(t.Object.Object, "spec", "claimRef")
	switch controller := metav1.GetControllerOf(t.Object); {
	case !t.IsClaim() && manifest.KindOf(t.Object) != appKind && t.Machinery("compositionRef") == nil:
		return fmt.Errorf("%s is not a claim or a composite that has a Composition", t)
	case t.Object.GetNamespace() == "" && claim["name"] != "":
		return fmt.Errorf("%s belongs to a claim; run kubectl app disown %s/%s -n %s", t, strings.ToLower(claim["kind"]), claim["name"], claim["namespace"])
	case controller != nil:
		return fmt.Errorf("%s belongs to %s %s, which would create it again; disown that first", t, controller.Kind, controller.Name)
	}
	return nil
}

func (h *holding) add(o *object) {
	if slices.ContainsFunc(slices.Concat(h.objects, h.ledgers), func(known *object) bool { return known.GetUID() == o.GetUID() }) {
		return
	}
	text, _, _ := unstructured.NestedString(o.Object, "data", ledger.DataKey)
	if o.GetKind() == "ConfigMap" && target.PartOf(o).Role == target.Ledger && ledger.Parse(text) != nil {
		h.ledgers = append(h.ledgers, o)
	} else {
		h.objects = append(h.objects, o)
	}
}

// addRelease finds the records that adopt set aside. Helm gets them back with the release's last App.
func (h *holding) addRelease(ctx context.Context, c *cluster) error {
	i := slices.IndexFunc(h.objects, func(o *object) bool { return originOf(o).Release != "" })
	if i < 0 {
		return nil
	}
	from := originOf(h.objects[i])
	namespace, name, _ := strings.Cut(from.Release, "/")
	records, err := readRecords(ctx, c, namespace, name, ownerSetAside)
	if err != nil || len(records) == 0 {
		return err
	}
	h.release = &release{namespace: namespace, name: name, records: records}
	if err := h.release.decode(c); err != nil {
		return err
	}
	for _, id := range h.release.objects {
		if !slices.Contains(workloadKinds, id.GroupKind) {
			continue
		}
		o, err := c.find(ctx, id)
		if err != nil {
			return err
		}
		if o != nil && isComposed(o) && (originOf(o).App != from.App || id.Namespace != h.objects[i].GetNamespace()) {
			h.siblings = append(h.siblings, fmt.Sprintf("App %s/%s", id.Namespace, metav1.GetControllerOf(o).Name))
		}
	}
	return nil
}
