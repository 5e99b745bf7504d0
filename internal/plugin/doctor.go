package plugin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/plugin/term"
)

// The results of a check.
const (
	checkOK      = "ok"
	checkWarning = "warning"
	checkFailed  = "failed"
	checkSkipped = "skipped"
)

// A finding is one line of doctor's output.
type finding struct {
	Check   string `json:"check"`
	Result  string `json:"result"`
	Message string `json:"message"`
	// Fix is what to do, as a command where there is one.
	Fix string `json:"fix,omitempty"`
}

type doctor struct {
	client *target.Client
	// version is the plugin's own.
	version string

	check    string
	findings []finding
	// crossplane is the user name of Crossplane's service account, once that is known.
	crossplane string
}

func newDoctor(e *env) *cobra.Command {
	var format term.Format
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the installation, your rights, and that Crossplane reconciles every App",
		Long: `Check the installation, your rights, and that Crossplane reconciles every App.

It changes nothing. A check for which you lack a right is skipped. It exits with 1 if one fails.`,
		Example: `  kubectl app doctor
  kubectl app doctor -n shop -o json`,
		Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := target.Connect(e.factory)
			if err != nil {
				return err
			}
			d := &doctor{client: c, version: cmd.Root().Version}
			if err := d.examine(cmd.Context()); err != nil {
				return err
			}
			return d.print(e.out, format)
		},
	}
	format.AddFlag(cmd)
	return cmd
}

func (d *doctor) examine(ctx context.Context) error {
	for _, check := range []struct {
		name string
		run  func(context.Context) error
	}{
		{"Kubernetes", d.checkKubernetes}, {"Crossplane", d.checkCrossplane}, {"Kinds", d.checkKinds}, {"Function", d.checkFunction},
		{"Crossplane's rights", d.checkCrossplaneRights}, {"Settings", d.checkSettings},
		{"Your rights", d.checkOwnRights}, {"Apps", d.checkApps}, {"Reconciling", d.checkKeys}, {"Git", d.checkGit},
	} {
		d.check = check.name
		err := check.run(ctx)
		if right := target.MissingRight(err); right != "" {
			d.report(checkSkipped, "", "you lack the right to %s", right)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (d *doctor) report(result, fix, format string, args ...any) {
	d.findings = append(d.findings, finding{d.check, result, fmt.Sprintf(format, args...), fix})
}

func (d *doctor) print(out *term.Printer, format term.Format) error {
	var rows []term.Row
	var failed []string
	for _, f := range d.findings {
		style := map[string]term.Style{checkWarning: term.Yellow, checkFailed: term.Red, checkSkipped: term.Dim}[f.Result]
		rows = append(rows, term.Row{Style: style, Cells: []string{f.Result, f.Check, f.Message}})
		if f.Fix != "" {
			rows = append(rows, term.Row{Cells: []string{"", "", "Fix: " + f.Fix}})
		}
		if f.Result == checkFailed {
			failed = append(failed, f.Check)
		}
	}
	if !format.IsJSON() {
		out.Table(nil, rows)
	} else if err := out.JSON(d.findings); err != nil {
		return err
	}
	if len(failed) > 0 {
		return fmt.Errorf("these checks have failed: %s", strings.Join(slices.Compact(failed), ", "))
	}
	return nil
}

func canI(ctx context.Context, c *target.Client, right authorizationv1.ResourceAttributes) (bool, error) {
	review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &right}}
	review, err := c.Typed.AuthorizationV1().SelfSubjectAccessReviews().Create(ctx, review, metav1.CreateOptions{})
	return err == nil && review.Status.Allowed, err
}

func (d *doctor) checkOwnRights(ctx context.Context) error {
	apps := target.Apps.Resource.Group
	var lacking []string
	for _, need := range []struct{ commands, verb, group, resource, subresource string }{
		{"status, wait, diff and history", "get", apps, "apps", ""}, {"status, wait, diff and history", "get", "apps", "deployments", ""},
		{"rollback, retry, restart, promote and abort", "patch", apps, "apps", ""}, {"logs", "get", "", "pods", "log"}, {"exec", "create", "", "pods", "exec"},
		{"port-forward", "create", "", "pods", "portforward"}, {"run", "create", "", "pods", ""},
	} {
		allowed, err := canI(ctx, d.client, authorizationv1.ResourceAttributes{
			Namespace: d.client.Namespace, Verb: need.verb, Group: need.group, Resource: need.resource, Subresource: need.subresource,
		})
		if err != nil {
			return err
		}
		if !allowed {
			lacking = append(lacking, fmt.Sprintf("%s %s (for %s)", need.verb, strings.TrimSuffix(need.resource+"/"+need.subresource, "/"), need.commands))
		}
	}
	if len(lacking) > 0 {
		d.report(checkWarning, "ask an administrator; docs/kubectl-app.md has the roles",
			"in namespace %s you may not %s", d.client.Namespace, strings.Join(lacking, ", "))
	} else {
		d.report(checkOK, "", "you may use every command in namespace %s", d.client.Namespace)
	}
	return nil
}
