//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"sigs.k8s.io/yaml"
)

const deploymentMark = "\nkind: Deployment\n"

// A command works on some number of Apps. It must end with its exit code, and print mark that many times.
type command struct {
	name  string
	apps  int
	argv  []string
	exit  int
	mark  string
	marks int

	cpu, wall series // Microseconds for each App, by round.
	peakMiB   float64
}

func (c *localCommand) render(ctx context.Context) ([]target, error) {
	var renderers []*command
	for _, apps := range []int{1, 100, 1000} {
		file, err := c.writeApps(apps)
		if err != nil {
			return nil, err
		}
		renderers = append(renderers, &command{
			name: "function-workload render", apps: apps, argv: []string{c.function(), "render", file}, mark: deploymentMark, marks: apps,
		})
	}
	if c.Crossplane != "" {
		function, err := start(ctx, c.function(), "--metrics-address=")
		if err != nil {
			return nil, err
		}
		defer function.stop()
		theirs, err := c.crossplaneRender(function.address)
		if err != nil {
			return nil, err
		}
		renderers = append(renderers, theirs)
	}

	for range c.Rounds {
		for _, r := range renderers {
			if err := r.round(ctx); err != nil {
				return nil, fmt.Errorf("%s: %w", r.name, err)
			}
		}
	}
	table("Rendering", "command", "Apps a run", "CPU ms an App", "wall ms an App", "peak MiB")
	for _, r := range renderers {
		row(r.name, r.apps, r.cpu.median()/1000, r.wall.median()/1000, r.peakMiB)
	}
	small, large := renderers[1], renderers[2]
	return tenTimes("documents", 10*large.cpu.over(small.cpu), large.peakMiB/small.peakMiB), nil
}

func (c *localCommand) writeApps(n int) (string, error) {
	var text []byte
	for i := range n {
		app := plainApp().composite
		child(app, "metadata")["name"] = fmt.Sprint("shop-", i)
		document, err := yaml.Marshal(app)
		if err != nil {
			return "", err
		}
		text = fmt.Appendf(text, "---\n%s", document)
	}
	file := filepath.Join(c.dir, fmt.Sprint(n, "-apps.yaml"))
	return file, os.WriteFile(file, text, 0o600)
}

// crossplaneRender takes one composite a run. Its figures leave out the function that it calls.
func (c *localCommand) crossplaneRender(address string) (*command, error) {
	app, err := c.writeApps(1)
	functions := filepath.Join(c.dir, "functions.yaml")
	err = errors.Join(err, os.WriteFile(functions, fmt.Appendf(nil, `
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-workload
  annotations:
    render.crossplane.io/runtime: Development
    render.crossplane.io/runtime-development-target: %s
spec: {package: function-workload}
`, address), 0o600))
	return &command{name: "crossplane render", apps: 1, mark: deploymentMark, marks: 1, argv: []string{
		c.Crossplane, "render", "--crossplane-binary", c.CrossplaneCore, app, "../package/apis/app-composition.yaml", functions,
	}}, err
}

func (r *command) round(ctx context.Context) error {
	var out bytes.Buffer
	cmd := exec.CommandContext(ctx, r.argv[0], r.argv[1:]...)
	cmd.Stdout, cmd.Stderr = &out, &out
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return err
	}
	// The peak in rusage starts at this process's own, so read the child's until it is gone.
	for {
		mib, err := memoryMiB(cmd.Process.Pid, peak)
		if err != nil {
			break
		}
		r.peakMiB = max(r.peakMiB, mib)
		time.Sleep(2 * time.Millisecond)
	}
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != r.exit {
		return fmt.Errorf("%s: %s", cmd.ProcessState, &out)
	}
	r.wall = append(r.wall, float64(time.Since(began).Microseconds())/float64(r.apps))
	r.cpu = append(r.cpu, float64((cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()).Microseconds())/float64(r.apps))
	if got := bytes.Count(out.Bytes(), []byte(r.mark)); got != r.marks {
		return fmt.Errorf("it printed %q %d times, want %d", r.mark, got, r.marks)
	}
	return nil
}
