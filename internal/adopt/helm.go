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
	namespace, name string
	// records are its Secrets or ConfigMaps, oldest first. They are those that were set aside, if it has no others.
	records []*object
	objects []manifest.ID
	hooks   []*manifest.Document
}

func (r *release) String() string { return r.namespace + "/" + r.name }

func (r *release) knownToHelm() bool { return r.records[0].GetLabels()["owner"] == ownerHelm }

// readRelease returns nil if there is no such release.
func readRelease(ctx context.Context, c *cluster, namespace, name string) (*release, error) {
	for _, owner := range []string{ownerHelm, ownerSetAside} {
		if records, err := readRecords(ctx, c, namespace, name, owner); err != nil || len(records) > 0 {
			return &release{namespace: namespace, name: name, records: records}, err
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

// decode finds the objects and hooks. After a failed upgrade, those of the last deployed revision may be there too.
func (r *release) decode(c *cluster) error {
	status := func(record *object) string { return record.GetLabels()["status"] }
	if newest := status(r.records[len(r.records)-1]); strings.HasPrefix(newest, "pending") || strings.HasPrefix(newest, "uninstall") {
		return fmt.Errorf("the Helm release %q is %s; let Helm finish, or run helm rollback", r.name, newest)
	}
	for i, record := range slices.Backward(r.records) {
		objects, hooks, err := decodeRecord(record)
		if err != nil {
			return fmt.Errorf("%s is not a record of Helm 3 or 4: %w", manifest.IDOf(record), err)
		}
		for _, o := range objects {
			if id := r.idOf(c, o); !slices.Contains(r.objects, id) {
				r.objects = append(r.objects, id)
			}
		}
		if i == len(r.records)-1 {
			for _, o := range hooks {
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
	id.Namespace = cmp.Or(id.Namespace, r.namespace)
	if mapping, err := c.Mapper.RESTMapping(id.GroupKind); err == nil && mapping.Scope.Name() == meta.RESTScopeNameRoot {
		id.Namespace = ""
	}
	return id
}

func decodeRecord(record *object) (objects, hooks []*object, err error) {
	text, _, _ := unstructured.NestedString(record.Object, "data", "release")
	data := base64.NewDecoder(base64.StdEncoding, strings.NewReader(text))
	if record.GetKind() == "Secret" {
		data = base64.NewDecoder(base64.StdEncoding, data)
	}
	if data, err = gzip.NewReader(data); err != nil {
		return nil, nil, err
	}
	var stored struct {
		Manifest string
		Hooks    []struct{ Manifest string }
	}
	if err := json.NewDecoder(io.LimitReader(data, maxRecordBytes)).Decode(&stored); err != nil {
		return nil, nil, err
	}
	for _, hook := range stored.Hooks {
		parsed, _ := parseAsHelm(hook.Manifest) // Helm has not read a hook that it never ran, and we only advise on it.
		hooks = append(hooks, parsed...)
	}
	objects, err = parseAsHelm(stored.Manifest)
	return objects, hooks, err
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
