// Package target finds what a command of the kubectl plugin acts on, with the user's own rights.
package target

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// The shipped kinds. Knowing their resources saves a round of discovery.
var (
	Apps      = shipped("App", "apps")
	AppClaims = shipped("AppClaim", "appclaims")
	XApps     = &meta.RESTMapping{
		GroupVersionKind: Apps.GroupVersionKind.GroupVersion().WithKind("XApp"), Resource: Apps.Resource.GroupVersion().WithResource("xapps"),
		Scope: meta.RESTScopeRoot,
	}
)

// Settings is the resource of the EnvironmentConfig that holds the platform's settings.
var Settings = schema.FromAPIVersionAndKind(v1beta1.SettingsAPIVersion, v1beta1.SettingsKind).GroupVersion().WithResource("environmentconfigs")

func shipped(kind, plural string) *meta.RESTMapping {
	version := schema.FromAPIVersionAndKind(v1beta1.APIVersion, kind)
	return &meta.RESTMapping{GroupVersionKind: version, Resource: version.GroupVersion().WithResource(plural), Scope: meta.RESTScopeNamespace}
}

// A Client is a connection to the cluster that kubectl's flags choose.
type Client struct {
	Dynamic dynamic.Interface
	Typed   kubernetes.Interface
	Mapper  meta.RESTMapper
	// Namespace is that of --namespace, in which case NamespaceGiven is true, or else the context's.
	Namespace      string
	NamespaceGiven bool

	discovery discovery.DiscoveryInterface
}

// Connect reads kubectl's configuration. It sends no request.
func Connect(f cmdutil.Factory) (*Client, error) {
	var c Client
	var errs [5]error
	c.Namespace, c.NamespaceGiven, errs[0] = f.ToRawKubeConfigLoader().Namespace()
	c.Dynamic, errs[1] = f.DynamicClient()
	c.Typed, errs[2] = f.KubernetesClientSet()
	c.Mapper, errs[3] = f.ToRESTMapper()
	c.discovery, errs[4] = f.ToDiscoveryClient()
	return &c, cmp.Or(errs[:]...)
}

// Resource returns the client of a kind, in a namespace if the kind has them.
func (c *Client) Resource(mapping *meta.RESTMapping, namespace string) dynamic.ResourceInterface {
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		return c.Dynamic.Resource(mapping.Resource)
	}
	return c.Dynamic.Resource(mapping.Resource).Namespace(namespace)
}

// Mapping finds the resource of a kind.
func (c *Client) Mapping(kind schema.GroupVersionKind) (*meta.RESTMapping, error) {
	for _, known := range append([]*meta.RESTMapping{Apps, AppClaims, XApps}, Composable...) {
		if known.GroupVersionKind == kind {
			return known, nil
		}
	}
	return c.Mapper.RESTMapping(kind.GroupKind(), kind.Version)
}

// MappingOf finds the resource of a kind as users type it: "app", "xapps" or "nginx.stable.example.com".
func (c *Client) MappingOf(typed string) (*meta.RESTMapping, error) {
	full, partial := schema.ParseResourceArg(strings.ToLower(typed))
	kind, err := c.Mapper.KindFor(partial.WithVersion(""))
	if meta.IsNoMatchError(err) && full != nil {
		kind, err = c.Mapper.KindFor(*full)
	}
	if meta.IsNoMatchError(err) {
		return nil, fmt.Errorf("the cluster has no kind %q; kubectl api-resources lists those that it has", typed)
	}
	if err != nil {
		return nil, err
	}
	return c.Mapping(kind)
}

// A Target is an App, a claim or any other composite.
type Target struct {
	// Object is what the user named, and Mapping its resource. Edits go to it.
	Object  *unstructured.Unstructured
	Mapping *meta.RESTMapping
	// Composite is Object, unless that is a claim. A claim's is nil while it has none, or if the user may not read it.
	Composite *unstructured.Unstructured
}

