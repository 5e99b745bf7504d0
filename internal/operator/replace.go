package operator

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/runbook"
)

func action(text string, run func(context.Context) error) runbook.Step {
	return runbook.Step{Text: text, Run: run}
}

// A replacement is the command's work on a cluster.
type replacement struct {
	*command
	k          *cluster
	crd        *definition
	crossplane *appsv1.Deployment
	record     *record
	plan       *plan
}

func (c *command) onCluster(ctx context.Context, name string) (err error) {
	r := &replacement{command: c}
	if r.k, err = connect(c.factory, c.timeout); err != nil {
		return err
	}
	if r.crd, err = r.k.definition(ctx, name); err != nil {
		return err
	}
	if r.crossplane, err = r.k.crossplane(ctx); err == nil {
		r.record, err = r.k.record(ctx, r.crossplane.Namespace, r.crd.Name)
	}
	switch {
	case c.probing.namespace != "" && r.record != nil:
		return fmt.Errorf("--probe needs the operator, which a switch has stopped; run kubectl app replace-operator %s --undo --apply first", r.crd.Name)
	case c.probing.namespace != "":
		r.function = cmp.Or(r.function, r.k.ownFunction(ctx), functionName)
		return r.probe(ctx)
	case err != nil && (c.apply || c.undo):
		return err
	case c.undo:
		return r.handBack(ctx)
	case r.record != nil && r.record.Crossplane != nil:
		return fmt.Errorf("the way back to the operator is not finished; run kubectl app replace-operator %s --undo --apply", r.crd.Name)
	case r.record != nil:
		if xrd, err := r.k.Dynamic.Resource(xrds).Get(ctx, r.crd.Name, metav1.GetOptions{}); err == nil {
			return r.resume(ctx, xrd)
		} else if ignoreNotFound(err) != nil {
			return err
		}
	}
	return r.replace(ctx, err)
}

// replace plans and switches. A plan needs no Crossplane, so unchecked may say why that could not be found.
func (r *replacement) replace(ctx context.Context, unchecked error) error {
	r.function = cmp.Or(r.function, r.k.ownFunction(ctx), functionName)
	if err := r.derive(ctx); err != nil {
		return err
	}
	resumed := r.record != nil
	if err := r.prepareRecord(ctx); err != nil {
		return err
	}
	if unchecked == nil {
		unchecked = r.k.preflight(ctx, r.plan, r.crossplane, r.record.Operator, resumed)
	}
	if unchecked != nil && r.apply {
		return fmt.Errorf("nothing was changed, because:\n%w", unchecked)
	}
	r.say("%s", r.plan.summary())
	if unchecked != nil {
		r.say("\n--apply would be refused, because:\n%v\n", unchecked)
	}
	if err := writeManifests(r.Out, r.plan.xrd, r.plan.composition); err != nil {
		return err
	}
	return r.perform(ctx, slices.Concat(r.switching(), r.finishing()), r.crd.deletionWarning())
}

func (r *replacement) derive(ctx context.Context) error {
	in, unseen, err := r.k.installation(ctx, r.crd, r.matches)
	if err == nil {
		err = r.addSaved(in)
	}
	if err != nil {
		return err
	}
	if r.plan, err = r.proven(in); err == nil && len(unseen) > 0 {
		r.plan.note("The resources own nothing of these kinds, which could not be listed: %s.", enumerate(unseen, "and"))
	}
	return err
}

// prepareRecord keeps what an interrupted run has noted of the operator's size.
func (r *replacement) prepareRecord(ctx context.Context) (err error) {
	next := &record{Composition: r.plan.composition.GetName()}
	if r.record != nil {
		next.Operator = r.record.Operator
	}
	if r.operator != "" {
		named, err := r.k.operator(ctx, r.operator)
		if err != nil {
			return err
		}
		if next.Operator == nil || next.Operator.String() != named.String() {
			next.Operator = named
		}
	}
	var others []string
	if next.Finalizers, others = r.plan.finalizers(); len(others) > 0 {
		r.plan.note("Other controllers look after these finalizers, which stay: %s.", enumerate(others, "and"))
	}
	if len(next.Finalizers) > 0 {
		r.plan.change("What the operator did for %s when a resource was deleted is no longer done.", enumerate(next.Finalizers, "and"))
	}
	next.Ownerless, next.Dropped = r.plan.ownerless(), sets.List(r.plan.dropped)
	r.record = next
	next.CRD, err = json.Marshal(r.crd.written["spec"])
	return err
}

// resume finishes a run that was interrupted after the switch.
func (r *replacement) resume(ctx context.Context, xrd *unstructured.Unstructured) error {
	r.say("An XRD has taken over %s already. Only the last steps are left to check.\n", r.crd.Name)
	composition, err := r.k.Dynamic.Resource(compositions).Get(ctx, r.record.Composition, metav1.GetOptions{})
	if err != nil {
		return err
	}
	for _, object := range []fields{xrd.Object, composition.Object} {
		delete(object, "status")
		object["metadata"] = fields{"name": child(object, "metadata")["name"]}
	}
	if err := writeManifests(r.Out, xrd, composition); err != nil {
		return err
	}
	return r.perform(ctx, r.finishing(), r.crd.deletionWarning())
}

// perform prints the actions, and with --apply carries them out.
func (r *replacement) perform(ctx context.Context, actions []runbook.Step, closing string) error {
	defer r.say("%s", closing)
	if !r.apply {
		r.say("\nNothing was changed. With --apply, this will:\n")
		runbook.Show(r.ErrOut, actions)
		return nil
	}
	r.say("\nApplying:\n")
	if failed, err := runbook.Take(ctx, r.ErrOut, actions); err != nil {
		if r.probing.namespace != "" {
			return err
		}
		return fmt.Errorf("step %d: %w\nThe same command goes on from here", failed, err)
	}
	r.say("Done.\n")
	return nil
}

func (r *replacement) saveRecord(ctx context.Context) error {
	return r.k.save(ctx, r.crossplane.Namespace, r.crd.Name, r.record)
}

// switching lists the actions up to the moment at which Crossplane takes the CRD over.
func (r *replacement) switching() []runbook.Step {
	stop := action("Count on you to have stopped the operator, since --operator names none", func(context.Context) error { return nil })
	if operator := r.record.Operator; operator != nil {
		stop = action(fmt.Sprintf("Scale %s to zero, and prove the Composition again", operator), r.stopOperator)
	}
	actions := []runbook.Step{action("Save the CRD for the way back, in ConfigMap "+recordName(r.crd.Name)+" of Crossplane's namespace", r.saveRecord), stop}
	if slices.ContainsFunc(r.plan.all, func(e *example) bool {
		return slices.ContainsFunc(e.objects, isUncontrolled)
	}) {
		actions = append(actions, action("Annotate the objects that no resource controls with "+v1beta1.AnnotationAdoptBy, r.consent))
	}
	return append(actions, action("Apply the Composition and the XRD", r.applyDefinition))
}

// stopOperator proves the printed Composition once more: a resource or its objects may have changed until the operator stopped.
func (r *replacement) stopOperator(ctx context.Context) error {
	if err := r.k.stop(ctx, r.record.Operator); err != nil {
		return err
	}
	r.edited, r.draft = r.plan.documents(), false
	err := r.derive(ctx)
	if err == nil || ctx.Err() != nil {
		return err
	}
	_, restartErr := r.k.scale(ctx, r.record.Operator, r.record.Operator.Replicas)
	return errors.Join(fmt.Errorf("the operator is being started again, because %w", err), restartErr)
}
