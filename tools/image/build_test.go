package main

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
)

func tree(umask fs.FileMode, modified time.Time) fs.FS {
	return fstest.MapFS{
		"bin":     {Mode: fs.ModeDir | 0o777&^umask, ModTime: modified},
		"bin/app": {Mode: 0o777 &^ umask, ModTime: modified, Data: []byte("program")},
		"bin/sh":  {Mode: fs.ModeSymlink | 0o777, ModTime: modified, Data: []byte("app")},
		"readme":  {Mode: 0o666 &^ umask, ModTime: modified, Data: []byte("text")},
		"tmp":     {Mode: fs.ModeDir | fs.ModeSticky | 0o777, ModTime: modified},
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAnyUserCanReadTheImage(t *testing.T) {
	image := must(build(tree(0o077, time.Now()), "arm64", v1.Config{User: "65532"}))

	var got []string
	for r := tar.NewReader(mutate.Extract(image)); ; {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		got = append(got, fmt.Sprintf("%s %o %s", must(header, err).Name, header.Mode, header.Linkname))
	}
	want := []string{"bin 755 ", "bin/app 755 ", "bin/sh 755 app", "readme 644 ", "tmp 1777 "}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("files: -want +got:\n%s", diff)
	}
	if config := must(image.ConfigFile()); config.Platform().String() != "linux/arm64" || config.Config.User != "65532" {
		t.Errorf("got platform %s and user %q, want linux/arm64 and 65532", config.Platform(), config.Config.User)
	}
}

func TestDigestIgnoresUmaskAndTime(t *testing.T) {
	first := must(build(tree(0o022, time.Unix(1, 0)), "amd64", v1.Config{}))
	second := must(build(tree(0o077, time.Unix(2, 0)), "amd64", v1.Config{}))
	if a, b := must(first.Digest()), must(second.Digest()); a != b {
		t.Errorf("the same files gave %s and %s", a, b)
	}
}
