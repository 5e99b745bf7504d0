package operator

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/pager"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

const fieldManager = "kubectl-app"

var (
	crds         = extv1.SchemeGroupVersion.WithResource("customresourcedefinitions")
	xrds         = schema.GroupVersionResource{Group: crossplaneAPIs, Version: "v2", Resource: "compositeresourcedefinitions"}
	compositions = schema.GroupVersionResource{Group: crossplaneAPIs, Version: "v1", Resource: "compositions"}
	functions    = schema.GroupVersionResource{Group: "pkg.crossplane.io", Version: "v1", Resource: "functions"}
)

type cluster struct {
	*target.Client
	metadata metadata.Interface
	timeout  time.Duration
}

func connect(factory cmdutil.Factory, timeout time.Duration) (*cluster, error) {
	client, err := target.Connect(factory)
	if err != nil {
		return nil, err
	}
	config, err := factory.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	config.WarningHandler = rest.NoWarnings{} // It lists every kind, deprecated ones too.
	k := &cluster{Client: client, timeout: timeout}
	k.metadata, err = metadata.NewForConfig(config)
	return k, err
}

// definition reads a CRD by its name, or by any name of its kind that kubectl takes.
func (k *cluster) definition(ctx context.Context, name string) (*definition, error) {
	if kind, rest, found := strings.Cut(name, "/"); found && (kind == "crd" || strings.HasPrefix(kind, "customresourcedefinition")) {
		name = rest
	}
	u, err := k.Dynamic.Resource(crds).Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		if mapping, unknown := k.MappingOf(name); unknown == nil {
			u, err = k.Dynamic.Resource(crds).Get(ctx, mapping.Resource.GroupResource().String(), metav1.GetOptions{})
		}
	}
	if apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("the cluster has no CRD %q; kubectl get crds lists them", name)
	}
	if err != nil {
		return nil, err
	}
	return newDefinition(u)
}

// list reads a kind in all namespaces, a page at a time.
func (k *cluster) list(ctx context.Context, resource schema.GroupVersionResource) (all []*unstructured.Unstructured, err error) {
	err = pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return k.Dynamic.Resource(resource).List(ctx, options)
	}).EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		u, _ := item.(*unstructured.Unstructured)
		all = append(all, u)
		return nil
	})
	return all, err
}

// installation reads a CRD's resources, and their objects. unseen names the kinds that it could not search.
func (k *cluster) installation(ctx context.Context, d *definition, matches []match) (in *installation, unseen []string, err error) {
	in = &installation{definition: d}
	if in.resources, err = k.list(ctx, d.resource()); err != nil {
		return nil, nil, err
	}
	unseen, err = k.search(ctx, in, matches)
	return in, unseen, err
}

// search lists the metadata of every kind, and reads the resources' objects in full. It reads no other Secret.
func (k *cluster) search(ctx context.Context, in *installation, matches []match) (unseen []string, err error) {
	if in.objects, unseen, err = k.outlines(ctx, in.kind().GroupKind()); err != nil {
		return nil, err
	}
	among, wanted := newFamily(in.objects), sets.New[*unstructured.Unstructured]()
	for _, resource := range in.resources {
		wanted.Insert(among.of(resource, matches)...)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelRequests)
	for _, o := range in.objects {
		isNeeded := wanted.Has(o) || o.GetKind() == "HorizontalPodAutoscaler"
		if !isNeeded || isOperatorsRecord(o) {
			continue
		}
		group.Go(func() error {
			client, err := k.clientOf(o.GroupVersionKind(), o.GetNamespace())
			if err != nil {
				return err
			}
			whole, err := client.Get(ctx, o.GetName(), metav1.GetOptions{})
			if o.Object = nil; err == nil {
				*o = *whole
			}
			return ignoreNotFound(err)
		})
	}
	err = group.Wait()
	in.objects = slices.DeleteFunc(in.objects, func(o *unstructured.Unstructured) bool { return o.Object == nil })
	slices.SortFunc(in.objects, byID)
	return unseen, err
}

