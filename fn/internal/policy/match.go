package policy

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// allows reports whether a list of the policy lets the value through. A list
// that was left out allows everything; an empty one, nothing.
func allows[T any](list []T, value T, matches func(entry, value T) bool) bool {
	return list == nil || slices.ContainsFunc(list, func(entry T) bool { return matches(entry, value) })
}

// choose words the fix for a value that a list does not allow.
func choose[T ~string](list []T) string {
	if len(list) == 0 {
		return "remove it, none is allowed"
	}
	return fmt.Sprintf("use one of %v", list)
}

// matchesGlob lets * match any text. path.Match stops * at a slash, so
// slashes are swapped for a character that no name contains.
func matchesGlob(pattern, value string) bool {
	ok, _ := path.Match(strings.ReplaceAll(pattern, "/", " "), strings.ReplaceAll(value, "/", " ")) // Policy.Validate admits no malformed pattern.
	return ok
}

// matchesRepository compares whole path segments, so that ghcr.io/acme covers
// neither ghcr.io/acme-evil nor ghcr.io.evil.example.
func matchesRepository(entry, repository string) bool {
	return strings.HasPrefix(repository+"/", strings.TrimSuffix(entry, "/")+"/") && path.Clean(repository) == repository
}

// splitImage returns an image's repository, spelled out as a container runtime
// resolves it, and whether the reference follows the tag latest.
func splitImage(image string) (repository string, latest bool) {
	name, digest, _ := strings.Cut(image, "@")
	var tag string
	if i := strings.LastIndexByte(name, ':'); i > strings.LastIndexByte(name, '/') {
		name, tag = name[:i], name[i+1:]
	}
	host, rest, found := strings.Cut(name, "/")
	if !found || !isRegistry(host) {
		host, rest = dockerHub, name
	}
	if host == "index."+dockerHub {
		host = dockerHub
	}
	if host == dockerHub && !strings.Contains(rest, "/") {
		rest = "library/" + rest
	}
	return host + "/" + rest, digest == "" && (tag == "" || tag == "latest")
}

const dockerHub = "docker.io"

func isRegistry(segment string) bool {
	return strings.ContainsAny(segment, ".:") || segment == "localhost" || segment != strings.ToLower(segment)
}
