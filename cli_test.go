package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "Rewrite the expected output in testdata/script.")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"function-workload": main})
}

func TestScripts(t *testing.T) {
	root, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Setup:         func(env *testscript.Env) error { env.Setenv("EXAMPLE", root+"/example"); return nil },
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"refuses": refuses},
	})
}

// refuses runs function-workload, which must exit with 1 and print nothing on standard output.
func refuses(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("function-workload", args...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		ts.Fatalf("got %v, want exit status 1", err)
	}
	if out := ts.ReadFile("stdout"); out != "" {
		ts.Fatalf("got output, want none:\n%s", out)
	}
}
