package v1beta1

import (
	"time"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const maxWatcherSelectorLabels = 64

// Validate lists what keeps a PodWatcher from watching. A bad email address is
// not among that: it stops the emails only.
func (s *PodWatcherSpec) Validate(path *field.Path) field.ErrorList {
	if n := len(s.LabelSelector); n > maxWatcherSelectorLabels {
		return field.ErrorList{field.TooMany(path.Child("labelSelector"), n, maxWatcherSelectorLabels)}
	}
	errs := metavalidation.ValidateLabels(s.LabelSelector, path.Child("labelSelector"))
	errs = append(errs, apivalidation.ValidateNonnegativeField(int64(s.Threshold()), path.Child("restartThreshold"))...)
	errs = append(errs, validateAtLeast(s.Window, 30*time.Second, path.Child("window"))...)
	errs = append(errs, validateAtLeast(s.DeliveryInterval, 10*time.Second, path.Child("deliveryInterval"))...)
	if s.SecretName != "" {
		for _, msg := range validation.IsDNS1123Subdomain(s.SecretName) {
			errs = append(errs, field.Invalid(path.Child("secretName"), s.SecretName, msg))
		}
	}
	return (&checker{errs: errs}).sorted()
}

// Validate lists what is wrong with the input.
func (in *PodWatch) Validate(path *field.Path) field.ErrorList {
	errs := metavalidation.ValidateLabels(in.PodLabels, path.Child("podLabels"))
	errs = append(errs, apivalidation.ValidateAnnotations(in.PodAnnotations, path.Child("podAnnotations"))...)
	errs = append(errs, validateAtLeast(in.RecheckInterval, time.Second, path.Child("recheckInterval"))...)
	if in.Namespace != "" {
		for _, msg := range apivalidation.ValidateNamespaceName(in.Namespace, false) {
			errs = append(errs, field.Invalid(path.Child("namespace"), in.Namespace, msg))
		}
	}
	return (&checker{errs: errs}).sorted()
}

func validateAtLeast(d *metav1.Duration, least time.Duration, path *field.Path) field.ErrorList {
	if d == nil || d.Duration >= least {
		return nil
	}
	return field.ErrorList{field.Invalid(path, d.Duration.String(), "must be at least "+least.String())}
}
