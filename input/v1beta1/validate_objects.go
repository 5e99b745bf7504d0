package v1beta1

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const maxObjects = 100

var (
	apiVersionPattern = regexp.MustCompile(`^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[a-z][-a-z0-9]*$`)
	kindPattern       = regexp.MustCompile(`^[A-Za-z][-A-Za-z0-9]*$`)
)

func (c *checker) objects(path *field.Path, objects []Object) {
	names := make(map[string]bool, len(objects))
	for i := range objects {
		o, at := &objects[i], path.Index(i)
		c.name(at.Child("name"), o.Name, names)
		if c.require(o.Manifest != nil, at.Child("manifest"), "give the object, with its apiVersion and kind"); o.Manifest != nil {
			c.manifest(at.Child("manifest"), o.Manifest)
		}
	}
}

func (c *checker) manifest(path *field.Path, m *Manifest) {
	c.require(m.APIVersion != "", path.Child("apiVersion"), "give the object's apiVersion, such as v1")
	c.invalid(m.APIVersion != "" && !apiVersionPattern.MatchString(m.APIVersion), path.Child("apiVersion"), m.APIVersion,
		"must be a version with its group, such as v1 or cert-manager.io/v1")
	c.require(m.Kind != "", path.Child("kind"), "give the object's kind, such as ConfigMap")
	c.invalid(m.Kind != "" && !kindPattern.MatchString(m.Kind), path.Child("kind"), m.Kind, "must be a kind without its group, such as ConfigMap")
	if m.Metadata == nil {
		return
	}
	metadata := m.Metadata.NamedMetadata
	if strings.HasPrefix(m.APIVersion, "rbac.authorization.k8s.io/") { // Roles often have a colon in their name.
		metadata.Name = strings.ReplaceAll(metadata.Name, ":", "-")
	}
	c.namedMetadata(path.Child("metadata"), metadata)
}

func (c *checker) secrets(path *field.Path, secrets []GeneratedSecret) {
	names := map[string]bool{}
	for i := range secrets {
		secret, at, keys := &secrets[i], path.Index(i), map[string]bool{}
		c.name(at.Child("name"), secret.Name, names)
		c.format(at.Child("secretName"), secret.SecretName, validation.IsDNS1123Subdomain)
		c.metadata(at, secret.Metadata)
		c.require(len(secret.Generate) > 0, at.Child("generate"), "list the values to make, such as [{key: password}]")
		c.most(at.Child("generate"), len(secret.Generate), maxEntries)
		for _, key := range slices.Sorted(maps.Keys(secret.Plain)) {
			c.needed(at.Child("plain").Key(key), key, validation.IsConfigMapKey)
			keys[key] = true
		}
		for j, value := range secret.Generate {
			at := at.Child("generate").Index(j)
			c.needed(at.Child("key"), value.Key, validation.IsConfigMapKey)
			c.unique(at.Child("key"), value.Key, keys)
			between(c, at.Child("length"), value.Length, 8, 1024)
			atLeast(c, at.Child("rotation"), &value.Rotation, 0)
		}
	}
}
