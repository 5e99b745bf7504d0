package manifest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Read returns the objects in files, in folders and all below them, and on
// standard input, in order. It reports every file that it cannot read.
func Read(paths []string, stdin io.Reader) ([]*Document, error) {
	var all []*Document
	var errs []error
	for _, path := range paths {
		files, err := expand(path)
		errs = append(errs, err)
		for _, file := range files {
			docs, err := readFile(file, stdin)
			all, errs = append(all, docs...), append(errs, err)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return all, nil
}

// ReadSome is Read for input that may not be empty, as it is after a failed
// command in a pipe.
func ReadSome(paths []string, stdin io.Reader) ([]*Document, error) {
	docs, err := Read(paths, stdin)
	if err == nil && len(docs) == 0 {
		return nil, fmt.Errorf("cannot find any object in %s", strings.Join(paths, ", "))
	}
	return docs, err
}

// HasExtension reports whether a file in a folder counts as a manifest.
func HasExtension(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// expand returns the path itself, or the manifests below a folder. It follows
// links; the system ends a loop of them with an error.
func expand(path string) ([]string, error) {
	if path == Stdin || !isFolder(path) {
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	var files []string
	for _, entry := range entries {
		child := filepath.Join(path, entry.Name())
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		info, err := os.Stat(child)
		switch {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return nil, cannotRead(child, err)
		case err == nil && info.IsDir():
			below, err := expand(child)
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		case HasExtension(child):
			files = append(files, child)
		}
	}
	return files, nil
}

func readFile(path string, stdin io.Reader) ([]*Document, error) {
	name, in := "standard input", stdin
	if path != Stdin {
		file, err := os.Open(filepath.Clean(path))
		if err != nil {
			return nil, cannotRead(path, err)
		}
		defer file.Close()
		name, in = path, file
	}
	data, err := io.ReadAll(io.LimitReader(in, maxFileBytes+1))
	if err != nil {
		return nil, cannotRead(name, err)
	}
	docs, err := Parse(name, data)
	if tool := builders[filepath.Base(name)]; err != nil && tool != "" {
		err = fmt.Errorf("%w; this is no manifest: give the output of %s instead of its folder", err, tool)
	}
	return docs, err
}

// builders are the tools that make manifests, by the file that marks their folders.
var builders = map[string]string{"Chart.yaml": "helm template", "kustomization.yaml": "kustomize build", "kustomization.yml": "kustomize build"}

func cannotRead(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}
