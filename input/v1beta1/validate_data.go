package v1beta1

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

const (
	maxConfigName = 56 // With "config-" in front it names a volume.
	// maxConfigBytes leaves room for the old versions that a rollout keeps, in a response of at most 4 MiB.
	maxConfigBytes = 768 << 10
)

// volumes checks all that adds a volume to the pod, and returns the volumes' names.
func (c *checker) volumes(path *field.Path, s *AppSpec) map[string]bool {
	names, mountPaths := c.volumeList(path.Child("volumes"), s.Volumes), map[string]bool{}
	for _, mount := range s.VolumeMounts {
		mountPaths[mount.MountPath] = true
	}
	for i := range s.Storage {
		at := path.Child("storage").Index(i)
		c.name(at.Child("name"), s.Storage[i].Name, names)
		c.unique(at.Child("mountPath"), s.Storage[i].MountPath, mountPaths)
		c.storage(at, &s.Storage[i])
	}
	size, configNames := 0, map[string]bool{}
	for i := range s.Config {
		config, at := &s.Config[i], path.Child("config").Index(i)
		if config.MountPath != "" && !configNames[config.Name] {
			c.unique(at.Child("name"), config.VolumeName(), names)
		}
		c.name(at.Child("name"), config.Name, configNames)
		c.unique(at.Child("mountPath"), config.MountPath, mountPaths)
		size += c.config(at, config)
	}
	c.forbid(size > maxConfigBytes, path.Child("config"),
		fmt.Sprintf("holds %d bytes, and the limit is %d: mount a ConfigMap of your own and name it in reloadOn", size, maxConfigBytes))
	c.reloadOn(path.Child("reloadOn"), s.ReloadOn)
	return names
}

// volumeList returns the volumes' names.
func (c *checker) volumeList(path *field.Path, volumes []corev1.Volume) map[string]bool {
	names := map[string]bool{}
	for i := range volumes {
		c.name(path.Index(i).Child("name"), volumes[i].Name, names)
		c.forbid(sourceCount(&volumes[i].VolumeSource) > 1, path.Index(i), "a volume has one source: remove the others")
		c.volumeSource(path.Index(i), &volumes[i].VolumeSource)
	}
	return names
}

func sourceCount(source *corev1.VolumeSource) (n int) {
	v := reflect.ValueOf(source).Elem()
	for i := range v.NumField() {
		n += countTrue(!v.Field(i).IsZero())
	}
	return n
}

func (c *checker) storage(path *field.Path, s *Storage) {
	c.require((s.Size == nil) != (s.ExistingClaim == ""), path, "set size or existingClaim, not both")
	c.format(path.Child("existingClaim"), s.ExistingClaim, validation.IsDNS1123Subdomain)
	c.require(s.MountPath != "" || s.SubPath == "", path.Child("mountPath"), "subPath needs it")
	c.relativePath(path.Child("subPath"), s.SubPath)
	c.metadata(path, s.Metadata)
	for i, mode := range s.AccessModes {
		at := path.Child("accessModes").Index(i)
		chosen(c, at, mode, corev1.ReadWriteOnce, corev1.ReadOnlyMany, corev1.ReadWriteMany, corev1.ReadWriteOncePod)
		c.forbid(mode != corev1.ReadWriteOncePod && slices.Contains(s.AccessModes, corev1.ReadWriteOncePod), at, "ReadWriteOncePod allows no other mode")
	}
	if s.Size == nil {
		template := *s
		template.AccessModes = nil
		template.Name, template.MountPath, template.SubPath, template.ReadOnly, template.ExistingClaim = "", "", "", false, ""
		c.forbid(s.ExistingClaim != "" && !reflect.ValueOf(template).IsZero(), path,
			"an existing claim takes only name, mountPath, subPath, readOnly and accessModes: set the rest on the claim")
		return
	}
	c.forbid(s.Size.Sign() <= 0, path.Child("size"), "must be greater than zero")
	chosenIfSet(c, path.Child("volumeMode"), s.VolumeMode, corev1.PersistentVolumeFilesystem, corev1.PersistentVolumeBlock)
	c.format(path.Child("storageClassName"), ptr.Deref(s.StorageClassName, ""), validation.IsDNS1123Subdomain)
	c.labelSelector(path.Child("selector"), s.Selector)
	c.forbid(s.DataSourceRef != nil && ptr.Deref(s.DataSourceRef.Namespace, "") != "",
		path.Child("dataSourceRef", "namespace"), "an App reads only its own namespace: remove it")
}

// config checks one entry and returns its size.
func (c *checker) config(path *field.Path, config *Config) (size int) {
	if len(config.Name) > maxConfigName {
		c.add(field.TooLong(path.Child("name"), config.Name, maxConfigName))
	}
	for key, value := range config.Data {
		c.configKey(path.Child("data"), key)
		size += len(key) + len(value)
	}
	for key, value := range config.BinaryData {
		c.configKey(path.Child("binaryData"), key)
		_, twice := config.Data[key]
		c.forbid(twice, path.Child("binaryData").Key(key), "data has this key too: keep one of them")
		size += len(key) + len(value)*4/3
	}
	c.require(config.MountPath != "" || config.SubPath == "" && config.DefaultMode == nil && len(config.BinaryData) == 0,
		path.Child("mountPath"), "subPath, defaultMode and binaryData are for files")
	if _, ok := config.Data[config.SubPath]; !ok && config.SubPath != "" && config.BinaryData[config.SubPath] == nil {
		c.add(field.Invalid(path.Child("subPath"), config.SubPath, "must be a key of data or binaryData"))
	}
	c.fileMode(path.Child("defaultMode"), config.DefaultMode)
	return size
}

