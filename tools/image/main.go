// Command image turns a directory into a one-layer container image, with no
// daemon and no base image. The same files always give the same digest.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/google/go-containerregistry/pkg/crane"
	v1 "github.com/google/go-containerregistry/pkg/v1"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	flags := flag.NewFlagSet("image [flags] DIR", flag.ExitOnError)
	var (
		arch       = flags.String("arch", runtime.GOARCH, "architecture of the programs in DIR")
		user       = flags.String("user", "", "user[:group] that containers run as")
		entrypoint = flags.String("entrypoint", "", "entrypoint, split at spaces")
		cmd        = flags.String("cmd", "", "default arguments, split at spaces")
		output     = flags.String("output", "", "write the image to this file, in the format of docker save")
		push       = flags.String("push", "", "push the image to these references, split at spaces")
	)
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() != 1 || *output == "" && *push == "" {
		return errors.New("cannot tell what to do: give one directory, and -output or -push")
	}

	image, err := build(os.DirFS(flags.Arg(0)), *arch, v1.Config{
		User:       *user,
		Entrypoint: strings.Fields(*entrypoint),
		Cmd:        strings.Fields(*cmd),
		Env:        []string{"PATH=/bin"},
	})
	if err != nil {
		return fmt.Errorf("cannot build an image from %s: %w", flags.Arg(0), err)
	}
	for ref := range strings.FieldsSeq(*push) {
		if err := crane.Push(image, ref); err != nil {
			return fmt.Errorf("cannot push %s: %w", ref, err)
		}
	}
	if *output == "" {
		return nil
	}
	if err := crane.Save(image, "runtime", *output); err != nil {
		return fmt.Errorf("cannot write %s: %w", *output, err)
	}
	return nil
}
