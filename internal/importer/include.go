package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
)

// Include lists the kinds whose objects become entries of an App's objects.
type Include []schema.GroupKind

var shortNames = map[string]string{"cm": "configmap", "pvc": "persistentvolumeclaim", "sa": "serviceaccount", "svc": "service"}

// parseInclude finds the kinds that a flag names among the documents. It takes them as kubectl does: Role, roles or role.rbac.authorization.k8s.io.
func parseInclude(names []string, docs []*manifest.Document) (include Include, notes []Note) {
	for _, written := range names {
		name, group, hasGroup := strings.Cut(strings.ToLower(strings.TrimSpace(written)), ".")
		found := false
		for _, d := range docs {
			kind := d.ID().GroupKind
			if !slices.Contains(kinds.Plurals(kind.Kind), cmp.Or(shortNames[name], name)) || hasGroup && group != kind.Group {
				continue
			}
			if found = true; !slices.Contains(include, kind) {
				include = append(include, kind)
			}
		}
		if !found {
			notes = append(notes, Note{About: "--include", Text: fmt.Sprintf("the input has no object of the kind %q", written)})
		}
	}
	return include, notes
}

// Allow has a renderer take the kinds, as a platform would that has opened them.
func (include Include) Allow(renderer *render.Renderer) error {
	var allowed []any
	for _, kind := range include {
		if groupKindPattern.MatchString(kind.String()) {
			allowed = append(allowed, kind.String())
		}
	}
	if allowed == nil {
		return nil
	}
	return renderer.UseRequired([]*manifest.Document{{Source: "--include", Unstructured: unstructured.Unstructured{Object: fields{
		"apiVersion": v1beta1.SettingsAPIVersion, "kind": v1beta1.SettingsKind, "metadata": fields{"name": v1beta1.SettingsName},
		"data": fields{"policy": fields{"allowedKinds": allowed}},
	}}}})
}

// A kind that no policy could name would make the settings faulty, and so refuse every App.
var groupKindPattern = regexp.MustCompile(`^[A-Za-z][-A-Za-z0-9]*(\.[a-z0-9][-a-z0-9]*)*$`)

// newObject prepares an object of an included kind too.
func (include Include) newObject(d *manifest.Document) *object {
	o := newObject(d)
	o.included = slices.Contains(include, o.id.GroupKind) && o.hook == nil && !isWorkload(o)
	if !o.included || o.wanted != nil || o.obstacle != "" {
		return o
	}
	switch controller := metav1.GetControllerOf(d); {
	case o.id.GroupKind == secret:
		o.obstacle = "an App never holds a Secret's data"
	case HoldsSecret(o.Object):
		o.obstacle = "it has a Secret inside, and an App never holds a Secret's data"
	case !isNamespaced(o.id):
		o.obstacle = "it is cluster-wide, and an App holds nothing outside its namespace"
	case kinds.IsBuiltIn(o.id.Group) && kinds.BuiltIn(o.id.GroupKind) == nil:
		o.obstacle = "an App's objects cannot be of this kind"
	case o.id.GroupKind == configMap && o.id.Name == "kube-root-ca.crt":
		o.obstacle = "Kubernetes keeps it in every namespace"
	case o.id.GroupKind == configMap && generatedName.MatchString(o.id.Name):
		o.obstacle = "Kustomize generates it, and renames it when its data changes"
	case o.id.Name == "":
		o.obstacle = "metadata.name: is not set"
	case controller != nil:
		o.obstacle = fmt.Sprintf("metadata.ownerReferences: %s %s controls it", controller.Kind, controller.Name)
	default:
		o.prepare(&kinds.Kind{APIVersion: o.GetAPIVersion()})
	}
	return o
}

// HoldsSecret reports whether an object has a Secret with data inside it.
func HoldsSecret(object map[string]any) (found bool) {
	walk(object, func(_ string, value any) {
		inner, _ := value.(fields)
		found = found || text(inner, "kind") == secret.Kind && (inner["data"] != nil || inner["stringData"] != nil)
	})
	return found
}

