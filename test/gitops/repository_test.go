package gitops

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/function-workload/function-workload/test/harness"
)

// A repository is a team's Git repository.
type repository struct {
	t   *testing.T
	dir string
}

// files are texts by path. An empty text removes the file.
type files map[string]string

func newRepository(t *testing.T) *repository {
	t.Helper()
	r := &repository{t: t, dir: t.TempDir()}
	r.git("init", "--quiet", "--initial-branch=main")
	return r
}

func (r *repository) git(args ...string) string {
	r.t.Helper()
	settings := []string{"-C", r.dir, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"}
	return harness.MustRun(r.t, "git", append(settings, args...)...)
}

func (r *repository) commit(changes files) {
	r.t.Helper()
	for name, text := range changes {
		path := filepath.Join(r.dir, name)
		if text == "" {
			check(r.t, os.Remove(path))
			continue
		}
		check(r.t, os.MkdirAll(filepath.Dir(path), 0o700))
		check(r.t, os.WriteFile(path, []byte(text), 0o600))
	}
	r.git("add", "--all")
	r.git("commit", "--quiet", "--allow-empty", "--message=Change")
}

func (r *repository) revert(commit string) {
	r.t.Helper()
	r.git("revert", "--no-edit", commit)
}

func (r *repository) head() string {
	r.t.Helper()
	return strings.TrimSpace(r.git("rev-parse", "HEAD"))
}

func (r *repository) read(name string) string {
	r.t.Helper()
	return r.git("show", "HEAD:"+name)
}

// copyIn adds a folder of this project to the next commit.
func (r *repository) copyIn(from, to string) {
	r.t.Helper()
	check(r.t, os.CopyFS(filepath.Join(r.dir, to), os.DirFS(harness.Path(from))))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
