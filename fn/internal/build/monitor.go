package build

import (
	"time"

	"github.com/prometheus/common/model"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// podMonitor is the part of the Prometheus Operator's type that an App sets. Its own module links client-go.
type podMonitor struct {
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		Selector  *metav1.LabelSelector `json:"selector"`
		Endpoints []metricsEndpoint     `json:"podMetricsEndpoints"`
	} `json:"spec"`
}

type metricsEndpoint struct {
	Port          string `json:"port,omitempty"`
	PortNumber    int32  `json:"portNumber,omitempty"`
	Path          string `json:"path,omitempty"`
	Scheme        string `json:"scheme,omitempty"`
	Interval      string `json:"interval,omitempty"`
	ScrapeTimeout string `json:"scrapeTimeout,omitempty"`
}

func (b *builder) monitor(pods *podSet) {
	own := b.Spec.Monitoring
	if own == nil {
		return
	}
	port, ok := b.metricsPort(pods, own.Port)
	if !ok && pods.process != "" {
		return
	}
	if !ok {
		b.refuse(field.Required(specPath.Child("monitoring", "port"), "the main container has no port: name the one to scrape"))
		return
	}
	name := b.nameOr(own.Name)
	if pods.process != "" {
		name = recipe.Fit(name+"-"+pods.process, maxName)
	} else if seconds(own.ScrapeTimeout) > seconds(own.Interval) && own.Interval != "" {
		b.warn(v1beta1.ReasonScrapeTimeoutTooLong, "monitoring.scrapeTimeout is longer than its interval, so the Prometheus Operator ignores the monitor: shorten it")
	}
	monitor := &podMonitor{}
	monitor.Spec.Selector = pods.selector
	monitor.Spec.Endpoints = []metricsEndpoint{{
		Port: port.StrVal, PortNumber: port.IntVal, Path: own.Path, Scheme: own.Scheme, Interval: own.Interval, ScrapeTimeout: own.ScrapeTimeout,
	}}
	b.add(Object{
		TypeMeta: typeOf(kinds.PodMonitor),
		Key:      pods.key("monitor"), Typed: monitor, WantedName: name,
	}, own.Metadata)
}

// metricsPort reports false for a process that lacks the port, which is then not scraped.
func (b *builder) metricsPort(pods *podSet, named *intstr.IntOrString) (port intstr.IntOrString, ok bool) {
	main := pods.pod.Containers[0].Ports
	switch {
	case named == nil && len(main) == 0:
		return port, false
	case named == nil && main[0].Name != "":
		return intstr.FromString(main[0].Name), true
	case named == nil:
		return intstr.FromInt32(main[0].ContainerPort), true
	}
	declared := declares(pods.serving(), *named)
	// Not an error: a webhook may add the container that has it.
	if !declared && pods.process == "" && !b.aProcessDeclares(*named) {
		b.warn(v1beta1.ReasonUndeclaredMetricsPort,
			"no container declares monitoring.port "+named.String()+", so Prometheus finds nothing to scrape: add it to ports")
	}
	return *named, declared || pods.process == ""
}

// seconds reads one of Prometheus' durations, which validation has checked.
func seconds(duration string) float64 {
	d, _ := model.ParseDuration(duration)
	return time.Duration(d).Seconds()
}
