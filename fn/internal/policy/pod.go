package policy

import (
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// unbounded are the resources of which a container without a limit may take
// all that its node has. Of any other it then gets none.
var unbounded = []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage}

func (c *checker) job(job *batchv1.JobSpec) {
	c.replicas("parallelism", job.Parallelism)
	c.pod(&job.Template)
}

func (c *checker) pod(template *corev1.PodTemplateSpec) {
	pod := &template.Spec
	c.annotations("gives its pods", template.Annotations)
	c.serviceAccount("runs as", pod.ServiceAccountName)
	c.serviceAccount("runs as", pod.DeprecatedServiceAccount)

	var podLimits corev1.ResourceList
	if pod.Resources != nil {
		podLimits = pod.Resources.Limits
		c.resources("its pod", pod.Resources.Requests, podLimits)
	}
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			c.container(&containers[i], podLimits)
		}
	}
	for i := range pod.Volumes {
		switch v := &pod.Volumes[i]; {
		case v.Image != nil:
			c.image(fmt.Sprintf("volume %q", v.Name), v.Image.Reference)
		case v.Ephemeral != nil && v.Ephemeral.VolumeClaimTemplate != nil:
			c.claim(v.Name, v.Ephemeral.VolumeClaimTemplate.Annotations, &v.Ephemeral.VolumeClaimTemplate.Spec)
		}
	}
}

func (c *checker) container(container *corev1.Container, podLimits corev1.ResourceList) {
	part := fmt.Sprintf("container %q", container.Name)
	c.image(part, container.Image)
	c.containerResources(part, &container.Resources, podLimits)
}

func (c *checker) containerResources(part string, r *corev1.ResourceRequirements, podLimits corev1.ResourceList) {
	c.resources(part, r.Requests, r.Limits)
	for _, name := range unbounded {
		// A limit of zero means no limit.
		own, shared := r.Limits[name], podLimits[name]
		if most, ok := c.MaxResources[name]; ok && own.IsZero() && shared.IsZero() {
			c.report(v1beta1.RuleMaxResources, "gives %s no %s limit: set resources.limits.%[2]s to at most %s", part, name, &most)
		}
	}
}

func (c *checker) claim(name string, annotations map[string]string, claim *corev1.PersistentVolumeClaimSpec) {
	part := fmt.Sprintf("volume %q", name)
	c.annotations("gives "+part, annotations)
	c.resources(part, claim.Resources.Requests, claim.Resources.Limits)
}

func (c *checker) resources(part string, requests, limits corev1.ResourceList) {
	for name, most := range c.MaxResources {
		if request := requests[name]; request.Cmp(most) > 0 {
			c.report(v1beta1.RuleMaxResources, "gives %s the %s request %s: use at most %s", part, name, &request, &most)
		}
		if limit := limits[name]; limit.Cmp(most) > 0 {
			c.report(v1beta1.RuleMaxResources, "gives %s the %s limit %s: use at most %s", part, name, &limit, &most)
		}
	}
}

func (c *checker) image(part, image string) {
	repository, latest, err := parseImage(image)
	what := fmt.Sprintf("gives %s the image %q", part, image)
	if err != nil { // No node could pull it, and no rule can vouch for it.
		what += fmt.Sprintf(" (%v)", err)
	}
	if c.AllowedRegistries != nil && (err != nil || !allows(c.AllowedRegistries, repository, matchesPrefix)) {
		c.report(v1beta1.RuleAllowedRegistries, "%s: use an image from %v", what, c.AllowedRegistries)
	}
	if c.ForbidLatestTag && (err != nil || latest) {
		c.report(v1beta1.RuleForbidLatestTag, "%s: name a version or a digest", what)
	}
}

// serviceAccount always allows default, which a pod gets by naming none.
func (c *checker) serviceAccount(verb, name string) {
	if name != "" && name != "default" && !allows(c.AllowedServiceAccounts, name, matchesGlob) {
		c.report(v1beta1.RuleAllowedServiceAccounts, "%s service account %q: %s", verb, name, choose(slices.Concat(c.AllowedServiceAccounts, []string{"default"})))
	}
}
