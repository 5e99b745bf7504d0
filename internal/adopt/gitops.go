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
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

// The marks by which Flux and Argo CD know what they have applied, and may therefore prune.
const (
	fluxName, fluxNamespace               = "kustomize.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/namespace"
	helmReleaseName, helmReleaseNamespace = "helm.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/namespace"
	argoTracking, argoInstance            = "argocd.argoproj.io/tracking-id", "argocd.argoproj.io/instance"
	// Argo CD may also track by this label, which every chart sets, and selects by.
	chartInstance = "app.kubernetes.io/instance"
)

var (
	kustomizationKind = schema.ParseGroupKind("Kustomization.kustomize.toolkit.fluxcd.io")
	applicationKind   = schema.ParseGroupKind("Application.argoproj.io")
)

// tools are those that apply from Git.
type tools struct {
	Flux bool `json:"flux,omitempty"`
	Argo bool `json:"argo,omitempty"`
}

func (t tools) any() bool { return t.Flux || t.Argo }

// toolsOf returns those that have applied any of the objects, or that their move is guarded against.
func toolsOf(objects ...*object) (t tools) {
	for _, o := range objects {
		guarded := moveOf(o).tools
		t.Flux = t.Flux || guarded.Flux || o.GetLabels()[fluxName] != "" || o.GetLabels()[helmReleaseName] != ""
		t.Argo = t.Argo || guarded.Argo || isMarkedByArgo(o) || isWrittenByArgo(o)
	}
	return t
}

func isMarkedByArgo(o *object) bool {
	return o.GetAnnotations()[argoTracking] != "" || o.GetLabels()[argoInstance] != ""
}

func isWrittenByArgo(o *object) bool {
	return slices.ContainsFunc(o.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool { return strings.HasPrefix(entry.Manager, kinds.ManagerArgo) })
}

// sourceOf names the Kustomization or Application that has applied an object. The name is empty if there is none.
// An Application in Argo CD's own namespace is named without it.
func sourceOf(o *object) manifest.ID {
	labels := o.GetLabels()
	if labels[fluxName] != "" {
		return manifest.ID{GroupKind: kustomizationKind, Namespace: labels[fluxNamespace], Name: labels[fluxName]}
	}
	tracked, _, _ := strings.Cut(o.GetAnnotations()[argoTracking], ":")
	name := cmp.Or(tracked, labels[argoInstance])
	isOnlyHelms := helmReleaseOf(o).Name != "" && !isWrittenByArgo(o)
	if name == "" && toolsOf(o).Argo && !isOnlyHelms {
		name = labels[chartInstance]
	}
	if namespace, rest, qualified := strings.Cut(name, "_"); qualified {
		return manifest.ID{GroupKind: applicationKind, Namespace: namespace, Name: rest}
	}
	return manifest.ID{GroupKind: applicationKind, Name: name}
}

// untrack has Flux and Argo CD forget an object, so that they never prune it. If Git has it, their next sync marks it again.
func untrack(o *object) {
	for _, key := range []string{fluxName, fluxNamespace, argoInstance} {
		setLabel(o, key, "")
	}
	setAnnotation(o, argoTracking, "")
}

func dropHelmRelease(o *object) {
	setLabel(o, helmReleaseName, "")
	setLabel(o, helmReleaseNamespace, "")
}

// A source is what we read of a Kustomization or an Application.
type source struct {
	Spec struct {
		SyncPolicy struct {
			SyncOptions []string `json:"syncOptions"`
		} `json:"syncPolicy"`
	} `json:"spec"`
	Status struct {
		Inventory struct {
			Entries []fluxEntry `json:"entries"`
		} `json:"inventory"`
		Resources []argoResource `json:"resources"`

		LastAppliedRevision string `json:"lastAppliedRevision"`
		Sync                struct {
			Status    string   `json:"status"`
			Revision  string   `json:"revision"`
			Revisions []string `json:"revisions"`
		} `json:"sync"`
	} `json:"status"`
}

type fluxEntry struct {
	ID string `json:"id"`
}

