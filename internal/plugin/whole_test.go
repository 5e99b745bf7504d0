package plugin

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestMarkedOutputIsExactHoweverItIsCut(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the script is for a container")
	}
	const output = "a\x01fir * '$(b)\x01\x01first\n\x01\n\n"
	cmd := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf(markingScript, "first", "second", 0), "run", "printenv", "odd.name", "unset")
	cmd.Env = append(os.Environ(), "odd.name="+strings.TrimSuffix(output, "\n"))
	sent, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	for size := 1; size <= len(sent); size++ {
		var got bytes.Buffer
		var codes []int
		stream := &markedStream{out: &got, mark: []byte("\x01firstsecond"), ended: func(code int) { codes = append(codes, code) }}
		for part := range slices.Chunk(append(sent, "late"...), size) {
			if _, err := stream.Write(part); err != nil {
				t.Fatal(err)
			}
		}
		if got.String() != output || !slices.Equal(codes, []int{1}) {
			t.Errorf("in parts of %d bytes, got %q and the codes %v", size, &got, codes)
		}
	}
}
