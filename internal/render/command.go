package render

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/function-workload/function-workload/internal/manifest"
)

// Command is `function-workload render`.
type Command struct {
	Paths []string `arg:"" help:"Files or folders of composites, claims and Operations; - is standard input." name:"file"`

	Composition []string  `help:"Your own Compositions, and their XRDs. Only this function's steps run." placeholder:"FILE" sep:"none"`
	Observed    []string  `help:"Composed objects that exist, such as an earlier output." placeholder:"FILE" sep:"none"`
	Required    []string  `help:"Other objects that the function may ask for: settings, the Namespace, a step's requirements, pods, Secrets, objects to adopt." placeholder:"FILE" sep:"none"`
	Context     []string  `help:"A Context document with what other functions would put in the pipeline's context." placeholder:"FILE" sep:"none"`
	Settled     bool      `help:"Print the end state, once every job and rollout has succeeded, in place of one reconcile."`
	XR          bool      `help:"Print each composite, with its status, before its objects." name:"xr"`
	Now         time.Time `help:"The time to render at, in RFC 3339. Default: the latest that the files record." placeholder:"TIME"`
}

// Run renders to standard output, and prints nothing there if any input is bad.
func (c *Command) Run(packages fs.FS) error {
	s, err := c.read(os.Stdin)
	if err != nil {
		return err
	}
	now := c.Now
	if now.IsZero() {
		now = s.latestTime()
	}
	r, err := New(packages, now)
	if err != nil {
		return err
	}
	r.settled = c.Settled
	return r.renderAll(s, c.XR, os.Stdout, os.Stderr)
}

func (r *Renderer) renderAll(s sources, withComposites bool, stdout, stderr io.Writer) error {
	docs, err := r.load(s)
	if err != nil {
		return err
	}

	outputs := make([]output, len(docs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, d := range docs {
		group.Go(func() error { return outputs[i].fill(r, d, withComposites) })
	}
	if group.Wait() != nil {
		return allErrors(outputs)
	}
	return printAll(outputs, stdout, stderr)
}

func (c *Command) read(stdin io.Reader) (sources, error) {
	all := slices.Concat(c.Paths, c.Composition, c.Observed, c.Required, c.Context)
	if first := slices.Index(all, manifest.Stdin); first >= 0 && slices.Contains(all[first+1:], manifest.Stdin) {
		return sources{}, errors.New("cannot read standard input twice; give - once")
	}
	var s sources
	var errs [5]error
	s.inputs, errs[0] = manifest.ReadSome(c.Paths, stdin)
	if len(c.Composition) > 0 {
		s.compositions, errs[1] = manifest.ReadSome(c.Composition, stdin)
	}
	s.observed, errs[2] = manifest.Read(c.Observed, stdin)
	s.required, errs[3] = manifest.Read(c.Required, stdin)
	s.context, errs[4] = manifest.Read(c.Context, stdin)
	for _, d := range s.required {
		if d.GetName() == "" { // It would silently count as missing.
			errs[3] = errors.Join(errs[3], d.Errorf("metadata.name: Required value"))
		}
	}
	return s, errors.Join(errs[:]...)
}

// An output is what one document prints, held until all have rendered.
type output struct {
	input    *manifest.Document
	yaml     bytes.Buffer
	composed []manifest.ID
	notes    []string
	err      error
}

func (o *output) fill(r *Renderer, d *manifest.Document, withComposite bool) error {
	o.input = d
	result, err := r.render(d)
	if err != nil {
		o.err = err
		return err
	}
	o.notes = result.Notes
	if withComposite && result.Composite != nil {
		o.err = manifest.Write(&o.yaml, printable(result.Composite).Object)
	}
	for _, object := range result.Objects {
		o.err = errors.Join(o.err, manifest.Write(&o.yaml, object.Object))
		if result.Composite != nil && !isOperation(d) {
			o.composed = append(o.composed, manifest.IDOf(object))
		}
	}
	return o.err
}

// allErrors returns every error, each line with its file and document.
func allErrors(outputs []output) error {
	var errs []error
	for i := range outputs {
		if o := &outputs[i]; o.err != nil {
			for line := range strings.SplitSeq(o.err.Error(), "\n") {
				errs = append(errs, o.input.Errorf("%s", line))
			}
		}
	}
	return errors.Join(errs...)
}

func printAll(outputs []output, stdout, stderr io.Writer) error {
	composedBy := map[manifest.ID]*manifest.Document{}
	for i := range outputs {
		o := &outputs[i]
		for _, id := range o.composed {
			if first := composedBy[id]; first != nil {
				o.notes = append(o.notes, fmt.Sprintf("Warning: %s composes %s too; a cluster would refuse the second", first, id))
			}
			composedBy[id] = o.input
		}
		for _, note := range o.notes {
			_, _ = fmt.Fprintf(stderr, "%s: %s\n", o.input, note)
		}
		if _, err := o.yaml.WriteTo(stdout); err != nil {
			return fmt.Errorf("cannot write the output: %w", err)
		}
	}
	return nil
}
