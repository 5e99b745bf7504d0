package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/plugin/term"
)

const watchEvery = 2 * time.Second

type statusCommand struct {
	*env

	watch, allNamespaces bool
	kind                 string
	format               term.Format
}

// A screen is what status prints. It is its own JSON form too.
type screen interface{ print(out, log *term.Printer) }

func newStatus(e *env) *cobra.Command {
	s := &statusCommand{env: e}
	cmd := &cobra.Command{
		Use:   "status [NAME | KIND/NAME]",
		Short: "Show an App's release, canary, jobs, pods and routes, or a line for each App",
		Example: `  kubectl app status
  kubectl app status --kind webservice -A
  kubectl app status web --watch
  kubectl app status appclaim/web -o json`,
		Args: cobra.MaximumNArgs(1), ValidArgsFunction: e.completeTargets,
		RunE: func(cmd *cobra.Command, args []string) error { return s.run(cmd.Context(), args) },
	}
	cmd.Flags().BoolVarP(&s.watch, "watch", "w", false, "Show it again whenever it changes, until Ctrl-C.")
	cmd.Flags().BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "List the Apps of every namespace.")
	cmd.Flags().StringVar(&s.kind, "kind", "", "List this kind of composite or claim, in place of Apps and AppClaims.")
	s.format.AddFlag(cmd)
	return cmd
}

