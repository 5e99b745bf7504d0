// Package e2e tests the packages on a real cluster. Each test keeps to a
// namespace of its own and disturbs no other, so they run side by side.
package e2e