// Resolve reads NAME, which is an App, or KIND/NAME.
func (c *Client) Resolve(ctx context.Context, arg string) (*Target, error) {
	mapping := Apps
	kind, name, qualified := strings.Cut(arg, "/")
	if !qualified {
		name = arg
	}
	if kind == "" || name == "" || strings.Contains(name, "/") {
		return nil, fmt.Errorf("%q is neither NAME nor KIND/NAME", arg)
	}
	if qualified && !strings.EqualFold(kind, "app") && !strings.EqualFold(kind, "apps") {
		var err error
		if mapping, err = c.MappingOf(kind); err != nil {
			return nil, err
		}
	}
	if group := mapping.Resource.Group; !strings.Contains(group, ".") { // The group of a custom resource has a dot.
		return nil, fmt.Errorf("a %s is not an App, a claim or a composite; name the App that composes it", mapping.GroupVersionKind.Kind)
	}
	return c.Get(ctx, mapping, c.Namespace, name)
}

// Get reads a target. apierrors.IsNotFound tells that it does not exist.
func (c *Client) Get(ctx context.Context, mapping *meta.RESTMapping, namespace, name string) (*Target, error) {
	object, err := c.Resource(mapping, namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, notFound(err, mapping, namespace, name)
	}
	return c.Of(ctx, mapping, object)
}

// Of makes a target of an object that has been read.
func (c *Client) Of(ctx context.Context, mapping *meta.RESTMapping, object *unstructured.Unstructured) (*Target, error) {
	t := &Target{Object: object, Mapping: mapping}
	if !t.IsClaim() {
		t.Composite = object
		return t, nil
	}
	ref := t.compositeRef()
	if ref["name"] == "" {
		return t, nil
	}
	compositeMapping, err := c.Mapping(schema.FromAPIVersionAndKind(ref["apiVersion"], ref["kind"]))
	if err != nil {
		return nil, err
	}
	composite, err := c.Resource(compositeMapping, "").Get(ctx, ref["name"], metav1.GetOptions{})
	switch {
	case err == nil:
		t.Composite = composite
	case !apierrors.IsForbidden(err) && !apierrors.IsNotFound(err):
		return nil, err
	}
	return t, nil
}

// IsClaim goes by the fields that Crossplane gives only to claims.
func (t *Target) IsClaim() bool {
	_, hasPolicy, _ := unstructured.NestedString(t.Object.Object, "spec", "compositeDeletePolicy")
	return t.Object.GetNamespace() != "" && (hasPolicy || t.compositeRef()["name"] != "")
}

func (t *Target) compositeRef() map[string]string {
	ref, _, _ := unstructured.NestedStringMap(t.Object.Object, "spec", "resourceRef")
	return ref
}

// CompositeName is known even where the composite cannot be read. It is empty for a claim that has none yet.
func (t *Target) CompositeName() string {
	if t.IsClaim() {
		return t.compositeRef()["name"]
	}
	return t.Object.GetName()
}

// Machinery reads one of Crossplane's fields, such as compositionRef.name, from where the kind keeps them.
func (t *Target) Machinery(path ...string) any {
	spec, _ := cmp.Or(t.Composite, t.Object).Object["spec"].(map[string]any)
	if modern, ok := spec["crossplane"].(map[string]any); ok {
		spec = modern
	}
	value, _, _ := unstructured.NestedFieldNoCopy(spec, path...)
	return value
}

// String names the target in a sentence: "App web".
func (t *Target) String() string { return t.Object.GetKind() + " " + t.Object.GetName() }

// Arg names the target on a command line: "web -n shop", or "appclaim/web -n shop".
func (t *Target) Arg() string {
	arg := t.Object.GetName()
	if t.Mapping.GroupVersionKind.GroupKind() != Apps.GroupVersionKind.GroupKind() {
		arg = strings.ToLower(t.Object.GetKind()) + "/" + arg
	}
	if namespace := t.Object.GetNamespace(); namespace != "" {
		arg += " -n " + namespace
	}
	return arg
}
