package main

import (
	"archive/tar"
	"bytes"
	"io"
	"io/fs"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

func build(root fs.FS, arch string, config v1.Config) (v1.Image, error) {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	if err := addTree(w, root); err != nil {
		return nil, err
	}
	if err := w.Close(); err != nil {
		return nil, err
	}

	layer, err := tarball.LayerFromOpener(func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(archive.Bytes())), nil
	}, tarball.WithCompressedCaching)
	if err != nil {
		return nil, err
	}
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS: "linux", Architecture: arch, Config: config, RootFS: v1.RootFS{Type: "layers"},
	})
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(image, layer)
}

// addTree leaves out owners, times and the builder's umask, which differ between machines.
func addTree(w *tar.Writer, root fs.FS) error {
	return fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		header := &tar.Header{Name: name, Mode: portableMode(info.Mode())}
		var content []byte
		switch {
		case entry.IsDir():
			header.Typeflag = tar.TypeDir
		case entry.Type() == fs.ModeSymlink:
			header.Typeflag = tar.TypeSymlink
			header.Linkname, err = fs.ReadLink(root, name)
		default:
			content, err = fs.ReadFile(root, name)
		}
		if err != nil {
			return err
		}
		return add(w, header, content)
	})
}

func portableMode(mode fs.FileMode) int64 {
	switch {
	case mode&fs.ModeSticky != 0:
		return 0o1777
	case mode&0o100 != 0:
		return 0o755
	default:
		return 0o644
	}
}

func add(w *tar.Writer, header *tar.Header, content []byte) error {
	header.Size, header.ModTime = int64(len(content)), time.Unix(0, 0)
	if err := w.WriteHeader(header); err != nil {
		return err
	}
	_, err := w.Write(content)
	return err
}
