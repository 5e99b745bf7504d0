package plugin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/kubectl/pkg/util/podutils"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// maxPodsShown keeps the status of a large App on one screen.
const maxPodsShown = 10

// A description is the status of one target.
type description struct {
	summary

	Releases  []releaseLine  `json:"releases,omitempty"`
	Workloads []workloadLine `json:"workloads"`
	Jobs      []jobLine      `json:"jobs"`
	Checks    []jobLine      `json:"checks,omitempty"`
	Pods      []podLine      `json:"pods"`
	Routes    []string       `json:"routes"`
	Unused    []leftLine     `json:"unused,omitempty"`
	Warnings  []string       `json:"warnings,omitempty"`
	Next      string         `json:"next,omitempty"`
	// Notes say what could not be read.
	Notes []string `json:"notes,omitempty"`
}

type releaseLine struct {
	Step    string `json:"step,omitempty"`
	Latest  int    `json:"latest"`
	Running int    `json:"running"`
	Phase   string `json:"phase"`

	Aborted bool        `json:"aborted,omitempty"`
	Canary  *canaryLine `json:"canary,omitempty"`
}

type workloadLine struct {
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	Process string `json:"process,omitempty"`
	Canary  bool   `json:"canary,omitempty"`
	Image   string `json:"image"`
	Wanted  int64  `json:"wanted"`
	Ready   int64  `json:"ready"`
	Updated int64  `json:"updated"`
}

type jobLine struct {
	Name    string      `json:"name"`
	Object  string      `json:"object"`
	State   string      `json:"state"`
	Created metav1.Time `json:"created"`
}

type podLine struct {
	Name     string      `json:"name"`
	Canary   bool        `json:"canary,omitempty"`
	Ready    bool        `json:"ready"`
	State    string      `json:"state"`
	Restarts int32       `json:"restarts"`
	Created  metav1.Time `json:"created"`
}

func describe(ctx context.Context, c *target.Client, arg string) (*description, error) {
	t, err := c.Resolve(ctx, arg)
	if apierrors.IsNotFound(err) {
		return nil, withLeft(ctx, c, arg, err)
	} else if err != nil {
		return nil, err
	}
	s, err := observe(ctx, c, t)
	if err != nil {
		return nil, err
	}
	return s.describe(ctx)
}

func (s *scene) describe(ctx context.Context) (*description, error) {
	d := &description{summary: summarize(s.Target), Workloads: []workloadLine{}, Jobs: []jobLine{}, Pods: []podLine{}, Routes: routesOf(s.Objects)}
	d.verdict, d.Unused = s.judge(), leftLines(s.Objects)
	d.Next = s.nextStep(d.verdict)
	for _, step := range s.steps() {
		if l := s.ledger(step); l != nil {
			d.Releases = append(d.Releases, releaseLine{step, l.Latest().Number, l.Running, string(l.Phase), l.Latest().Aborted, canaryLineOf(l.Canary)})
		}
	}
	if len(d.Releases) == 1 { // Other XRDs have no field for these.
		d.Release, d.Phase = d.Releases[0].Latest, d.Releases[0].Phase
	}
	for _, r := range s.runners(target.Canary, target.Workload, target.Process, target.Job, target.Check, target.CronJob) {
		if err := d.add(ctx, s, r); apierrors.IsForbidden(err) {
			s.Forbidden = append(s.Forbidden, err)
		} else if err != nil {
			return nil, err
		}
	}
	d.addRemarks(s)
	return d, nil
}

func (d *description) add(ctx context.Context, s *scene, r runner) error {
	switch r.GetKind() {
	case "Job":
		list, state := &d.Jobs, r.jobState()
		if r.Role == target.Check {
			list, state = &d.Checks, s.checkState(r)
		}
		*list = append(*list, jobLine{r.Entry, "Job/" + r.GetName(), state, r.GetCreationTimestamp()})
		if r.jobState() == "Complete" {
			return nil
		}
	case "CronJob":
		schedule, _, _ := unstructured.NestedString(r.Object, "spec", "schedule")
		state := "Scheduled " + schedule
		if suspended, _, _ := unstructured.NestedBool(r.Object, "spec", "suspend"); suspended {
			state = "Suspended"
		}
		d.Jobs = append(d.Jobs, jobLine{cmp.Or(r.Entry, r.GetName()), "CronJob/" + r.GetName(), state, r.GetCreationTimestamp()})
		if r.Role != target.Workload {
			return nil
		}
	default:
		line := workloadLine{Kind: r.GetKind(), Name: r.GetName(), Process: r.Entry, Canary: r.Role == target.Canary, Image: r.template().Spec.Containers[0].Image}
		line.Wanted, line.Ready, line.Updated = r.counts()
		d.Workloads = append(d.Workloads, line)
	}
	pods, err := s.pods(ctx, r)
	for i := range pods {
		d.Pods = append(d.Pods, lineOf(&pods[i]))
	}
	return err
}