// fillEntries gives each App the included objects that it alone uses, and that no field of its own has taken.
func (x *index) fillEntries(drafts []draft, objects []*object) {
	joining := map[*app][]*object{}
	for _, o := range objects {
		if !o.included || o.app != nil {
			continue
		}
		users := x.usersOf(o)
		o.isUsed = slices.ContainsFunc(users, func(user *object) bool { return user.app != nil })
		if o.wanted == nil {
			continue
		}
		if len(users) == 0 {
			o.obstacle = "no workload of the input refers to it, is selected by it, or is bound to it"
		} else if o.serves = soleApp(o, users); o.serves != nil && !o.bystander {
			joining[o.serves] = append(joining[o.serves], o)
		}
	}
	inParallel(drafts, func(d draft) {
		for _, group := range x.inGroups(joining[d.app]) {
			d.app.takeEntries(group)
		}
	})
}

// inGroups puts a Role with its bindings, since an App may bind only its own Roles. Those come last: they need their service accounts.
func (x *index) inGroups(objects []*object) [][]*object {
	var single, roles [][]*object
	for _, o := range objects {
		switch o.id.GroupKind {
		case role:
			bindings := slices.DeleteFunc(slices.Clone(x.bindings[o.id]), func(b *object) bool { return !slices.Contains(objects, b) })
			roles = append(roles, append([]*object{o}, bindings...))
		case roleBinding:
			if !slices.Contains(objects, x.byID[roleOf(o)]) {
				roles = append(roles, []*object{o})
			}
		default:
			single = append(single, []*object{o})
		}
	}
	return append(single, roles...)
}

// takeEntries makes all the objects part of the App, or records why none can be.
func (a *app) takeEntries(objects []*object) {
	spec := omit(a.spec)
	for _, o := range objects {
		written := omit(o.wanted)
		delete(child(written, "metadata"), "namespace")
		entry := fields{"name": a.entryName(spec, o), "manifest": written}
		if IsKeptByHelm(&o.Unstructured) {
			entry["keep"] = true
		}
		appendTo(spec, "objects", entry)
	}
	if err := a.try(spec, objects...); err != nil {
		for _, o := range objects {
			o.obstacle = entryPlace.ReplaceAllString(err.Error(), "")
		}
	}
}

// entryPlace matches the path of an entry that the user never gets to see.
var entryPlace = regexp.MustCompile(`spec\.objects\[\d+\]\.manifest\.`)

var notInLabel = regexp.MustCompile(`[^a-z0-9]+`)

// entryName is what the object's name adds to the workload's, or else its kind.
func (a *app) entryName(spec fields, o *object) string {
	const room = validation.DNS1123LabelMaxLength - len("-100")
	kind, own := strings.ToLower(o.id.Kind), strings.TrimPrefix(o.id.Name+"-", a.workload().id.Name+"-")
	for attempt := 0; ; attempt++ {
		name := own
		if attempt > 0 || own == "" {
			name += kind
		}
		name = notInLabel.ReplaceAllString(name, "-")
		name = strings.Trim(name[:min(len(name), room)], "-")
		if attempt > 1 {
			name += "-" + strconv.Itoa(attempt)
		}
		if name != "" && !slices.ContainsFunc(children(spec, "objects"), func(entry fields) bool { return text(entry, "name") == name }) {
			return name
		}
	}
}

// EntryKinds returns the kinds in an App's objects.
func EntryKinds(app map[string]any) (found []schema.GroupKind) {
	for _, entry := range children(child(app, "spec"), "objects") {
		written := child(entry, "manifest")
		if kind := schema.FromAPIVersionAndKind(text(written, "apiVersion"), text(written, "kind")).GroupKind(); !slices.Contains(found, kind) {
			found = append(found, kind)
		}
	}
	return found
}

// kindsNote names the kinds that are closed by default.
func kindsNote(apps []*app) []Note {
	var closed []string
	for _, a := range apps {
		for _, kind := range EntryKinds(a.manifest(a.spec)) {
			if kind != configMap && kind != claim {
				closed = append(closed, kind.String())
			}
		}
	}
	if slices.Sort(closed); closed == nil {
		return nil
	}
	return []Note{{Text: fmt.Sprintf("The Apps need policy.allowedKinds: [%s] in the platform's settings, which render takes with --required. "+
		"Before you apply them, give Crossplane the rights to those kinds, as package/setup/kinds does, and every right that a Role among them gives",
		strings.Join(slices.Compact(closed), ", "))}}
}