func (s *statusCommand) run(ctx context.Context, args []string) error {
	if len(args) > 0 && s.allNamespaces {
		return errors.New("a name cannot be looked up in all namespaces; give one with -n")
	}
	if len(args) > 0 && s.kind != "" {
		return fmt.Errorf("--kind lists a kind; to see one, run kubectl app status %s/%s", s.kind, args[0])
	}
	c, err := target.Connect(s.factory)
	if err != nil {
		return err
	}
	read := func() (screen, error) {
		if len(args) == 0 {
			return s.list(ctx, c)
		}
		return describe(ctx, c, args[0])
	}
	shown, err := read()
	if err != nil {
		return err
	}
	if err := s.show(shown); err != nil {
		return err
	}
	if !s.watch {
		if len(args) == 0 && !s.format.IsJSON() {
			printLeft(leftLines(c.Left(ctx, s.namespace(c), false)), s.out)
		}
		return nil
	}

	var trouble string
	for pause(ctx, watchEvery) {
		next, err := read()
		switch {
		case ctx.Err() != nil:
		case err != nil:
			if text := target.Explain(err).Error(); text != trouble {
				s.log.Line(term.Yellow, "%s", text)
				trouble = text
			}
		case !reflect.DeepEqual(next, shown) || s.redraws():
			shown, trouble = next, ""
			if !s.redraws() && !s.format.IsJSON() {
				s.out.Blank()
			}
			if err := s.show(shown); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *statusCommand) redraws() bool { return s.watch && s.out.Live && !s.format.IsJSON() }

func (s *statusCommand) show(shown screen) error {
	if s.format.IsJSON() {
		return s.out.JSON(shown)
	}
	if s.redraws() {
		s.out.Clear()
	}
	shown.print(s.out, s.log)
	return nil
}

// A summary is what a target's own status says.
type summary struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	verdict

	Release       int         `json:"release,omitempty"`
	Phase         string      `json:"phase,omitempty"`
	Image         string      `json:"image,omitempty"`
	URL           string      `json:"url,omitempty"`
	Replicas      *int32      `json:"replicas,omitempty"`
	ReadyReplicas *int32      `json:"readyReplicas,omitempty"`
	Created       metav1.Time `json:"created"`

	Canary *v1beta1.CanaryStatus `json:"canary,omitempty"`
}

func summarize(t *target.Target) summary {
	status := statusOf(cmp.Or(t.Composite, t.Object))
	return summary{
		Kind: t.Object.GetKind(), Namespace: t.Object.GetNamespace(), Name: t.Object.GetName(), verdict: judge(t, time.Now()),
		Release: status.Release, Phase: string(status.Phase), Image: status.Image, URL: status.URL,
		Replicas: status.Replicas, ReadyReplicas: status.ReadyReplicas, Created: t.Object.GetCreationTimestamp(), Canary: status.Canary,
	}
}

// An appList has a line for each App. A namespacedList adds a column.
type (
	appList        []summary
	namespacedList []summary
)

// list takes one request for the Apps and one for the claims, however many there are.
func (s *statusCommand) list(ctx context.Context, c *target.Client) (screen, error) {
	mappings, err := s.listed(c)
	if err != nil {
		return nil, err
	}
	all := []summary{}
	var errs []error
	for _, mapping := range mappings {
		list, err := c.Resource(mapping, s.namespace(c)).List(ctx, metav1.ListOptions{})
		switch {
		case apierrors.IsNotFound(err):
			errs = append(errs, target.NotInstalled(err, mapping))
			continue
		case apierrors.IsForbidden(err):
			errs = append(errs, err)
			continue
		case err != nil:
			return nil, err
		}
		for i := range list.Items {
			t := &target.Target{Object: &list.Items[i], Mapping: mapping}
			if mapping != target.AppClaims && !t.IsClaim() {
				t.Composite = t.Object
			}
			all = append(all, summarize(t))
		}
	}
	if len(errs) == len(mappings) { // A platform may offer only one of the kinds.
		return nil, errs[0]
	}
	if s.allNamespaces {
		return namespacedList(all), nil
	}
	return appList(all), nil
}

func (s *statusCommand) namespace(c *target.Client) string {
	if s.allNamespaces {
		return metav1.NamespaceAll
	}
	return c.Namespace
}

// listed returns the kinds to list.
func (s *statusCommand) listed(c *target.Client) ([]*meta.RESTMapping, error) {
	if s.kind == "" {
		return []*meta.RESTMapping{target.Apps, target.AppClaims}, nil
	}
	mapping, err := c.MappingOf(s.kind)
	if err != nil {
		return nil, err
	}
	if mapping, err = c.CompositeMapping(mapping.GroupVersionKind); mapping == nil {
		return nil, cmp.Or(err, fmt.Errorf("%s is no kind of composite or claim; kubectl api-resources --categories=composite lists the composites", s.kind))
	}
	return []*meta.RESTMapping{mapping}, nil
}

func (l appList) print(out, log *term.Printer)        { printList(l, 1, out, log) }
func (l namespacedList) print(out, log *term.Printer) { printList(l, 0, out, log) }

func printList(all []summary, firstColumn int, out, log *term.Printer) {
	if len(all) == 0 {
		log.Line(term.Plain, "No Apps found.")
	}
	rows := make([]term.Row, len(all))
	for i, s := range all {
		name, pods := s.Name, "-"
		if s.Kind != target.Apps.GroupVersionKind.Kind {
			name = strings.ToLower(s.Kind) + "/" + name
		}
		if s.Replicas != nil {
			pods = fmt.Sprintf("%d/%d", ptr.Deref(s.ReadyReplicas, 0), *s.Replicas)
		}
		cells := []string{s.Namespace, name, string(s.State), s.Reason, pods, numberOrDash(s.Release), cmp.Or(s.Image, "-"), age(s.Created.Time)}
		rows[i].Cells = cells[firstColumn:]
		if s.State != stateReady {
			rows[i].Style = s.State.style()
		}
	}
	out.Table([]string{"NAMESPACE", "NAME", "STATE", "REASON", "PODS", "RELEASE", "IMAGE", "AGE"}[firstColumn:], rows)
}

func numberOrDash(n int) string {
	if n == 0 {
		return "-"
	}
	return strconv.Itoa(n)
}

func age(since time.Time) string { return duration.HumanDuration(max(time.Since(since), 0)) }
