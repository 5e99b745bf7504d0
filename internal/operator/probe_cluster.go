package operator

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/function-workload/function-workload/internal/manifest"
)

// quotas has what the namespace denies, by the word of --probe-allow that lifts it. An Ingress starts a load balancer in most clouds.
var quotas = map[string][]corev1.ResourceName{
	"pods":          {corev1.ResourcePods},
	"loadbalancers": {corev1.ResourceServicesLoadBalancers, "count/ingresses.networking.k8s.io"},
	"volumes":       {corev1.ResourcePersistentVolumeClaims},
}

const (
	// firstAnswer is how long an operator may take to act on the first probes at all.
	firstAnswer = time.Minute
	// minQuiet is how long nothing must change before a batch counts as done. If a probe still lacks something, that is patience.
	minQuiet, patience = 2 * time.Second, 8 * time.Second
	pollInterval       = 500 * time.Millisecond
)

// A sandbox is a namespace in which the running operator answers probes.
type sandbox struct {
	*cluster
	*plan
	namespace string
	allowed   []string
	base      *example
	created   bool
	// watched are the kinds that the operator is known to make. pause is the longest that it has rested in the midst of its work.
	watched map[schema.GroupVersionKind]bool
	pause   time.Duration
	// answered is set once the operator has acted on a probe.
	answered bool
}

func (s *sandbox) client() dynamic.ResourceInterface {
	return s.Dynamic.Resource(s.resource()).Namespace(s.namespace)
}

// checkUnused refuses any namespace that exists, since it will be deleted.
func (s *sandbox) checkUnused(ctx context.Context) error {
	ns, err := s.Typed.CoreV1().Namespaces().Get(ctx, s.namespace, metav1.GetOptions{})
	switch {
	case err != nil:
		return ignoreNotFound(err)
	case ns.Labels[probeKey] != "":
		return fmt.Errorf("--probe %s: another run of probes has that namespace; once that has ended, kubectl delete namespace %[1]s", s.namespace)
	}
	return fmt.Errorf("--probe %s: that namespace exists already, and probing deletes its namespace; name a new one", s.namespace)
}

func (s *sandbox) open(ctx context.Context) error {
	ns := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.namespace, Labels: map[string]string{probeKey: "true"}}}
	// An interrupted request may still create it, and then nobody would know to delete it.
	if _, err := s.Typed.CoreV1().Namespaces().Create(context.WithoutCancel(ctx), ns, metav1.CreateOptions{}); err != nil {
		return err
	}
	s.created, s.watched = true, map[schema.GroupVersionKind]bool{s.kind(): true}
	for _, o := range s.base.objects {
		s.watched[o.GroupVersionKind()] = true
	}
	quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Name: fieldManager}, Spec: corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{}}}
	for word, names := range quotas {
		for _, name := range names {
			if !slices.Contains(s.allowed, word) {
				quota.Spec.Hard[name] = resource.Quantity{}
			}
		}
	}
	client := s.Typed.CoreV1().ResourceQuotas(s.namespace)
	if _, err := client.Create(ctx, quota, metav1.CreateOptions{}); err != nil {
		return err
	}
	return s.await(ctx, func() error {
		live, err := client.Get(ctx, quota.Name, metav1.GetOptions{})
		if err == nil && len(live.Status.Hard) < len(quota.Spec.Hard) {
			return errors.New("the namespace's quota is not in force yet")
		}
		return err
	})
}

// close deletes the namespace, also after an interruption. The operator gets to run its finalizers first: it may need the namespace for that.
func (s *sandbox) close(ctx context.Context) error {
	if !s.created {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.timeout+time.Minute)
	defer cancel()
	s.created = false
	err := s.clear(ctx)
	if err == nil {
		err = s.await(ctx, func() error {
			left, err := s.client().List(ctx, metav1.ListOptions{})
			if err == nil && len(left.Items) > 0 {
				return fmt.Errorf("the operator has not removed its finalizers from %s", count(len(left.Items), "probe"))
			}
			return err
		})
	}
	if err := errors.Join(err, ignoreNotFound(s.Typed.CoreV1().Namespaces().Delete(ctx, s.namespace, metav1.DeleteOptions{}))); err != nil {
		return fmt.Errorf("namespace %s may be left behind: %w", s.namespace, err)
	}
	return nil
}

func (s *sandbox) clear(ctx context.Context) error {
	return s.client().DeleteCollection(ctx, metav1.DeleteOptions{}, metav1.ListOptions{})
}

func (s *sandbox) ask(ctx context.Context, resources []*unstructured.Unstructured) ([]answer, error) {
	var asked []string
	for _, u := range resources {
		_, err := s.client().Create(ctx, u, metav1.CreateOptions{FieldManager: fieldManager})
		isDenied := err != nil && strings.Contains(err.Error(), "denied the request")
		switch {
		case err == nil:
			asked = append(asked, u.GetName())
		case !apierrors.IsInvalid(err) && !apierrors.IsBadRequest(err) && !isDenied: // No user could make such a resource either.
			return nil, fmt.Errorf("cannot create a probe: %w", err)
		}
	}
	if len(asked) == 0 {
		return nil, nil
	}
	if err := s.settle(ctx, asked); err != nil {
		return nil, err
	}
	answers, err := s.read(ctx, asked)
	if err != nil {
		return nil, err
	}
	return answers, s.clear(ctx)
}

