// Package operator replaces a running operator with an XRD and a Composition.
//
// It turns the objects of each of the operator's resources into an App spec, derives the defaults and bindings
// that give those specs from the resources, and proves the result by rendering every resource.
package operator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"

	"github.com/function-workload/function-workload/internal/manifest"
)

const functionName = "function-workload"

type command struct {
	genericiooptions.IOStreams
	settings

	probing               probing
	factory               cmdutil.Factory
	files, matchFlags     []string
	operator, composition string
	apply, undo, draft    bool
	timeout               time.Duration
}

// Commands returns this package's subcommands of kubectl app.
func Commands(factory cmdutil.Factory, streams genericiooptions.IOStreams) []*cobra.Command {
	c := &command{IOStreams: streams, factory: factory}
	cmd := &cobra.Command{
		Use:   "replace-operator (CRD | -f FILE...)",
		Short: "Replace a running operator with an XRD and a Composition",
		Long: `Derives an XRD and a Composition from a CRD, its resources and their objects, and proves that they give
the objects that are live. It prints them, with the fences and the plan on standard error.
Nothing changes without --apply. After an interruption, run the same command again.

A fence refuses a resource for which nothing shows what the operator does. To teach the Composition such a case:
  - Before the switch, or after --undo, let --probe ask the operator, or create such resources, and run this again.
  - At any time, add a binding or a default to the Composition, and delete the rule of that name from policy.rules.`,
		Example: `  kubectl app replace-operator foos.samplecontroller.k8s.io > foo.yaml
  kubectl app replace-operator foos.samplecontroller.k8s.io --operator operators/sample-controller --apply
  kubectl app replace-operator foos.samplecontroller.k8s.io --probe probes --save seen.yaml --apply > foo.yaml
  kubectl app replace-operator foos.samplecontroller.k8s.io --probes seen.yaml --operator operators/sample-controller --apply
  kubectl app replace-operator myresources.example.com --match deployment/%s-deploy
  kubectl app replace-operator -f crd.yaml -f exported.yaml`,
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) },
	}
	flags := cmd.Flags()
	flags.StringArrayVarP(&c.files, "filename", "f", nil,
		"Read the CRD, its resources and their objects from files or folders, and use no cluster. - is standard input.")
	flags.StringVar(&c.operator, "operator", "", "The operator's Deployment, as NAMESPACE/NAME, which --apply scales to zero.")
	flags.StringSliceVar(&c.matchFlags, "match", nil, "An object of each resource that has no owner reference, as KIND/PATTERN. %s is the resource's name.")
	flags.StringVar(&c.function, "function", "", "The name of the installed Function. Default: the one in the cluster, or "+functionName+".")
	flags.StringVar(&c.composition, "composition", "", "Prove the Composition in this file, with its XRD if it has one, in place of a derived one.")
	flags.StringSliceVar(&c.ignore, "ignore", nil,
		"What live resources keep and new ones do without: a label, an annotation or a variable, or an object as KIND/PATTERN.")
	flags.StringSliceVar(&c.reveal, "reveal", nil, "A Secret whose fixed values the printed files may show, as secret/PATTERN.")
	flags.Bool("allow-restart", false, "")
	_ = flags.MarkDeprecated("allow-restart", "a ConfigMap keeps its name now, so no pod restarts") // The flag exists.
	flags.BoolVar(&c.draft, "draft", false, "Print the XRD and the Composition even if they are not proven. The exit code is still 1.")
	flags.BoolVar(&c.apply, "apply", false, "Carry out the plan.")
	flags.BoolVar(&c.undo, "undo", false, "Hand the CRD and its resources back to the operator. Crossplane is stopped meanwhile.")
	flags.DurationVar(&c.timeout, "timeout", 5*time.Minute, "How long --apply waits for each step.")
	flags.StringVar(&c.probing.namespace, "probe", "", "Learn from resources that are made for the running operator in this new namespace. It does not switch.")
	flags.StringVar(&c.probing.save, "save", "", "Keep what --probe has seen in this file, for -f or --probes.")
	flags.StringVar(&c.probing.saved, "probes", "", "Learn from the probes in this file too. With --probe, go on from them.")
	flags.StringSliceVar(&c.probing.allowed, "probe-allow", nil, "Let probes start these: pods, loadbalancers or volumes.")
	flags.IntVar(&c.probing.limit, "probe-limit", 600, "How many resources --probe may make.")
	flags.DurationVar(&c.probing.time, "probe-time", 10*time.Minute, "After how long --probe makes no further resource.")
	return []*cobra.Command{cmd}
}

func (c *command) run(ctx context.Context, args []string) error {
	if err := c.readFlags(args); err != nil {
		return err
	}
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // Deriving keeps little, and would spend a third of its time on collecting.
	if len(c.files) == 0 {
		return c.onCluster(ctx, args[0])
	}
	// A shell pattern after -f leaves all files but the first as arguments.
	in, err := readFiles(append(c.files, args...), c.In)
	if err != nil {
		return err
	}
	c.function = cmp.Or(c.function, functionName)
	p, err := c.proven(in)
	if err != nil {
		return err
	}
	c.say("%s%s", p.summary(), p.deletionWarning())
	return writeManifests(c.Out, p.xrd, p.composition)
}

func (c *command) readFlags(args []string) (err error) {
	errs := c.checkProbing()
	switch {
	case len(c.files) > 0 && (c.apply || c.undo || c.operator != ""):
		errs = append(errs, errors.New("-f uses no cluster, so it goes with none of --apply, --undo and --operator; name the CRD in its place"))
	case len(c.files) == 0 && len(args) != 1:
		errs = append(errs, errors.New("name one CRD, such as foos.samplecontroller.k8s.io, or give files with -f"))
	}
	for _, flag := range c.matchFlags {
		m, err := parseMatch(flag)
		c.matches, errs = append(c.matches, m), append(errs, err)
	}
	if c.composition != "" {
		c.edited, err = manifest.ReadSome([]string{c.composition}, c.In)
	}
	return errors.Join(append(errs, err)...)
}

// proven returns a plan only if its Composition renders every live object unchanged.
func (c *command) proven(in *installation) (*plan, error) {
	p, err := newPlan(in, c.settings)
	if err != nil {
		return nil, err
	}
	if err := p.failure(); err != nil {
		if c.draft {
			err = errors.Join(err, writeManifests(c.Out, p.xrd, p.composition))
		}
		return nil, err
	}
	return p, nil
}

func (c *command) say(format string, args ...any) { _, _ = fmt.Fprintf(c.ErrOut, format, args...) }
