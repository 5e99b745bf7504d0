package kinds

import (
	_ "crypto/sha256" // A digest parses only if its algorithm is linked.

	"github.com/distribution/reference"
)

// ImageTag returns an image's tag, which is latest if it has neither a tag nor a digest. A malformed image has none.
func ImageTag(image string) string {
	named, err := reference.ParseNormalizedNamed(image)
	if err != nil {
		return ""
	}
	if tagged, ok := reference.TagNameOnly(named).(reference.Tagged); ok {
		return tagged.Tag()
	}
	return ""
}

// DefaultPullPolicy is the one that the API server gives a container of the image.
func DefaultPullPolicy(image string) string {
	if ImageTag(image) == "latest" {
		return "Always"
	}
	return "IfNotPresent"
}
