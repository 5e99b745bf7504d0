package fn

import "github.com/function-workload/function-workload/fn/internal/call"

func runWorkload(c *call.Call) {
	c.Fatal("NotImplemented", "this build cannot run a Workload step yet")
}
