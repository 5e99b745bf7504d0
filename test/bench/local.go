//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

type localCommand struct {
	Peer           []string `help:"A peer function's binary, and a file with its step's input. Inputs for function-patch-and-transform and function-go-templating are built in." placeholder:"BINARY[=INPUT]"`
	Crossplane     string   `and:"render" help:"The crossplane CLI, to compare its render with ours." type:"existingfile"`
	CrossplaneCore string   `and:"render" help:"Crossplane's core binary, which lets that render run without Docker." type:"existingfile"`
	Rounds         int      `default:"9" help:"Interleaved rounds; each figure is their median."`
	Only           []string `default:"app,features,objects,webservice,pods,scaling,render,diff" enum:"app,features,objects,webservice,pods,scaling,render,diff" help:"The parts to run."`
	Keep           string   `help:"Keep the binaries, requests and responses in this folder, say for profiling." type:"existingdir"`

	dir string
}

func (c *localCommand) Run(ctx context.Context) (err error) {
	if c.Rounds < 1 {
		return fmt.Errorf("cannot measure in %d rounds", c.Rounds)
	}
	if c.dir = c.Keep; c.dir == "" {
		if c.dir, err = os.MkdirTemp("", "bench"); err != nil {
			return err
		}
		defer os.RemoveAll(c.dir)
	}
	if err := c.build(ctx); err != nil {
		return err
	}

	var targets targets
	for _, part := range []struct {
		name string
		run  func(context.Context) ([]target, error)
	}{
		{"app", c.app}, {"features", c.features}, {"objects", c.objects}, {"webservice", c.webservice},
		{"pods", c.pods}, {"scaling", c.scaling}, {"render", c.render}, {"diff", c.diff},
	} {
		if !slices.Contains(c.Only, part.name) {
			continue
		}
		more, err := part.run(ctx)
		if err != nil {
			return fmt.Errorf("cannot measure %s: %w", part.name, err)
		}
		targets = append(targets, more...)
	}
	targets.print()
	return nil
}

func (c *localCommand) function() string { return filepath.Join(c.dir, "function-workload") }
func (c *localCommand) plugin() string   { return filepath.Join(c.dir, "kubectl-app") }
func (c *localCommand) floor() string    { return filepath.Join(c.dir, "floor") }

// build links the binaries as make package does.
func (c *localCommand) build(ctx context.Context) error {
	for binary, source := range map[string]string{c.function(): "..", c.plugin(): "../cmd/kubectl-app", c.floor(): "bench/floor"} {
		cmd := exec.CommandContext(ctx, "go", "build", "-C", source, "-ldflags=-s -w", "-o", binary)
		cmd.Stderr = os.Stderr
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("cannot build %s from the folder test: %w", filepath.Base(binary), err)
		}
	}
	return nil
}
