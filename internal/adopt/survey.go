package adopt

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

func groupKinds(names ...string) (all []schema.GroupKind) {
	for _, name := range names {
		all = append(all, schema.ParseGroupKind(name))
	}
	return all
}

var (
	workloadKinds = kinds.Where((*kinds.Kind).IsWorkload)
	// adoptableKinds can be part of an App.
	adoptableKinds = kinds.Where(func(k *kinds.Kind) bool { return k.Imported })
	// runKinds run pods, and are read to find the other users of a service account.
	runKinds = groupKinds("Job.batch", "Pod")
	// contextKinds scale, steer or select adoptable objects.
	contextKinds = groupKinds(
		"ScaledObject.keda.sh", "HTTPScaledObject.http.keda.sh", "Rollout.argoproj.io", "Rollout.rollouts.kruise.io", "Canary.flagger.app",
		"ServiceMonitor.monitoring.coreos.com",
	)
	// passiveKinds are those that an App often has beside the adoptable ones.
	passiveKinds = groupKinds("ConfigMap", "Secret", "PersistentVolumeClaim", "Role.rbac.authorization.k8s.io", "RoleBinding.rbac.authorization.k8s.io")

	secretKind    = kinds.Secret.GroupKind()
	appKind       = target.Apps.GroupVersionKind.GroupKind()
	surveyedKinds = slices.Concat(adoptableKinds, runKinds, contextKinds, []schema.GroupKind{appKind})
)

// A survey is the objects of some kinds, as far as the user may read them.
type survey struct {
	objects []*object
	// unread names what the user had no right to list.
	unread []importer.Note
}

// add lists kinds in a namespace.
func (s *survey) add(ctx context.Context, c *cluster, of []schema.GroupKind, namespace string) error {
	lists, errs := make([][]*object, len(of)), make([]error, len(of))
	var group errgroup.Group
	for i, kind := range of {
		group.Go(func() error {
			lists[i], errs[i] = c.list(ctx, kind, namespace, "")
			return nil
		})
	}
	_ = group.Wait() // The errors are in errs.
	for i, err := range errs {
		if apierrors.IsForbidden(err) {
			s.unread = append(s.unread, note(of[i].Kind, "not looked at: %v", target.Explain(err)))
		} else if err != nil {
			return err
		}
	}
	s.objects = slices.Concat(s.objects, slices.Concat(lists...))
	return nil
}