type argoResource struct {
	Group           string `json:"group"`
	Kind            string `json:"kind"`
	Namespace       string `json:"namespace"`
	Name            string `json:"name"`
	RequiresPruning bool   `json:"requiresPruning"`
}

// has reports whether Git had an object's manifest at the last sync.
func (s *source) has(id manifest.ID) bool {
	inFlux := fluxEntry{strings.Join([]string{id.Namespace, strings.ReplaceAll(id.Name, ":", "__"), id.Group, id.Kind}, "_")}
	inArgo := argoResource{Group: id.Group, Kind: id.Kind, Namespace: id.Namespace, Name: id.Name}
	return slices.Contains(s.Status.Inventory.Entries, inFlux) || slices.Contains(s.Status.Resources, inArgo)
}

func (s *source) revision() string {
	return cmp.Or(s.Status.LastAppliedRevision, s.Status.Sync.Revision, strings.Join(s.Status.Sync.Revisions, ", "))
}

// checkCompared names the Applications that cannot tell what Git has, and so seem to have nothing.
func (known sources) checkCompared() error {
	var errs []error
	for id, s := range known {
		if s != nil && s.Status.Sync.Status == "Unknown" {
			errs = append(errs, fmt.Errorf("%s cannot compare Git with the cluster: mend what its conditions say, and let it sync", id))
		}
	}
	return errors.Join(errs...)
}

// sources reads each Kustomization and Application once.
type sources map[manifest.ID]*source

// of returns nil for an object that has none, and for one that is not to be seen, as when Argo CD runs in another cluster.
func (known sources) of(ctx context.Context, c *cluster, o *object) (*source, error) {
	id := sourceOf(o)
	if s, read := known[id]; read || id.Name == "" {
		return s, nil
	}
	found, err := findSource(ctx, c, id)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s, which tells what Git has: %w", id, err)
	}
	if known[id] = nil; found == nil {
		return nil, nil
	}
	known[id] = &source{}
	return known[id], manifest.Decode(found.Object, known[id])
}

func findSource(ctx context.Context, c *cluster, id manifest.ID) (*object, error) {
	if id.GroupKind == kustomizationKind {
		return c.find(ctx, id)
	}
	all, err := c.list(ctx, applicationKind, id.Namespace, "")
	if all = slices.DeleteFunc(all, func(o *object) bool { return o.GetName() != id.Name }); len(all) == 1 {
		return all[0], nil
	}
	if apierrors.IsForbidden(err) { // Argo CD has rights of its own, and few of its users may read its namespace.
		return nil, nil
	}
	return nil, err
}

// A presence says whether Git has an object's manifest.
type presence int

const (
	notInGit presence = iota
	inGit
	// perhapsInGit is for an object that a tool has applied at some time.
	perhapsInGit
)

func (known sources) presenceOf(ctx context.Context, c *cluster, o *object) (presence, error) {
	switch s, err := known.of(ctx, c, o); {
	case s != nil && s.has(manifest.IDOf(o)):
		return inGit, err
	case s == nil && (sourceOf(o).Name != "" || isWrittenByArgo(o)):
		return perhapsInGit, err
	default:
		return notInGit, err
	}
}

const argoReplace = "Replace=true"

func asksForReplace(o *object) bool {
	return slices.Contains(optionsIn(o.GetAnnotations()[argoSync]), argoReplace)
}

// checkReplace refuses objects that Argo CD replaces whole. That takes off their owners and guards, and the key by which Crossplane knows them.
func checkReplace(ctx context.Context, c *cluster, objects []*object) error {
	known := sources{}
	for _, o := range objects {
		if o == nil || sourceOf(o).GroupKind != applicationKind {
			continue
		}
		s, err := known.of(ctx, c, o)
		if err != nil {
			return err
		}
		if asksForReplace(o) || s != nil && slices.Contains(s.Spec.SyncPolicy.SyncOptions, argoReplace) {
			return fmt.Errorf("%s is synced with Argo CD's %s, which would undo its adoption; remove that option first", manifest.IDOf(o), argoReplace)
		}
	}
	return nil
}
