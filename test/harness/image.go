package harness

import (
	"archive/tar"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/google/go-containerregistry/pkg/crane"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// PushImage pushes an nginx that serves this page on port 80, and returns its reference.
func (ns *Namespace) PushImage(page string) string {
	ns.t.Helper()
	platform := &v1.Platform{OS: "linux", Architecture: ns.List("node", "")[0].Field(".status.nodeInfo.architecture")}
	base, err := crane.Pull(cmp.Or(os.Getenv("E2E_IMAGE_MIRROR"), "docker.io")+"/library/nginx:1.25", crane.WithPlatform(platform))
	check(ns.t, err)
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	check(ns.t, w.WriteHeader(&tar.Header{Name: "usr/share/nginx/html/index.html", Mode: 0o644, Size: int64(len(page))}))
	_, err = io.WriteString(w, page)
	check(ns.t, errors.Join(err, w.Close()))
	layer, err := tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(archive.Bytes())), nil })
	check(ns.t, err)
	image, err := mutate.AppendLayers(base, layer)
	check(ns.t, err)
	digest, err := image.Digest()
	check(ns.t, err)
	ref := fmt.Sprintf("%s/e2e-page:%.12s", Registry(ns.t), digest.Hex)
	check(ns.t, crane.Push(image, ref))
	return ref
}
