package plugin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/kubectl/pkg/util/podutils"

	"github.com/function-workload/function-workload/internal/plugin/target"
)

// A choice is the part of an App whose pods a command is about. Without flags it is the workload.
type choice struct {
	step, process, job, check string
	canary                    bool
}

func (c *choice) addFlags(cmd *cobra.Command, e *env) {
	addStepFlag(cmd, e, &c.step)
	cmd.Flags().StringVar(&c.process, "process", "", "Use this process in place of the workload.")
	cmd.Flags().StringVar(&c.job, "job", "", "Use this job or cron job in place of the workload.")
	cmd.Flags().BoolVar(&c.canary, "canary", false, "Use the canary in place of the stable workload.")
	cmd.MarkFlagsMutuallyExclusive("process", "job", "canary")
	completeEntries(cmd, e, "process", target.Process)
	completeEntries(cmd, e, "job", target.Job, target.CronJob)
}

func addStepFlag(cmd *cobra.Command, e *env, step *string) {
	cmd.Flags().StringVar(step, "step", "", "The name of the Workload step, where a Composition has several.")
	completeFlag(cmd, e, "step", (*scene).steps)
}

func completeEntries(cmd *cobra.Command, e *env, flag string, roles ...target.Role) {
	completeFlag(cmd, e, flag, func(s *scene) []string { return entries(s.runners(roles...)) })
}

// completeFlag offers values that depend on the App which the command line names.
func completeFlag(cmd *cobra.Command, e *env, flag string, values func(*scene) []string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, func(cmd *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
		if len(args) > 0 {
			if s, err := e.observe(cmd.Context(), args[0]); err == nil {
				names = slices.DeleteFunc(values(s), func(name string) bool { return name == "" })
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	})
}

func (c *choice) roles() []target.Role {
	switch {
	case c.process != "":
		return []target.Role{target.Process}
	case c.job != "":
		return []target.Role{target.Job, target.CronJob}
	case c.check != "":
		return []target.Role{target.Check}
	case c.canary:
		return []target.Role{target.Canary}
	}
	return []target.Role{target.Workload}
}

func entries(runners []runner) (names []string) {
	for _, r := range runners {
		names = append(names, r.Entry)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// find reads a target, and returns the chosen object.
func (c *choice) find(ctx context.Context, e *env, arg string) (*scene, runner, error) {
	s, err := e.observe(ctx, arg)
	if err != nil {
		return nil, runner{}, err
	}
	step, err := s.step(c.step)
	if err != nil {
		return nil, runner{}, err
	}
	r, err := c.pick(s, step)
	return s, r, err
}

func (c *choice) pick(s *scene, step string) (_ runner, err error) {
	roles, entry := c.roles(), cmp.Or(c.process, c.job, c.check)
	all := s.runnersOf(step, roles...)
	matches := slices.DeleteFunc(slices.Clone(all), func(r runner) bool { return r.Entry != entry })
	switch {
	case len(matches) > 0: // A job of the release before may still be there.
		return slices.MaxFunc(matches, func(a, b runner) int { return a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time) }), nil
	case c.canary:
		err = fmt.Errorf("%s has no canary now; see kubectl app status %s", s, s.Arg())
	case roles[0] == target.Job || roles[0] == target.Check: // The spec may well have it.
		err = fmt.Errorf("%s has no Job for a %s %q: it has not started, its Job is gone, or the name is wrong; those with a Job: %s",
			s, roles[0], entry, cmp.Or(strings.Join(entries(all), ", "), "none"))
	case entry == "":
		err = fmt.Errorf("%s has no workload yet; see kubectl app status %s", s, s.Arg())
	default:
		err = fmt.Errorf("%s has no %s %q; it has: %s", s, roles[0], entry, cmp.Or(strings.Join(entries(all), ", "), "none"))
	}
	return runner{}, s.unlessForbidden(err)
}

// runningPod returns the newest ready pod of the chosen object, or else the newest that runs.
func (c *choice) runningPod(ctx context.Context, e *env, arg string) (*scene, *corev1.Pod, error) {
	s, r, err := c.find(ctx, e, arg)
	if err != nil {
		return nil, nil, err
	}
	pods, err := s.pods(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	pods = slices.DeleteFunc(pods, func(pod corev1.Pod) bool {
		return pod.Status.Phase != corev1.PodRunning || pod.DeletionTimestamp != nil
	})
	if len(pods) == 0 {
		return nil, nil, fmt.Errorf("%s has no running pod; see kubectl app status %s", r, s.Arg())
	}
	return s, &pods[max(0, slices.IndexFunc(pods, func(pod corev1.Pod) bool { return podutils.IsPodReady(&pod) }))], nil
}
