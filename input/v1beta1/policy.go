package v1beta1

import (
	"maps"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A PolicyRule names one rule of a Policy: one of its fields, or an entry of its rules.
type PolicyRule string

// The rules of a Policy.
const (
	RuleAllowedRegistries      PolicyRule = "allowedRegistries"
	RuleForbidLatestTag        PolicyRule = "forbidLatestTag"
	RuleMaxReplicas            PolicyRule = "maxReplicas"
	RuleMaxResources           PolicyRule = "maxResources"
	RuleAllowedServiceTypes    PolicyRule = "allowedServiceTypes"
	RuleAllowedHosts           PolicyRule = "allowedHosts"
	RuleAllowedGateways        PolicyRule = "allowedGateways"
	RuleAllowedIngressClasses  PolicyRule = "allowedIngressClasses"
	RuleAllowedServiceAccounts PolicyRule = "allowedServiceAccounts"
	RuleAllowedAnnotations     PolicyRule = "allowedAnnotations"
	RuleAllowNetworkPolicy     PolicyRule = "allowNetworkPolicy"
	RuleAllowExternalIPs       PolicyRule = "allowExternalIPs"
	RuleAllowedCheckAddresses  PolicyRule = "allowedCheckAddresses"
	RuleAllowedKinds           PolicyRule = "allowedKinds"
)

// Policy limits what an App may become. It is checked on the final objects,
// so it covers jobs, sidecars and the platform's own defaults too. A list that
// is left out allows everything, and an empty list allows nothing. Only
// allowedKinds is closed by default.
type Policy struct {
	// AllowedRegistries lists where images may come from: a registry
	// (ghcr.io) or a path in one (ghcr.io/acme). Docker Hub is docker.io, and
	// its official images are in docker.io/library.
	// +optional
	AllowedRegistries []string `json:"allowedRegistries,omitzero"`

	// ForbidLatestTag refuses an image with the tag latest or with no tag,
	// unless it has a digest.
	// +optional
	ForbidLatestTag bool `json:"forbidLatestTag,omitempty"`

	// MaxReplicas bounds replicas, an autoscaler's maximum and a job's
	// parallelism. A canary's pods count together with the stable ones. It
	// refuses DaemonSets, which grow with the cluster.
	// +kubebuilder:validation:Minimum=0
	// +optional
	MaxReplicas *int32 `json:"maxReplicas,omitempty"`

	// MaxResources bounds each container's requests and limits. Naming cpu,
	// memory or ephemeral-storage also requires a limit for it. The key
	// storage bounds each claim.
	// +optional
	MaxResources corev1.ResourceList `json:"maxResources,omitempty"`

	// AllowedServiceTypes lists the types that a Service may have.
	// +optional
	AllowedServiceTypes []corev1.ServiceType `json:"allowedServiceTypes,omitzero"`

	// AllowedHosts lists the hosts that routes may serve: shop.example.com,
	// or *.example.com for every host below it. A route must then name a host.
	// +optional
	AllowedHosts []string `json:"allowedHosts,omitzero"`

	// AllowedGateways lists the Gateways that routes may attach to, as
	// namespace/name, or as a name in the App's own namespace. A * matches
	// any text.
	// +optional
	AllowedGateways []string `json:"allowedGateways,omitzero"`

	// AllowedIngressClasses lists the classes that an Ingress may have. An
	// Ingress must then name one. A * matches any text.
	// +optional
	AllowedIngressClasses []string `json:"allowedIngressClasses,omitzero"`

	// AllowedServiceAccounts lists the service accounts that pods may run as
	// or an App may create, besides default. A * matches any text.
	// +optional
	AllowedServiceAccounts []string `json:"allowedServiceAccounts,omitzero"`

	// AllowedAnnotations lists the annotation keys that objects and their
	// templates may carry. A * matches any text: prometheus.io/*.
	// +optional
	AllowedAnnotations []string `json:"allowedAnnotations,omitzero"`

	// AllowNetworkPolicy says whether an App may set networkPolicy. Network
	// policies add up, so an App's own can open what the platform's closes.
	// Default: true.
	// +optional
	AllowNetworkPolicy *bool `json:"allowNetworkPolicy,omitempty"`

	// AllowExternalIPs lets a Service set externalIPs, with which it can
	// intercept the cluster's traffic to any address. Default: false, also
	// where there is no policy.
	// +optional
	AllowExternalIPs bool `json:"allowExternalIPs,omitempty"`

	// AllowedCheckAddresses lists the addresses that a canary's Prometheus
	// checks may query. An entry also covers the paths below it.
	// +optional
	AllowedCheckAddresses []string `json:"allowedCheckAddresses,omitzero"`

	// AllowedKinds lists the kinds that objects may hold, besides ConfigMap and
	// PersistentVolumeClaim, each with its group: Certificate.cert-manager.io.
	// A kind of the core group has none: Secret.
	// +optional
	AllowedKinds []string `json:"allowedKinds,omitzero"`

	// WarnOnly names the rules that warn instead of deny, so that a rule can
	// be tightened before every App follows it. It takes the names of the
	// policy's fields, and of its rules.
	// +optional
	WarnOnly []PolicyRule `json:"warnOnly,omitempty"`

	// Rules are the platform's own rules, in CEL.
	// +kubebuilder:validation:MaxItems=100
	// +optional
	Rules []ExpressionRule `json:"rules,omitempty"`
}

// An ExpressionRule is a condition that every App spec must meet.
type ExpressionRule struct {
	// Name identifies the rule in messages and in warnOnly.
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name"`

	// Expression must be true. It is CEL over spec, the App spec with its defaults,
	// bindings and enforced values, over objects, the final objects, and over pods,
	// their pod templates. It can also read composite, context and resources.
	// A rule that cannot be evaluated is broken.
	// +kubebuilder:validation:MaxLength=4096
	Expression string `json:"expression"`

	// Message tells the App's owner what to change. Default: the expression.
	// +optional
	Message string `json:"message,omitempty"`
}

var (
	policyRules = []PolicyRule{
		RuleAllowedRegistries, RuleForbidLatestTag, RuleMaxReplicas, RuleMaxResources, RuleAllowedServiceTypes, RuleAllowedHosts,
		RuleAllowedGateways, RuleAllowedIngressClasses, RuleAllowedServiceAccounts, RuleAllowedAnnotations, RuleAllowNetworkPolicy, RuleAllowExternalIPs,
		RuleAllowedCheckAddresses, RuleAllowedKinds,
	}
	policyServiceTypes = []corev1.ServiceType{
		corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort, corev1.ServiceTypeLoadBalancer, corev1.ServiceTypeExternalName,
	}

	registryPattern   = regexp.MustCompile(`^(localhost(:\d+)?|[a-z0-9-]+((\.[a-z0-9-]+)+(:\d+)?|:\d+))(/[a-z0-9][a-z0-9._-]*)*/?$`)
	hostPattern       = regexp.MustCompile(`^(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*$`)
	gatewayPattern    = regexp.MustCompile(`^([a-z0-9*-]+/)?[a-z0-9.*-]+$`)
	namePattern       = regexp.MustCompile(`^[a-z0-9.*-]+$`)
	annotationPattern = regexp.MustCompile(`^([a-z0-9.*-]+/)?[\w.*-]+$`)
	addressPattern    = regexp.MustCompile(`^https?://[^/@?#*\s]+(/[^?#*\s]*)?$`)
	groupKindPattern  = regexp.MustCompile(`^[A-Za-z][-A-Za-z0-9]*(\.[a-z0-9][-a-z0-9]*)*$`)
	resourcePattern   = regexp.MustCompile(`^(cpu|memory|ephemeral-storage|storage|hugepages-.+|.+/.+)$`)
)

// Validate reports the entries that could never match, since a mistyped rule
// would silently allow or refuse the wrong thing. A nil Policy is valid.
func (p *Policy) Validate(path *field.Path) field.ErrorList {
	if p == nil {
		return nil
	}
	errs := slices.Concat(
		entriesMatch(path, RuleAllowedRegistries, p.AllowedRegistries, registryPattern,
			"a registry or a path in one, such as ghcr.io/acme or docker.io/library, without a scheme, tag or *"),
		entriesMatch(path, RuleAllowedHosts, p.AllowedHosts, hostPattern, "a lower-case host, such as shop.example.com or *.example.com"),
		entriesMatch(path, RuleAllowedGateways, p.AllowedGateways, gatewayPattern, "a Gateway's name or namespace/name"),
		entriesMatch(path, RuleAllowedIngressClasses, p.AllowedIngressClasses, namePattern, "an ingress class's name"),
		entriesMatch(path, RuleAllowedServiceAccounts, p.AllowedServiceAccounts, namePattern, "a service account's name"),
		entriesMatch(path, RuleAllowedAnnotations, p.AllowedAnnotations, annotationPattern, "an annotation key, such as prometheus.io/scrape or prometheus.io/*"),
		entriesMatch(path, RuleAllowedCheckAddresses, p.AllowedCheckAddresses, addressPattern, "an address such as http://prometheus.monitoring:9090, without a *"),
		entriesMatch(path, RuleAllowedKinds, p.AllowedKinds, groupKindPattern,
			"one kind with its group, such as Certificate.cert-manager.io, without a version or *"),
		entriesAmong(path.Child(string(RuleAllowedServiceTypes)), p.AllowedServiceTypes, policyServiceTypes),
		p.validateRules(path),
	)
	if p.MaxReplicas != nil && *p.MaxReplicas < 0 {
		errs = append(errs, field.Invalid(path.Child(string(RuleMaxReplicas)), *p.MaxReplicas, "must not be negative"))
	}
	for _, name := range slices.Sorted(maps.Keys(p.MaxResources)) {
		at, most := path.Child(string(RuleMaxResources)).Key(string(name)), p.MaxResources[name]
		if !resourcePattern.MatchString(string(name)) || len(validation.IsQualifiedName(string(name))) > 0 {
			errs = append(errs, field.Invalid(at, name,
				"must be cpu, memory, ephemeral-storage, storage, hugepages-<size> or an extended resource such as nvidia.com/gpu"))
		}
		if most.Sign() < 0 {
			errs = append(errs, field.Invalid(at, most.String(), "must not be negative"))
		}
	}
	return errs
}

func (p *Policy) validateRules(path *field.Path) field.ErrorList {
	c, names, seen := &checker{}, slices.Clone(policyRules), map[string]bool{}
	if !c.most(path.Child("rules"), len(p.Rules), maxRules) {
		return c.errs
	}
	for i, rule := range p.Rules {
		at := path.Child("rules").Index(i)
		c.require(rule.Name != "", at.Child("name"), "give the rule a name")
		c.format(at.Child("name"), rule.Name, validation.IsValidLabelValue)
		c.forbid(slices.Contains(policyRules, PolicyRule(rule.Name)), at.Child("name"), "a field of the policy has this name: choose another")
		c.unique(at.Child("name"), rule.Name, seen)
		c.require(rule.Expression != "", at.Child("expression"), "give a CEL expression that is true for an allowed spec")
		c.expression(at.Child("expression"), rule.Expression)
		names = append(names, PolicyRule(rule.Name))
	}
	return append(c.errs, entriesAmong(path.Child("warnOnly"), p.WarnOnly, names)...)
}

func entriesMatch(path *field.Path, rule PolicyRule, entries []string, pattern *regexp.Regexp, want string) (errs field.ErrorList) {
	for i, entry := range entries {
		if !pattern.MatchString(entry) {
			errs = append(errs, field.Invalid(path.Child(string(rule)).Index(i), entry, "must be "+want))
		}
	}
	return errs
}

func entriesAmong[T ~string](path *field.Path, entries, known []T) (errs field.ErrorList) {
	for i, entry := range entries {
		if !slices.Contains(known, entry) {
			errs = append(errs, field.NotSupported(path.Index(i), entry, known))
		}
	}
	return errs
}
