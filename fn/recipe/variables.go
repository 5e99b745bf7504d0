package recipe

import (
	"regexp"

	corev1 "k8s.io/api/core/v1"
)

// WithVariables returns env with those of own, which replace their namesakes in place.
func WithVariables(env, own []corev1.EnvVar) []corev1.EnvVar {
	return overlaid(env, own, func(v corev1.EnvVar) string { return v.Name })
}

var variableReference = regexp.MustCompile(`\$\$|\$\(([^)]+)\)`)

// InOrderOfUse moves a variable ahead of the first that refers to it. Kubernetes expands only
// those that come earlier, and one of the job's own takes the place of the inherited one that it replaces.
func InOrderOfUse(env, own []corev1.EnvVar) []corev1.EnvVar {
	if len(own) == 0 {
		return env
	}
	position, ownPosition := positions(env), positions(own)
	ordered, placed := make([]corev1.EnvVar, 0, len(env)), make([]bool, len(env))
	var place func(i int)
	place = func(i int) {
		if placed[i] {
			return
		}
		placed[i] = true
		user, isOwn := ownPosition[env[i].Name]
		for _, match := range variableReference.FindAllStringSubmatch(env[i].Value, -1) {
			// As written, a variable of the job's sees the inherited ones and its own earlier ones.
			used, known := position[match[1]]
			sees := used < i
			if other, alsoOwn := ownPosition[match[1]]; isOwn {
				sees = !alsoOwn || other < user
			}
			if known && sees {
				place(used)
			}
		}
		ordered = append(ordered, env[i])
	}
	for i := range env {
		place(i)
	}
	return ordered
}

func positions(env []corev1.EnvVar) map[string]int {
	index := make(map[string]int, len(env))
	for i := range env {
		index[env[i].Name] = i
	}
	return index
}
