package notify

import (
	"bytes"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// run sends with a Secret of the given keys, and returns the output.
func run(t *testing.T, c Command, keys map[string]string) (string, error) {
	t.Helper()
	c.SecretDir = t.TempDir()
	for key, value := range keys {
		if err := os.WriteFile(filepath.Join(c.SecretDir, key), []byte(value), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out bytes.Buffer
	err := c.send(t.Context(), &out)
	return out.String(), err
}

func caOf(s *httptest.Server) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.Certificate().Raw}))
}

// checkError fails unless err contains want, or both are empty.
func checkError(t *testing.T, reason string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || (err != nil && !strings.Contains(err.Error(), want)) {
		t.Fatalf("%s\ngot error %v, want %q", reason, err, want)
	}
	if err != nil && strings.Contains(err.Error(), "hunter2") {
		t.Fatalf("the error reveals a credential: %v", err)
	}
}

func TestValuesAsPeopleSaveThem(t *testing.T) {
	for name, saved := range map[string]string{
		"LineFeed": " pw \n",
		"Windows":  "\xef\xbb\xbf pw \r\n",
		"UTF16":    "\xff\xfe \x00p\x00w\x00 \x00\r\x00\n\x00",
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for _, key := range []string{"smtp-host", "smtp-password"} {
				if err := os.WriteFile(filepath.Join(dir, key), []byte(saved), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			s, err := readSecret(dir)
			if err != nil || s["smtp-host"] != "pw" || s["smtp-password"] != " pw " {
				t.Errorf("got %q, %v; want the host trimmed and the password's spaces kept", s, err)
			}
		})
	}
}