// settle waits until the operator has come to rest.
func (s *sandbox) settle(ctx context.Context, asked []string) error {
	start, changed, last := time.Now(), time.Now(), ""
	for {
		state, touched, whole, err := s.glance(ctx, asked)
		if err != nil {
			return err
		}
		if state != last {
			if !s.answered && touched > 0 && last != "" {
				s.pause = max(s.pause, time.Since(changed))
			}
			last, changed = state, time.Now()
		}
		quiet := max(minQuiet, s.pause*3/2)
		switch {
		case whole < len(asked) && !s.answered:
			quiet = min(s.timeout, firstAnswer)
		case whole < len(asked):
			quiet += patience
		}
		switch atRest := time.Since(changed) >= quiet; {
		case atRest && touched == 0 && !s.answered:
			return fmt.Errorf("the operator has made nothing of a %s in %s: it is down, or does not watch namespace %s", s.Spec.Names.Kind, quiet, s.namespace)
		case atRest:
			s.answered = true
			return nil
		case time.Since(start) > s.timeout+quiet:
			return fmt.Errorf("the operator is still at work on %s after %s; if it is that slow, raise --timeout", count(len(asked), "probe"), s.timeout)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// glance digests what the operator has done so far. It counts the probes that have any object, and those that have as many as the user's resource.
func (s *sandbox) glance(ctx context.Context, asked []string) (state string, touched, whole int, err error) {
	var all []*unstructured.Unstructured
	for kind := range s.watched {
		client, err := s.clientOf(kind, s.namespace)
		if err != nil {
			return "", 0, 0, err
		}
		list, err := client.List(ctx, metav1.ListOptions{})
		if err != nil {
			return "", 0, 0, err
		}
		for i := range list.Items {
			all = append(all, &list.Items[i])
		}
	}
	among, lines := newFamily(all), []string{"probes"}
	for _, u := range filter(all, func(u *unstructured.Unstructured) bool {
		return u.GroupVersionKind() == s.kind() && slices.Contains(asked, u.GetName())
	}) {
		objects, status := among.of(u, s.matches), child(u.Object, "status")
		// Some operators write the time into every status.
		lines = append(lines, fmt.Sprint(u.GetName(), u.GetGeneration(), slices.Sorted(maps.Keys(status)), trueConditions(status), status["phase"]))
		for _, o := range objects {
			lines = append(lines, fmt.Sprint(o.GetUID(), o.GetGeneration(), o.GetLabels(), spelled(o.Object["spec"]), spelled(o.Object["data"])))
		}
		hasStatus := status != nil || s.base.resource.Object["status"] == nil
		if touched += min(len(objects), 1); len(objects) >= len(s.base.objects) && hasStatus {
			whole++
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n"), touched, whole, nil
}

// read searches the whole cluster for the probes' objects.
func (s *sandbox) read(ctx context.Context, asked []string) (answers []answer, err error) {
	list, err := s.client().List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	in := &installation{definition: s.plan.definition}
	for i := range list.Items {
		if slices.Contains(asked, list.Items[i].GetName()) {
			in.resources = append(in.resources, &list.Items[i])
		}
	}
	if _, err := s.search(ctx, in, s.matches); err != nil {
		return nil, err
	}
	events, err := s.Typed.CoreV1().Events(s.namespace).List(ctx, metav1.ListOptions{FieldSelector: "type=Warning,involvedObject.kind=" + s.Spec.Names.Kind})
	if err != nil {
		return nil, err
	}
	among := newFamily(in.objects)
	for _, u := range in.resources {
		a := answer{resource: u, objects: among.of(u, s.matches)}
		if err := s.checkContained(a, in.objects); err != nil {
			return nil, err
		}
		for _, event := range events.Items {
			isRetry := strings.Contains(event.Message, "the object has been modified") || strings.Contains(event.Message, "already exists")
			if event.InvolvedObject.UID == u.GetUID() && !isRetry {
				a.complaint = event.Reason
			}
		}
		for _, o := range a.objects {
			s.watched[o.GroupVersionKind()] = true
		}
		answers = append(answers, a)
	}
	return answers, nil
}

// checkContained finds an object of a probe outside the namespace, or one inside that the probe does not own.
func (s *sandbox) checkContained(a answer, all []*unstructured.Unstructured) error {
	own := filter(append(textsIn(a.resource.Object["spec"]), a.resource.GetName()), isMadeUp)
	for _, o := range all {
		isNamedAfter := slices.ContainsFunc(own, func(word string) bool { return strings.Contains(o.GetName(), word) })
		isKnown := slices.Contains(a.objects, o)
		switch {
		case !isKnown && !isNamedAfter:
		case o.GetNamespace() != s.namespace:
			return fmt.Errorf("probing has stopped, because the operator has made %s outside namespace %s; check whether it has deleted that again",
				manifest.IDOf(o), s.namespace)
		case !isKnown && len(o.GetOwnerReferences()) == 0 && !isClusterOwn(o) && !isOperatorsRecord(o) && !names(s.ignore, o, a.resource):
			return fmt.Errorf("the operator has made %s with no owner; name such objects with --match or --ignore %s", manifest.IDOf(o), patternOf(o, a.resource))
		}
	}
	return nil
}
