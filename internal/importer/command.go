package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
)

// Command is `function-workload import`.
type Command struct {
	Paths []string `arg:"" help:"Files or folders of manifests; - is standard input." name:"file"`

	Namespace string   `help:"The namespace of the objects that name none." placeholder:"NAME" short:"n"`
	Include   []string `help:"Also put objects of these kinds into the App that uses them, such as ConfigMap,Role,RoleBinding." placeholder:"KIND"`
}

// ErrFailed is Run's error. The cause is on standard error by then, as WriteError puts it.
var ErrFailed = errors.New("nothing was imported")

// Run prints Apps and the remaining objects on standard output. On standard
// error it says what needs action, and how to let the Apps adopt the objects.
func (c *Command) Run(packages fs.FS) error {
	if err := c.run(packages); err != nil {
		WriteError(os.Stderr, err)
		return ErrFailed
	}
	return nil
}

func (c *Command) run(packages fs.FS) error {
	docs, err := manifest.ReadSome(c.Paths, os.Stdin)
	if err = errors.Join(err, setNamespace(docs, c.Namespace)); err != nil {
		return err
	}
	renderer, err := render.New(packages, time.Now())
	if err != nil {
		return err
	}
	return importAll(docs, renderer, os.Stdout, os.Stderr, c.Include...)
}

// appOrder is the order of keys in an App: what it is, what runs, then what surrounds it.
var appOrder = []string{
	"apiVersion", "kind", "metadata", "create", "name", "namespace", "workload", "workloadName", "schedule",
	"image", "containerName", "host", "path", "type", "port", "ports", "replicas", "minReplicas", "maxReplicas",
	"command", "args", "env", "envFrom", "resources", "startupProbe", "readinessProbe", "livenessProbe",
	"securityContext", "volumeMounts", "initContainers", "sidecars", "volumes", "storage", "service", "extraServices", "routes",
}

func importAll(docs []*manifest.Document, renderer *render.Renderer, stdout, stderr io.Writer, included ...string) error {
	include, unknown := parseInclude(included, docs)
	objects, err := readObjects(docs, include)
	if err = errors.Join(err, include.Allow(renderer)); err != nil {
		return err
	}
	x := convert(objects, renderer)

	var out bytes.Buffer
	var r report
	var hooks []*object
	r.add(mixNote(objects)...)
	r.add(toolNotes(objects)...)
	apps := appsOf(objects)
	r.add(append(unknown, kindsNote(apps)...)...)
	for _, o := range objects {
		switch {
		case o.app != nil && o.app.workload() == o:
			r.addApp(o.app)
			err = manifest.Write(&out, o.app.manifest(o.app.spec), appOrder...)
		case o.app != nil:
		case x.madeByApp(o):
			r.add(Note{About: o.String(), Text: "left out: its controller makes it"})
		case o.hook != nil:
			hooks = append(hooks, o)
		default:
			r.addUnchanged(o)
			err = manifest.Write(&out, o.unchanged(), "apiVersion", "kind", "metadata")
		}
		if err != nil {
			return o.Errorf("%w", err)
		}
	}
	r.add(hookNotes(hooks, (*object).String, apps)...)
	if _, err := out.WriteTo(stdout); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	_, _ = io.WriteString(stderr, r.String())
	return nil
}
