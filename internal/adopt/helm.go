package adopt

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/function-workload/function-workload/internal/manifest"
)

// Helm finds the records of a release by the label owner. With another value it no longer knows the release,
// and can neither uninstall it nor run its hooks. The records, which hold passwords, never leave the cluster.
const (
	ownerHelm     = "helm"
	ownerSetAside = "function-workload"

	maxRecordBytes = 64 << 20
)

// A release is an installed Helm release.
type release struct {
	// namespace has its records, and target its objects.
	namespace, target, name string
	// records are its Secrets or ConfigMaps, oldest first. They are those that were set aside, if it has no others.
	records []*object
	objects []manifest.ID
	hooks   []*manifest.Document
	// values are those that the user gave, and secrets the Secrets that the chart made of them.
	values  map[string]any
	secrets []*object
}

func (r *release) String() string { return r.namespace + "/" + r.name }

func (r *release) knownToHelm() bool { return r.records[0].GetLabels()["owner"] == ownerHelm }

// releaseNameOf names the Helm release that has installed an object, also once that is adopted.
func releaseNameOf(o *object) string {
	_, adoptedFrom, _ := strings.Cut(originOf(o).Release, "/")
	return cmp.Or(o.GetAnnotations()[helmAnnotations[0]], adoptedFrom)
}

// releaseOf finds the release that has installed an object, wherever its records are.
func releaseOf(ctx context.Context, c *cluster, o *object) (*release, error) {
	name, target := releaseNameOf(o), o.GetAnnotations()[helmAnnotations[1]]
	namespace, _, adopted := strings.Cut(originOf(o).Release, "/")
	if !adopted {
		var err error
		if namespace, err = storageNamespace(ctx, c, o); err != nil {
			return nil, err
		}
	}
	if r, err := readRelease(ctx, c, namespace, name, target); r != nil || err != nil {
		return r, err
	}
	anywhere, err := readRecords(ctx, c, metav1.NamespaceAll, name, ownerHelm)
	if err != nil && !apierrors.IsForbidden(err) {
		return nil, err
	}
	for _, record := range anywhere {
		if r, err := readRelease(ctx, c, record.GetNamespace(), name, cmp.Or(target, o.GetNamespace())); r != nil || err != nil {
			return r, err
		}
	}
	return nil, fmt.Errorf("%s is of the Helm release %q, whose records were not found, and which could still delete it; "+
		"if the release is gone, remove the annotation %s from its objects, and adopt them with -l", manifest.IDOf(o), name, helmAnnotations[0])
}

// readRelease returns nil if a namespace has no records of that name, or they are of a release into another target than the given one.
func readRelease(ctx context.Context, c *cluster, namespace, name, target string) (*release, error) {
	for _, owner := range []string{ownerHelm, ownerSetAside} {
		records, err := readRecords(ctx, c, namespace, name, owner)
		if err != nil {
			return nil, err
		}
		if len(records) == 0 {
			continue
		}
		r := &release{namespace: namespace, name: name, records: records}
		if err := r.decode(c); err != nil || target == "" || r.target == target {
			return r, err
		}
	}
	return nil, nil
}

func readRecords(ctx context.Context, c *cluster, namespace, name, owner string) ([]*object, error) {
	var forbidden error
	for _, kind := range groupKinds("Secret", "ConfigMap") {
		records, err := c.list(ctx, kind, namespace, "owner="+owner+",name="+name)
		switch {
		case apierrors.IsForbidden(err):
			forbidden = cmp.Or(forbidden, fmt.Errorf("cannot read the records of the Helm release %q: %w", name, err))
		case err != nil || len(records) > 0:
			slices.SortFunc(records, func(a, b *object) int { return cmp.Compare(revision(a), revision(b)) })
			return records, err
		}
	}
	return nil, forbidden
}

func revision(record *object) int {
	number, _ := strconv.Atoi(record.GetLabels()["version"])
	return number
}