func (c *checker) configKey(path *field.Path, key string) {
	c.require(key != "", path, "a key must not be empty")
	c.format(path.Key(key), key, validation.IsConfigMapKey)
}

func (c *checker) reloadOn(path *field.Path, sources []ReloadSource) {
	for i, source := range sources {
		at := path.Index(i)
		c.require(source.Kind != "", at.Child("kind"), "set ConfigMap or Secret")
		oneOf(c, at.Child("kind"), source.Kind, "ConfigMap", "Secret")
		c.require(source.Name != "", at.Child("name"), "name the object")
		c.format(at.Child("name"), source.Name, validation.IsDNS1123Subdomain)
	}
}

func (c *checker) volumeSource(path *field.Path, v *corev1.VolumeSource) {
	switch {
	case v.ConfigMap != nil:
		c.require(v.ConfigMap.Name != "", path.Child("configMap", "name"), "name the ConfigMap")
		c.files(path.Child("configMap"), v.ConfigMap.Items, v.ConfigMap.DefaultMode)
	case v.Secret != nil:
		c.require(v.Secret.SecretName != "", path.Child("secret", "secretName"), "name the Secret")
		c.files(path.Child("secret"), v.Secret.Items, v.Secret.DefaultMode)
	case v.PersistentVolumeClaim != nil:
		c.require(v.PersistentVolumeClaim.ClaimName != "", path.Child("persistentVolumeClaim", "claimName"), "name the claim")
	case v.EmptyDir != nil:
		c.forbid(v.EmptyDir.SizeLimit != nil && v.EmptyDir.SizeLimit.Sign() < 0, path.Child("emptyDir", "sizeLimit"), "must not be negative")
	case v.HostPath != nil:
		at := path.Child("hostPath")
		c.require(v.HostPath.Path != "", at.Child("path"), "give the path on the node")
		c.noBacksteps(at.Child("path"), v.HostPath.Path)
		oneOf(c, at.Child("type"), ptr.Deref(v.HostPath.Type, ""),
			"DirectoryOrCreate", "Directory", "FileOrCreate", "File", "Socket", "CharDevice", "BlockDevice")
	case v.NFS != nil:
		c.require(v.NFS.Server != "", path.Child("nfs", "server"), "name the server")
		c.invalid(!strings.HasPrefix(v.NFS.Path, "/"), path.Child("nfs", "path"), v.NFS.Path, "must start with /")
	case v.Projected != nil:
		c.projected(path.Child("projected"), v.Projected)
	}
}

func (c *checker) projected(path *field.Path, v *corev1.ProjectedVolumeSource) {
	c.fileMode(path.Child("defaultMode"), v.DefaultMode)
	for i, source := range v.Sources {
		at := path.Child("sources").Index(i)
		if s := source.ConfigMap; s != nil {
			c.require(s.Name != "", at.Child("configMap", "name"), "name the ConfigMap")
			c.files(at.Child("configMap"), s.Items, nil)
		}
		if s := source.Secret; s != nil {
			c.require(s.Name != "", at.Child("secret", "name"), "name the Secret")
			c.files(at.Child("secret"), s.Items, nil)
		}
		if s := source.ServiceAccountToken; s != nil {
			c.require(s.Path != "", at.Child("serviceAccountToken", "path"), "name the file")
			c.relativePath(at.Child("serviceAccountToken", "path"), s.Path)
			between(c, at.Child("serviceAccountToken", "expirationSeconds"), s.ExpirationSeconds, 600, 1<<32)
		}
	}
}

func (c *checker) files(path *field.Path, items []corev1.KeyToPath, defaultMode *int32) {
	c.fileMode(path.Child("defaultMode"), defaultMode)
	for i, item := range items {
		at := path.Child("items").Index(i)
		c.require(item.Key != "", at.Child("key"), "name the key")
		c.require(item.Path != "", at.Child("path"), "name the file")
		c.relativePath(at.Child("path"), item.Path)
		c.fileMode(at.Child("mode"), item.Mode)
	}
}

func (c *checker) fileMode(path *field.Path, mode *int32) {
	if mode != nil {
		c.invalid(*mode < 0 || *mode > 0o777, path, *mode, "must be between 0 and 0777: write an octal mode with its leading 0")
	}
}

func (c *checker) relativePath(path *field.Path, name string) {
	c.invalid(strings.HasPrefix(name, "/"), path, name, "must be a relative path: remove the leading /")
	c.noBacksteps(path, name)
}

func (c *checker) noBacksteps(path *field.Path, name string) {
	c.invalid(strings.Contains("/"+name+"/", "/../"), path, name, `must not contain ".."`)
}
