//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"sigs.k8s.io/yaml"
)

// largeApp has ten times the parts of a usual App, and a canary.
func largeApp(image string) object {
	spec := object{"image": image, "port": 8080, "replicas": 3, "readinessProbe": parse("{httpGet: {path: /ready, port: 8080}}")}
	for field, part := range map[string]struct {
		count int
		item  string
	}{
		"env":       {200, "{name: SETTING_%[1]d, value: value-of-setting-%[1]d}"},
		"sidecars":  {10, `{name: helper-%d, image: "registry.example.com/helper:1"}`},
		"processes": {20, "{name: worker-%[1]d, args: [work, --queue=%[1]d]}"},
		"jobs":      {10, "{name: migrate-%[1]d, args: [migrate, --part=%[1]d]}"},
		"cronJobs":  {10, `{name: report-%[1]d, schedule: "%[1]d 3 * * *", args: [report]}`},
		"config":    {10, `{name: files-%[1]d, mountPath: /etc/shop/%[1]d, data: {shop.yaml: "pageSize: %[1]d"}}`},
		"routes":    {10, "{host: shop-%d.example.com, gateway: {name: edge, namespace: infra}}"},
	} {
		spec[field] = items(part.count, part.item)
	}
	spec["rollout"] = parse("{canary: {steps: [{weight: 10, pause: 1m}, {weight: 30, pause: 1m}, {weight: 60, pause: 1m}]}}")
	return composite("App", spec)
}

// diff compares kubectl app diff of a new image, which runs every job and a canary, with one render of that App.
func (c *localCommand) diff(ctx context.Context) ([]target, error) {
	before, after := filepath.Join(c.dir, "large-1.yaml"), filepath.Join(c.dir, "large-2.yaml")
	for file, image := range map[string]string{before: "registry.example.com/shop:1", after: "registry.example.com/shop:2"} {
		text, err := yaml.Marshal(largeApp(image))
		if err := errors.Join(err, os.WriteFile(file, text, 0o600)); err != nil {
			return nil, err
		}
	}
	render := &command{name: "render", apps: 1, argv: []string{c.function(), "render", after}, mark: "\nkind: Job\n", marks: 10}
	diff := &command{name: "diff", apps: 1, argv: []string{c.plugin(), "diff", "-f", after, "--from", before}, mark: "  runs job ", marks: 10, exit: 1}
	for range c.Rounds {
		for _, r := range []*command{render, diff} {
			if err := r.round(ctx); err != nil {
				return nil, fmt.Errorf("%s: %w", r.name, err)
			}
		}
	}
	table("An App of ten times the usual size", "command", "CPU ms", "wall ms", "peak MiB")
	for _, r := range []*command{render, diff} {
		row(r.name, r.cpu.median()/1000, r.wall.median()/1000, r.peakMiB)
	}
	return []target{atMost("diff ÷ render, CPU", diff.cpu.over(render.cpu), 10), atMost("diff, peak MiB", diff.peakMiB, 200)}, nil
}