func setOwner(owner string) func(*object) {
	return func(record *object) { setLabel(record, "owner", owner) }
}

func status(record *object) string { return record.GetLabels()["status"] }

func (r *release) checkSettled() error {
	if newest := status(r.records[len(r.records)-1]); strings.HasPrefix(newest, "pending") || strings.HasPrefix(newest, "uninstall") {
		return fmt.Errorf("the Helm release %q is %s; let Helm finish, or run helm rollback", r.name, newest)
	}
	return nil
}

// decode finds the objects and hooks. After a failed upgrade, those of the last deployed revision may be there too.
func (r *release) decode(c *cluster) error {
	for i, record := range slices.Backward(r.records) {
		stored, err := decodeRecord(record)
		if err != nil {
			return fmt.Errorf("%s is not a record of Helm 3 or 4: %w", manifest.IDOf(record), err)
		}
		r.target = cmp.Or(stored.Namespace, r.namespace)
		for _, o := range stored.objects {
			if id := r.idOf(c, o); !slices.Contains(r.objects, id) {
				r.objects = append(r.objects, id)
			}
		}
		r.secrets = append(r.secrets, slices.DeleteFunc(slices.Concat(stored.objects, stored.hooks), func(o *object) bool { return !isSecret(o) })...)
		if i == len(r.records)-1 {
			r.values = stored.Config
			for _, o := range stored.hooks {
				o.SetNamespace(r.idOf(c, o).Namespace)
				r.hooks = append(r.hooks, &manifest.Document{Unstructured: *o})
			}
		}
		if status(record) == "deployed" {
			break
		}
	}
	return nil
}

func (r *release) idOf(c *cluster, o *object) manifest.ID {
	id := manifest.IDOf(o)
	id.Namespace = cmp.Or(id.Namespace, r.target)
	if mapping, err := c.Mapper.RESTMapping(id.GroupKind); err == nil && mapping.Scope.Name() == meta.RESTScopeNameRoot {
		id.Namespace = ""
	}
	return id
}

// A revisionRecord is what we read of a record.
type revisionRecord struct {
	Namespace, Manifest string
	Hooks               []struct{ Manifest string }
	Config              map[string]any

	objects, hooks []*object
}

func decodeRecord(record *object) (stored revisionRecord, err error) {
	text, _, _ := unstructured.NestedString(record.Object, "data", "release")
	data := base64.NewDecoder(base64.StdEncoding, strings.NewReader(text))
	if record.GetKind() == "Secret" {
		data = base64.NewDecoder(base64.StdEncoding, data)
	}
	if data, err = gzip.NewReader(data); err != nil {
		return stored, err
	}
	decoder := json.NewDecoder(io.LimitReader(data, maxRecordBytes))
	decoder.UseNumber()
	if err := decoder.Decode(&stored); err != nil {
		return stored, err
	}
	for _, hook := range stored.Hooks {
		parsed, _ := parseAsHelm(hook.Manifest) // Helm has not read a hook that it never ran, and we only advise on it.
		stored.hooks = append(stored.hooks, parsed...)
	}
	stored.objects, err = parseAsHelm(stored.Manifest)
	return stored, err
}

// parseAsHelm accepts a key given twice, which installed charts have.
func parseAsHelm(stream string) (objects []*object, err error) {
	for decoder := utilyaml.NewYAMLToJSONDecoder(strings.NewReader(stream)); ; {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if len(raw) == 0 || bytes.Equal(raw, []byte("null")) {
			continue
		}
		parsed, _ := runtime.Decode(unstructured.UnstructuredJSONScheme, raw) // Its error would quote the object, which may be a Secret.
		switch parsed := parsed.(type) {
		case *object:
			objects = append(objects, parsed)
		case *unstructured.UnstructuredList:
			for i := range parsed.Items {
				objects = append(objects, &parsed.Items[i])
			}
		default:
			return nil, errors.New("its manifest has a document without a kind")
		}
	}
}
