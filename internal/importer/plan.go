package importer

import (
	"fmt"
	"io"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
)

// A Plan says what becomes of live objects.
type Plan struct {
	Apps []App
	// Reasons says why an object is in no App, unless that is obvious.
	Reasons map[manifest.ID]string
	// LastingHooks are the hooks that run nothing and stay after an installation, such as ConfigMaps.
	LastingHooks []manifest.ID
	Notes        []Note
}

// An App is a manifest, and the objects that it takes over.
type App struct {
	Manifest *unstructured.Unstructured
	// Objects has the workload first.
	Objects []manifest.ID
}

// Input is what NewPlan works on.
type Input struct {
	// Chosen objects may join an App.
	Chosen []*unstructured.Unstructured
	// Around are other objects of their namespaces. They show what is shared, scaled or steered.
	Around []*unstructured.Unstructured
	// Offered objects may join an App too, but are not mentioned unless one uses them.
	Offered []*unstructured.Unstructured
	// Include needs a renderer that allows its kinds.
	Include Include
	// Hooks are the manifests of a release's hooks.
	Hooks []*manifest.Document
}

// NewPlan drafts an App for each chosen workload.
func NewPlan(renderer *render.Renderer, in Input) *Plan {
	var objects []*object
	for i, u := range slices.Concat(in.Chosen, in.Offered, in.Around) {
		o := in.Include.newObject(&manifest.Document{Unstructured: *u})
		o.bystander, o.adopting = i >= len(in.Chosen)+len(in.Offered), true
		objects = append(objects, o)
	}
	convert(objects, renderer)

	p := &Plan{Reasons: map[manifest.ID]string{}}
	apps := appsOf(objects)
	for _, a := range apps {
		planned := App{Manifest: &unstructured.Unstructured{Object: a.manifest(a.spec)}}
		for _, o := range a.objects {
			planned.Objects = append(planned.Objects, o.id)
		}
		p.Apps = append(p.Apps, planned)
		p.Notes = append(p.Notes, a.notes(func(o *object) string { return o.id.String() })...)
	}
	for i, o := range objects {
		switch {
		case o.bystander && o.serves != nil:
			p.Notes = append(p.Notes, Note{About: o.id.String(), Text: fmt.Sprintf("it serves App %s: select it too, or keep applying it", o.serves.name)})
		case o.app != nil || o.obstacle == "":
		case i < len(in.Chosen):
			p.Reasons[o.id] = o.obstacle
		case o.isUsed:
			p.Notes = append(p.Notes, Note{About: o.id.String(), Text: "it stays outside the Apps: " + o.obstacle})
		}
	}
	hooks := slices.DeleteFunc(slices.Clone(objects[:len(in.Chosen)]), func(o *object) bool { return o.hook == nil })
	for _, d := range in.Hooks {
		if o := newObject(d); o.hook == nil {
			p.LastingHooks = append(p.LastingHooks, o.id)
		} else {
			hooks = append(hooks, o)
		}
	}
	p.Notes = append(p.Notes, hookNotes(hooks, func(o *object) string { return o.id.String() }, apps)...)
	return p
}

// WriteApp writes an App as one document of a YAML stream.
func WriteApp(w io.Writer, app *unstructured.Unstructured) error {
	return manifest.Write(w, app.Object, appOrder...)
}

// WritePlain writes a live object as a manifest: without status, the server's defaults and what the cluster has assigned.
func WritePlain(w io.Writer, u *unstructured.Unstructured) error {
	o := &object{id: manifest.IDOf(u), wanted: withoutServerFields(u.Object)}
	tidy(o.wanted)
	o.dropAssigned()
	dropAnnotations(o.wanted, hookMark, statusMark)
	kinds.Find(o.id.GroupKind).DropDefaults(o.wanted)
	return manifest.Write(w, o.wanted, "apiVersion", "kind", "metadata")
}

// Needs returns what a live workload or Ingress refers to by name. It leaves out what Kustomize generates, which must go when its data changes.
func Needs(u *unstructured.Unstructured) []manifest.ID {
	o := &object{Document: &manifest.Document{Unstructured: *u}, id: manifest.IDOf(u)}
	ids := slices.DeleteFunc(readBy(o), func(id manifest.ID) bool { return generatedName.MatchString(id.Name) })
	if account := accountOf(o); account.Name != "" {
		ids = append(ids, account)
	}
	return ids
}

func appsOf(objects []*object) (apps []*app) {
	for _, o := range objects {
		if o.app != nil && o.app.workload() == o {
			apps = append(apps, o.app)
		}
	}
	return apps
}