const parallelRequests = 8

// outlines lists the objects of every kind that an operator could have made.
func (k *cluster) outlines(ctx context.Context, own schema.GroupKind) (all []*unstructured.Unstructured, unseen []string, err error) {
	lists, err := discovery.ServerPreferredResources(k.Typed.Discovery())
	if failed, partly := errors.AsType[*discovery.ErrGroupDiscoveryFailed](err); partly {
		for version := range failed.Groups {
			unseen = append(unseen, version.String())
		}
	} else if err != nil {
		return nil, nil, err
	}
	var mutex sync.Mutex
	var group errgroup.Group
	group.SetLimit(parallelRequests)
	for _, list := range discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "create"}}, lists) {
		version, _ := schema.ParseGroupVersion(list.GroupVersion) // The API server has written it.
		for _, r := range list.APIResources {
			if r.Kind == "Event" || version.WithKind(r.Kind).GroupKind() == own {
				continue
			}
			group.Go(func() error {
				found, err := k.outlinesOf(ctx, version.WithResource(r.Name), r.Kind)
				mutex.Lock()
				defer mutex.Unlock()
				// Without one of the usual kinds, a Composition would lack a part.
				if all = append(all, found...); err != nil && ctx.Err() == nil && kinds.Find(version.WithKind(r.Kind).GroupKind()).Name == "" {
					unseen = append(unseen, version.WithResource(r.Name).GroupResource().String())
					return nil
				}
				return err
			})
		}
	}
	err = group.Wait()
	slices.Sort(unseen)
	return all, unseen, err
}

func (k *cluster) outlinesOf(ctx context.Context, resource schema.GroupVersionResource, kind string) (found []*unstructured.Unstructured, err error) {
	err = pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return k.metadata.Resource(resource).List(ctx, options)
	}).EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		partial, _ := item.(*metav1.PartialObjectMetadata)
		if owner := metav1.GetControllerOfNoCopy(partial); owner != nil && slices.Contains(madeByKubernetes[owner.Kind], kind) {
			return nil
		}
		found = append(found, outline(resource.GroupVersion().WithKind(kind), partial))
		return nil
	})
	return found, err
}

// outline keeps only what tells whose an object is. An annotation may repeat a Secret's data.
func outline(kind schema.GroupVersionKind, o metav1.Object) *unstructured.Unstructured {
	u := &unstructured.Unstructured{}
	u.SetGroupVersionKind(kind)
	u.SetNamespace(o.GetNamespace())
	u.SetName(o.GetName())
	u.SetUID(o.GetUID())
	u.SetOwnerReferences(o.GetOwnerReferences())
	managers := o.GetManagedFields()
	for i := range managers {
		managers[i].FieldsV1 = nil
	}
	u.SetManagedFields(managers)
	return u
}

func (k *cluster) clientOf(kind schema.GroupVersionKind, namespace string) (dynamic.ResourceInterface, error) {
	mapping, err := k.Mapping(kind)
	if err != nil {
		return nil, err
	}
	return k.Resource(mapping, namespace), nil
}

// patch sends a merge patch. An object that has gone needs none.
func patch(ctx context.Context, client dynamic.ResourceInterface, name string, body fields, subresource ...string) error {
	data, err := json.Marshal(body)
	if err == nil {
		_, err = client.Patch(ctx, name, types.MergePatchType, data, metav1.PatchOptions{FieldManager: fieldManager}, subresource...)
	}
	return ignoreNotFound(err)
}

func ignoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

// await repeats try until it succeeds. At the timeout it returns try's last error, and at once if a right is missing.
func (k *cluster) await(ctx context.Context, try func() error) error {
	var last error
	err := wait.PollUntilContextTimeout(ctx, time.Second, k.timeout, true, func(context.Context) (bool, error) {
		if last = try(); apierrors.IsForbidden(last) {
			return false, last
		}
		return last == nil, nil
	})
	if wait.Interrupted(err) && ctx.Err() == nil {
		return fmt.Errorf("after %s: %w", k.timeout, last)
	}
	return err
}
