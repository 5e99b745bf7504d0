package adopt

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"

	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

const fieldManager = managers.Plugin

var (
	errNotFound  = errors.New("it was not found")
	errRecreated = errors.New("it has been deleted and created again")
)

type object = unstructured.Unstructured

type cluster struct {
	*target.Client

	discovery discovery.DiscoveryInterface
	timeout   time.Duration
}

func (c *cluster) clientOf(o *object) (dynamic.ResourceInterface, error) {
	mapping, err := c.Mapping(o.GroupVersionKind())
	if err != nil {
		return nil, err
	}
	return c.Resource(mapping, o.GetNamespace()), nil
}

// find reads an object in the version that the cluster prefers. It returns nil if the cluster lacks it, or its kind.
func (c *cluster) find(ctx context.Context, id manifest.ID) (*object, error) {
	mapping, err := c.Mapper.RESTMapping(id.GroupKind)
	if err != nil {
		return nil, unlessAbsent(err)
	}
	o, err := c.Resource(mapping, id.Namespace).Get(ctx, id.Name, metav1.GetOptions{})
	if err != nil {
		return nil, unlessAbsent(err)
	}
	return o, nil
}

// list returns nothing for a kind that the cluster lacks.
func (c *cluster) list(ctx context.Context, kind schema.GroupKind, namespace, selector string) ([]*object, error) {
	mapping, err := c.Mapper.RESTMapping(kind)
	if err != nil {
		return nil, unlessAbsent(err)
	}
	return listAll(ctx, c.Resource(mapping, namespace), selector)
}

func listAll(ctx context.Context, client dynamic.ResourceInterface, selector string) (objects []*object, err error) {
	list, err := client.List(ctx, metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		return nil, unlessAbsent(err)
	}
	for i := range list.Items {
		objects = append(objects, &list.Items[i])
	}
	return objects, nil
}

func unlessAbsent(err error) error {
	if apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
		return nil
	}
	return err
}

// reread returns an object as it is now.
func (c *cluster) reread(ctx context.Context, o *object) (*object, error) {
	client, err := c.clientOf(o)
	if err != nil {
		return nil, err
	}
	now, err := client.Get(ctx, o.GetName(), metav1.GetOptions{})
	if err == nil && o.GetUID() != "" && now.GetUID() != o.GetUID() {
		return nil, errRecreated
	}
	return now, err
}

// edit patches each object with what change does to it, if anything.
func (c *cluster) edit(ctx context.Context, dryRun bool, change func(*object), objects ...*object) error {
	return c.editAs(ctx, fieldManager, dryRun, change, objects...)
}

func (c *cluster) editAs(ctx context.Context, manager string, dryRun bool, change func(*object), objects ...*object) error {
	for _, o := range objects {
		if err := retry.RetryOnConflict(retry.DefaultRetry, func() error { return c.patch(ctx, manager, dryRun, change, o) }); err != nil {
			return fmt.Errorf("cannot change %s: %w", manifest.IDOf(o), err)
		}
	}
	return nil
}

func (c *cluster) patch(ctx context.Context, manager string, dryRun bool, change func(*object), o *object) error {
	before, err := c.reread(ctx, o)
	if err != nil {
		return err
	}
	after := before.DeepCopy()
	if change(after); reflect.DeepEqual(before, after) {
		return nil
	}
	before.SetResourceVersion("") // This puts the version into the patch, which then fails on a conflict.
	from, _ := json.Marshal(before)
	to, _ := json.Marshal(after) // Both came from JSON.
	patch, err := jsonpatch.CreateMergePatch(from, to)
	if err != nil {
		return err
	}
	client, err := c.clientOf(o)
	if err == nil {
		_, err = client.Patch(ctx, o.GetName(), types.MergePatchType, patch, metav1.PatchOptions{FieldManager: manager, DryRun: dry(dryRun)})
	}
	return err
}

// remove deletes an object, and nothing that it owns.
func (c *cluster) remove(ctx context.Context, dryRun bool, o *object) error {
	if o.GetDeletionTimestamp() != nil {
		return nil
	}
	client, err := c.clientOf(o)
	if err == nil {
		err = unlessAbsent(client.Delete(ctx, o.GetName(), metav1.DeleteOptions{
			PropagationPolicy: new(metav1.DeletePropagationOrphan), Preconditions: metav1.NewUIDPreconditions(string(o.GetUID())), DryRun: dry(dryRun),
		}))
	}
	if err != nil {
		return fmt.Errorf("cannot delete %s: %w", manifest.IDOf(o), err)
	}
	return nil
}

func dry(dryRun bool) []string {
	if dryRun {
		return []string{metav1.DryRunAll}
	}
	return nil
}

// await polls until pending returns "". Until then, pending says what it is waiting for.
func (c *cluster) await(ctx context.Context, pending func() (string, error)) error {
	var last string
	err := wait.PollUntilContextTimeout(ctx, time.Second/2, c.timeout, true, func(context.Context) (done bool, err error) {
		last, err = pending()
		return last == "", err
	})
	if wait.Interrupted(err) && ctx.Err() == nil {
		return fmt.Errorf("after %s, %s", c.timeout, last)
	}
	return err
}

func condition(o *object, conditionType string) metav1.Condition {
	if found := meta.FindStatusCondition(manifest.Conditions(o), conditionType); found != nil {
		return *found
	}
	return metav1.Condition{}
}