func (d *description) addRemarks(s *scene) {
	status := statusOf(cmp.Or(s.Composite, s.Object))
	for _, c := range slices.Concat(status.ofSteps(v1beta1.ConditionSpecApplied), status.ofSteps(v1beta1.ConditionWarningFree)) {
		if c.Status == metav1.ConditionFalse {
			d.Warnings = append(d.Warnings, c.Reason+": "+c.Message)
		}
	}
	var rights []string
	for _, err := range s.Forbidden {
		right := cmp.Or(target.MissingRight(err), err.Error())
		// A claim's objects are searched for by kind, so the App may well have none of an optional kind.
		optional := s.Composite == nil && slices.ContainsFunc(kinds.All, func(k *kinds.Kind) bool {
			return k.Optional && strings.Contains(right, k.CRD()) || k == kinds.Secret && strings.Contains(right, " secrets ")
		})
		if !optional && !slices.Contains(rights, right) {
			rights = append(rights, right)
		}
	}
	if len(rights) > 0 {
		d.Notes = append(d.Notes, "some objects are left out, since you lack the right to "+strings.Join(rights, ", "))
	}
}

func lineOf(pod *corev1.Pod) podLine {
	line := podLine{Name: pod.Name, Canary: pod.Labels[v1beta1.LabelCanaryOf] != "", Ready: podutils.IsPodReady(pod), Created: pod.CreationTimestamp}
	var trouble string
	for _, c := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		line.Restarts += c.RestartCount
		if waiting := c.State.Waiting; waiting != nil {
			trouble = cmp.Or(trouble, waiting.Reason)
		} else if ended := c.State.Terminated; ended != nil && ended.ExitCode != 0 {
			trouble = cmp.Or(trouble, ended.Reason)
		}
	}
	line.State = cmp.Or(pod.Status.Reason, trouble, string(pod.Status.Phase))
	if pod.DeletionTimestamp != nil {
		line.State = "Terminating"
	}
	return line
}

// routesOf lists the addresses at which an App is reached.
func routesOf(objects []*unstructured.Unstructured) []string {
	routes := []string{}
	add := func(address string, u *unstructured.Unstructured) {
		routes = append(routes, fmt.Sprintf("%s (%s %s)", address, u.GetKind(), u.GetName()))
	}
	for _, u := range objects {
		switch u.GetKind() {
		case "Service":
			for _, port := range as[corev1.Service](u).Spec.Ports {
				add(fmt.Sprintf("%s.%s:%d", u.GetName(), u.GetNamespace(), port.Port), u)
			}
		case "Ingress":
			for _, address := range ingressAddresses(as[networkingv1.Ingress](u)) {
				add(address, u)
			}
		case "HTTPRoute":
			hosts, _, _ := unstructured.NestedStringSlice(u.Object, "spec", "hostnames")
			add(cmp.Or(strings.Join(hosts, ", "), "*"), u)
		}
	}
	return routes
}

func ingressAddresses(ingress *networkingv1.Ingress) (addresses []string) {
	for _, rule := range ingress.Spec.Rules {
		scheme := "http://"
		if slices.ContainsFunc(ingress.Spec.TLS, func(tls networkingv1.IngressTLS) bool { return slices.Contains(tls.Hosts, rule.Host) }) {
			scheme = "https://"
		}
		for _, path := range cmp.Or(rule.HTTP, &networkingv1.HTTPIngressRuleValue{}).Paths {
			addresses = append(addresses, scheme+cmp.Or(rule.Host, "*")+path.Path)
		}
	}
	return addresses
}

// as gives an object from the API server its Go type.
func as[T any](u *unstructured.Unstructured) *T {
	var typed T
	_ = manifest.Decode(u.Object, &typed) // Another function's kind of the same name may not fit, and then shows less.
	return &typed
}
