package gitops

import (
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/test/harness"
)

// block returns the first block of code under a heading of the page on environments.
func block(t *testing.T, heading string) string {
	t.Helper()
	_, section, _ := strings.Cut(harness.File(t, "docs/environments.md"), "# "+heading+"\n")
	parts := strings.Split(section, "```")
	if len(parts) < 3 {
		t.Fatalf("docs/environments.md has no code under %q", heading)
	}
	_, code, _ := strings.Cut(parts[1], "\n")
	return code
}

// The generators of pull requests need a Git host, so the test fills in their template itself.
func TestAPreviewOfAPullRequest(t *testing.T) {
	t.Parallel()
	team := newTeam(t, settings{folder: "example/environments/preview"})
	for _, folder := range []string{"example/environments", "package/integrations/kustomize"} {
		team.copyIn(folder, folder)
	}
	var set struct {
		Spec struct {
			Template struct {
				Spec struct {
					Source struct {
						Kustomize map[string]any `json:"kustomize"`
					} `json:"source"`
				} `json:"spec"`
			} `json:"template"`
		} `json:"spec"`
	}
	request := strings.NewReplacer("{{.number}}", "7", "{{.head_sha}}", "1.26")
	check(t, yaml.Unmarshal([]byte(request.Replace(harness.File(t, "example/environments/argocd/previews.yaml"))), &set))
	overrides := set.Spec.Template.Spec.Source.Kustomize
	overrides["namespace"] = team.Name
	if *toolName == "flux" {
		delete(overrides, "namespace")
		overrides["images"] = []any{map[string]any{"name": "nginx", "newTag": "1.26"}}
		team.Patch(kustomization, "apps", toYAML(t, map[string]any{"spec": overrides}))
	} else {
		harness.In(t, "argocd").Patch(application, team.Name, toYAML(t, map[string]any{"spec": map[string]any{"source": map[string]any{"kustomize": overrides}}}))
	}
	team.commit(nil)
	team.notify()
	if *toolName == "argocd" {
		check(t, team.sync())
	}
	team.WaitField("deployment", "shop-pr7", ".spec.template.spec.containers[0].image", "nginx:1.26")
	team.WaitField("ingress", "shop-pr7", ".spec.rules[0].host", "pr7.example.com")
	harness.Eventually(t, team.healthy)
}

func toYAML(t *testing.T, value any) string {
	t.Helper()
	text, err := yaml.Marshal(value)
	check(t, err)
	return string(text)
}

func TestAChangeIsReviewedAsTheManualSays(t *testing.T) {
	t.Parallel()
	plugins := filepath.Dir(harness.Plugin(t))
	repo := newRepository(t)
	for _, folder := range []string{"example/environments", "package/integrations/kustomize"} {
		repo.copyIn(folder, folder)
	}
	repo.commit(nil)
	repo.git("switch", "--quiet", "--create", "release")
	const overlay = "example/environments/production/kustomization.yaml"
	repo.commit(files{overlay: strings.Replace(repo.read(overlay), "1.25", "1.26", 1)})

	// diff exits with 1 for a change, as kubectl diff does.
	script := `PATH=$1:$PATH; cd "$2"; export TMPDIR=$3` + "\n" + block(t, "Review a change") + "[ $? = 1 ]"
	out := harness.MustRun(t, "sh", "-c", script, "sh", plugins, repo.dir, t.TempDir())
	for _, want := range []string{"restarts pods of Deployment shop", "+        image: nginx:1.26"} {
		if !strings.Contains(out, want) {
			t.Errorf("the review lacks %q:\n%s", want, out)
		}
	}
}
