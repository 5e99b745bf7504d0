package fn_test

import (
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"

	"github.com/function-workload/function-workload/fn"
)

// BenchmarkSettledApp is for profiling the function alone. make bench measures the targets.
func BenchmarkSettledApp(b *testing.B) {
	for name, spec := range map[string]string{"Plain": "image: a, port: 80, replicas: 2", "Everything": everything} {
		b.Run(name, func(b *testing.B) {
			req, function := newWorld(b, spec).withCRDs().settle().request, fn.New(logging.NewNopLogger(), time.Now)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := function.RunFunction(b.Context(), req); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
