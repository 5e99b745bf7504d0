//go:build linux

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
)

type editCommand struct {
	site

	Other  string `default:"nginx:1.26" help:"The image to change to, and back from."`
	Pods   int    `default:"2" help:"Pods of the App, and of the Deployment."`
	Rounds int    `default:"15" help:"Edits of each, in turn."`
}

const plainDeployment = "plain"

// Run times an image edit of an App until it is Ready, and of a copy of its Deployment until that has rolled out.
func (c *editCommand) Run(ctx context.Context) error {
	defer c.close()
	if err := c.open(ctx); err != nil {
		return err
	}
	d := plainDesign()
	d.spec = object{"replicas": c.Pods}
	f, err := c.newFleet(ctx, d)
	if err != nil {
		return err
	}
	if _, err := f.launch(ctx, 1); err != nil {
		return err
	}
	if err := f.copyDeployment(ctx); err != nil {
		return err
	}
	if _, err := f.comeToRest(ctx); err != nil {
		return err
	}

	var plain, applied, rollout, reported, whole series
	for round := range c.Rounds {
		image := []string{c.Other, c.Image}[round%2]
		took, err := f.editDeployment(ctx, image)
		if err != nil {
			return err
		}
		e, err := f.editApp(ctx, appName(0), image)
		if err != nil {
			return err
		}
		plain, whole = append(plain, took), append(whole, e.applied+e.rollout+e.reported)
		applied, rollout, reported = append(applied, e.applied), append(rollout, e.rollout), append(reported, e.reported)
	}
	made, err := f.comeToRest(ctx)
	if err != nil {
		return err
	}
	table(fmt.Sprintf("An image edit, with %d pods", c.Pods), "from, to", "median ms", "range")
	row("a plain Deployment: edit, rolled out", int(plain.median()), plain.spread())
	row("an App: edit, Ready", int(whole.median()), whole.spread())
	row("of that: edit, Deployment changed", int(applied.median()), applied.spread())
	row("of that: Deployment changed, rolled out", int(rollout.median()), rollout.spread())
	row("of that: rolled out, Ready", int(reported.median()), reported.spread())
	printRequests("Requests a round", float64(c.Rounds), []string{f.name}, []requests{made})
	targets{atMost("An image edit until Ready ÷ a plain Deployment's", whole.over(plain), 1.25)}.print()
	return nil
}

// copyDeployment gives the first App's Deployment a twin that nothing manages.
func (f *fleet) copyDeployment(ctx context.Context) error {
	original, err := f.site.cluster.Resource(deployments).Namespace(f.namespace).Get(ctx, appName(0), metav1.GetOptions{})
	if err != nil {
		return err
	}
	spec, labels := child(original.Object, "spec"), object{"app": plainDeployment}
	child(spec, "selector")["matchLabels"], child(spec, "template", "metadata")["labels"] = labels, labels
	twin := object{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": object{"name": plainDeployment}, "spec": spec}
	_, _, err = f.site.cluster.create(ctx, deployments, f.namespace, twin)
	return err
}

// beforeEdit lets the last edit's pods go, and Crossplane's circuit breaker refill.
// The random part keeps the edits out of step with the kubelet, which looks at its pods once a second.
func (f *fleet) beforeEdit(ctx context.Context, quiet time.Duration) (time.Time, error) {
	if err := f.quietFor(ctx, quiet); err != nil {
		return time.Time{}, err
	}
	err := pause(ctx, rand.N(time.Second))
	return time.Now(), err
}

// An edit takes about 28 of the breaker's tokens, and it regains one a second. A round has two such pauses.
const betweenEdits = 14 * time.Second

func (f *fleet) editDeployment(ctx context.Context, image string) (ms float64, err error) {
	began, err := f.beforeEdit(ctx, betweenEdits)
	if err != nil {
		return 0, err
	}
	patch := fmt.Appendf(nil, `[{"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": %q}]`, image)
	client := f.site.cluster.Resource(deployments).Namespace(f.namespace)
	if _, err := client.Patch(ctx, plainDeployment, types.JSONPatchType, patch, metav1.PatchOptions{}); err != nil {
		return 0, err
	}
	done, err := f.until(ctx, func() bool {
		return imageOf(f.deployments[plainDeployment]) == image && rolledOut(f.deployments[plainDeployment])
	})
	return milliseconds(done.Sub(began)), err
}

// An edit is split into the milliseconds until the Deployment has it, until that has rolled out, and until the App says so.
type edit struct{ applied, rollout, reported float64 }

func (f *fleet) editApp(ctx context.Context, name, image string) (edit, error) {
	quiet := betweenEdits
	if name != appName(0) { // Only an App that is edited again needs the pause.
		quiet = time.Second
	}
	last, err := f.beforeEdit(ctx, quiet)
	if err != nil {
		return edit{}, err
	}
	patch := fmt.Appendf(nil, `{"spec": {"image": %q}}`, image)
	edited, err := f.site.cluster.Resource(apps).Namespace(f.namespace).Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{})
	if err != nil {
		return edit{}, err
	}
	var e edit
	for _, stage := range []struct {
		ms   *float64
		done func() bool
	}{
		{&e.applied, func() bool { return imageOf(f.deployments[name]) == image }},
		{&e.rollout, func() bool { return rolledOut(f.deployments[name]) }},
		{&e.reported, func() bool {
			return isReady(f.apps[name]) && number(f.apps[name], "status", "observedGeneration") >= edited.GetGeneration()
		}},
	} {
		now, err := f.until(ctx, stage.done)
		if err != nil {
			return edit{}, err
		}
		*stage.ms, last = milliseconds(now.Sub(last)), now
	}
	return e, nil
}

func imageOf(deployment object) any {
	containers, _, _ := unstructured.NestedFieldNoCopy(deployment, "spec", "template", "spec", "containers")
	return first(containers)["image"]
}

// rolledOut is what kubectl rollout status waits for.
func rolledOut(deployment object) bool {
	wanted := number(deployment, "spec", "replicas")
	return number(deployment, "status", "observedGeneration") == number(deployment, "metadata", "generation") &&
		number(deployment, "status", "replicas") == wanted && number(deployment, "status", "updatedReplicas") == wanted &&
		number(deployment, "status", "availableReplicas") == wanted
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
