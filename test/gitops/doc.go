// Package gitops tests moves and releases under the real controllers of Argo CD and Flux, which test/cluster/gitops.sh starts.
package gitops
