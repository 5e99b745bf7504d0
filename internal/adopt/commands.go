// Package adopt has the commands that move live objects into an App, and out again.
// Each reads the cluster, plans its steps from what it finds, and so can be run again after an interruption.
package adopt

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"

	"github.com/function-workload/function-workload/internal/plugin/target"
)

// Commands returns this package's subcommands of kubectl app.
func Commands(f cmdutil.Factory, streams genericiooptions.IOStreams) []*cobra.Command {
	return []*cobra.Command{adoptCommand(f, streams), disownCommand(f, streams)}
}

func adoptCommand(f cmdutil.Factory, streams genericiooptions.IOStreams) *cobra.Command {
	var s selection
	cmd := &cobra.Command{
		Use:   "adopt (--helm RELEASE | -l SELECTOR | KIND/NAME...) [--include KIND,...] [--finish] [--apply]",
		Short: "Move running workloads into Apps, with no restart",
		Long: "Reads the live objects, prints their Apps, and shows the plan on standard error. With --apply it carries the plan out.\n" +
			"It runs no hook and changes no Secret's data. After an interruption, run it again.\n" +
			"Under Flux or Argo CD the objects are guarded against deletion until you end the move with --finish.",
		Example: "  kubectl app adopt --helm shop --rest rest.yaml --values values.yaml > apps.yaml\n" +
			"  kubectl app adopt deployment/web service/web --apply\n  kubectl app adopt --finish --apply",
	}
	cmd.Flags().StringVar(&s.release, "helm", "", "Adopt the objects of this Helm release.")
	cmd.Flags().StringVarP(&s.selector, "selector", "l", "", "Adopt the objects that match this label selector.")
	cmd.Flags().StringSliceVar(&s.include, "include", nil, "Also put objects of these kinds into the App that uses them, such as ConfigMap,Role,RoleBinding.")
	cmd.Flags().StringVar(&s.restFile, "rest", "", "Write what stays behind to this file, as manifests to commit. Secrets are left out.")
	cmd.Flags().StringVar(&s.valuesFile, "values", "", "Write the Helm release's values to this file, without those that may be secret.")
	cmd.Flags().BoolVar(&s.finish, "finish", false, "Check that Git has caught up, and take the guards off. With no selection, for every move in the namespace.")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		s.names = args
		return s.validate()
	}
	return planning(cmd, f, streams, func(ctx context.Context, c *cluster, _ []string) (*plan, error) {
		if s.finish {
			return planFinish(ctx, c, s)
		}
		return planAdoption(ctx, c, s)
	})
}

func disownCommand(f cmdutil.Factory, streams genericiooptions.IOStreams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "disown (NAME | KIND/NAME) [--apply]",
		Short: "Delete an App or a claim, and leave its objects running",
		Long: "Prints the objects as plain manifests, and shows the plan on standard error. With --apply it carries the plan out.\n" +
			"No pod restarts. After an interruption, run it again.",
		Example: "  kubectl app disown web > manifests.yaml\n  kubectl app disown appclaim/web --apply",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one App, or one claim or composite as KIND/NAME")
			}
			return nil
		},
	}
	return planning(cmd, f, streams, func(ctx context.Context, c *cluster, args []string) (*plan, error) {
		return planDisowning(ctx, c, args[0])
	})
}

type planner func(ctx context.Context, c *cluster, args []string) (*plan, error)

// planning makes a command show a plan, and carry it out with --apply.
func planning(cmd *cobra.Command, f cmdutil.Factory, streams genericiooptions.IOStreams, newPlan planner) *cobra.Command {
	apply := cmd.Flags().Bool("apply", false, "Carry the plan out. Without this flag nothing changes.")
	timeout := cmd.Flags().Duration("timeout", 5*time.Minute, "How long each step may wait for Crossplane.")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *timeout <= 0 {
			return errors.New("--timeout must be positive, such as 5m")
		}
		client, err := target.Connect(f)
		if err != nil {
			return err
		}
		p, err := newPlan(cmd.Context(), &cluster{Client: client, discovery: client.Typed.Discovery(), timeout: *timeout}, args)
		if err != nil {
			return err
		}
		return p.run(cmd.Context(), streams, *apply)
	}
	return cmd
}
