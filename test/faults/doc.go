// Package faults breaks the function, Crossplane and the API server while Apps
// serve requests. Its tests disrupt the whole cluster, so they run one after
// another, and only on test/cluster.
package faults
