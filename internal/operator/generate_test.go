package operator

import (
	"cmp"
	cryptorand "crypto/rand"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
)

const widgetCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - {name: v1alpha1, served: true, storage: false, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [version, port, size]
              properties:
                repository: {type: string}
                version: {type: string}
                port: {type: integer}
                size: {type: string, enum: [small, medium, large]}
                replicas: {type: integer}
                greeting: {type: string, default: hello}
                logLevel: {type: string}
                debug: {type: boolean}
                public: {type: boolean}
                host: {type: string}
                extraArgs: {type: array, items: {type: string}}
                env: {type: object, additionalProperties: {type: string}}
                podLabels: {type: object, additionalProperties: {type: string}}
                note: {type: string}
                workers: {type: integer}
                cache: {type: boolean}
                storage: {type: string}
                password: {type: string}
                tls: {type: object, properties: {enabled: {type: boolean}, secret: {type: string}}}
                mounts: {type: array, items: {type: object, required: [claim], properties: {claim: {type: string}, readOnly: {type: boolean}}}}
`

type widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              widgetSpec `json:"spec"`
	Status            fields     `json:"status,omitempty"`
}

type widgetSpec struct {
	Repository string            `json:"repository,omitempty"`
	Version    string            `json:"version"`
	Port       int32             `json:"port"`
	Size       string            `json:"size"`
	Replicas   *int32            `json:"replicas,omitempty"`
	Greeting   string            `json:"greeting,omitempty"`
	LogLevel   string            `json:"logLevel,omitempty"`
	Debug      bool              `json:"debug,omitempty"`
	Public     bool              `json:"public,omitempty"`
	Host       string            `json:"host,omitempty"`
	ExtraArgs  []string          `json:"extraArgs,omitempty"`
	Env        map[string]string `json:"env,omitempty"`
	PodLabels  map[string]string `json:"podLabels,omitempty"`
	Note       string            `json:"note,omitempty"`
	Workers    int               `json:"workers,omitempty"`
	Cache      bool              `json:"cache,omitempty"`
	Storage    string            `json:"storage,omitempty"`
	Password   string            `json:"password,omitempty"`
	TLS        *widgetTLS        `json:"tls,omitempty"`
	Mounts     []widgetMount     `json:"mounts,omitempty"`
}

type widgetTLS struct {
	Enabled bool   `json:"enabled,omitempty"`
	Secret  string `json:"secret,omitempty"`
}

type widgetMount struct {
	Claim    string `json:"claim"`
	ReadOnly bool   `json:"readOnly,omitempty"`
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// drawWidget sets each optional field with a chance in percent. Its values come from small pools, so that they coincide.
func drawWidget(random *rand.Rand, name string, chance int) widget {
	has := func() bool { return random.IntN(100) < chance }
	s := widgetSpec{
		Version: pick(random, "latest", "1.25", "v2", "3"), Port: pick[int32](random, 80, 3000, 8080, 8443, 9000),
		Size: pick(random, "small", "medium", "large"), Debug: has(), Public: has(),
	}
	if first := has(); first || has() { // More often than the others.
		s.Repository = pick(random, "nginx", "acme/site", "registry.example.com/team/app")
	}
	if has() {
		s.Replicas = new(pick[int32](random, 0, 1, 2, 3, 5))
	}
	if has() {
		s.Greeting = pick(random, `it's 5% "new"`, "hi", name)
	}
	if has() {
		s.LogLevel = pick(random, "v=1", "v=2", "v=7")
	}
	if has() {
		s.Host = pick(random, "www", "cdn", name) + ".example.org"
	}
	if has() {
		s.ExtraArgs = pick(random, []string{"-q"}, []string{"--color=off", "-q"}, []string{"-z", "-a", "--dry"})
	}
	if has() {
		s.Env = map[string]string{pick(random, "A", "Z"): "z", pick(random, "A", "B", "C"): pick(random, "b", "c")}
	}
	if has() {
		s.PodLabels = map[string]string{pick(random, "team", "tier"): pick(random, "x", "y")}
	}
	if has() {
		s.Note = pick(random, "ask ops", "temporary")
	}
	if has() {
		s.Workers = pick(random, 2, 3, 4, 16)
	}
	if s.Cache = has(); has() {
		s.Storage = pick(random, "1Gi", "5Gi", "500Mi")
	}
	if has() {
		s.Password = pick(random, "hunter2", "open-sesame", "s3cr3t")
	}
	if has() {
		s.TLS = &widgetTLS{Enabled: random.IntN(4) > 0, Secret: pick(random, "", "wildcard", name+"-cert")}
	}
	for _, claim := range []string{"uploads", "assets"} {
		if has() {
			s.Mounts = append(s.Mounts, widgetMount{Claim: claim + pick(random, "-1", "-2"), ReadOnly: has()})
		}
	}
	return widget{
		TypeMeta:   metav1.TypeMeta{APIVersion: "example.com/v1", Kind: "Widget"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: pick(random, "prod", "staging"), UID: types.UID("uid-" + fmt.Sprint(random.Int64()))},
		Spec:       s, Status: fields{"phase": "Done"},
	}
}

// A generated operator is written as people write them, and knows nothing of Apps.
type generated struct {
	workloadName, serviceName string
	stateful, setsOwner       bool
	habits                    []string
}

var habits = []string{
	"fixed image", "pull policy", "replicas", "default replicas", "sizes", "debug variable", "debug flag", "log level", "greeting", "address",
	"extra args", "extra env", "pod labels", "probe", "sidecar", "service", "public service", "node port", "ingress", "cache",
	"workers", "tls", "mounts", "own volume", "budget", "public ingress", "optional cache", "config file", "claim", "given secret", "generated secret", "role",
}

func drawOperator(random *rand.Rand) generated {
	names := []string{"%s", "%s-deploy", "widget-%s", "w-%s-main"}
	g := generated{
		workloadName: pick(random, names...), serviceName: pick(random, names...),
		stateful: pick(random, true, false), setsOwner: pick(random, true, false),
	}
	for _, i := range random.Perm(len(habits)) {
		if pick(random, true, false) {
			g.habits = append(g.habits, habits[i])
		}
	}
	return g
}

func (g generated) does(habit string) bool { return slices.Contains(g.habits, habit) }

// container adds variables and arguments in the order of the operator's habits.
func (g generated) container(w widget) corev1.Container {
	s := w.Spec
	c := corev1.Container{Name: "server", Image: cmp.Or(s.Repository, "acme/base") + ":" + s.Version}
	c.Ports = []corev1.ContainerPort{{Name: "http", ContainerPort: s.Port}}
	c.Args = []string{"serve", fmt.Sprint("--port=", s.Port)}
	set := func(when bool, name, value string) {
		if when {
			c.Env = append(c.Env, corev1.EnvVar{Name: name, Value: value})
		}
	}
	for _, habit := range g.habits {
		set(habit == "debug variable" && s.Debug, "TRACE", "on")
		set(habit == "log level" && s.LogLevel != "", "VERBOSITY", s.LogLevel)
		set(habit == "greeting", "MESSAGE", cmp.Or(s.Greeting, "hello"))
		set(habit == "address", "SELF", fmt.Sprintf("http://%s.%s.svc:%d/100%%", w.Name, w.Namespace, s.Port))
		set(habit == "workers", "THREADS", fmt.Sprint(cmp.Or(s.Workers, 4)))
		switch habit {
		case "fixed image":
			c.Image = "acme/widget:" + s.Version
		case "pull policy":
			c.ImagePullPolicy = corev1.PullIfNotPresent
		case "debug flag":
			if s.Debug {
				c.Args = append(c.Args, "--trace")
			}
		case "sizes":
			n := int64(len(s.Size) + strings.Count(s.Size, "a") + strings.Count(s.Size, "g")*5 + strings.Count(s.Size, "u")*2)
			c.Resources.Limits = corev1.ResourceList{
				"cpu": *resource.NewMilliQuantity(n*50, resource.DecimalSI), "memory": *resource.NewQuantity(n<<26, resource.BinarySI),
			}
		case "probe":
			c.ReadinessProbe = &corev1.Probe{
				PeriodSeconds: 3,
				ProbeHandler:  corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: "/up", Port: intstr.FromInt32(s.Port)}},
			}
		}
	}
	if g.does("extra args") {
		c.Args = append(c.Args, s.ExtraArgs...)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Env)) {
		set(g.does("extra env"), name, s.Env[name])
	}
	return c
}

func (g generated) addVolumes(pod *corev1.PodSpec, w widget) {
	add := func(mount corev1.VolumeMount, source corev1.VolumeSource) {
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: mount.Name, VolumeSource: source})
		pod.Containers[0].VolumeMounts = append(pod.Containers[0].VolumeMounts, mount)
	}
	for _, habit := range g.habits {
		switch tls := w.Spec.TLS; {
		case habit == "own volume":
			add(corev1.VolumeMount{Name: w.Name, MountPath: "/data"}, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
		case habit == "tls" && tls != nil && tls.Enabled:
			secret := &corev1.SecretVolumeSource{SecretName: cmp.Or(tls.Secret, w.Name+"-tls")}
			add(corev1.VolumeMount{Name: "certs", MountPath: "/certs"}, corev1.VolumeSource{Secret: secret})
		case habit == "config file":
			configMap := &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: w.Name + "-conf"}}
			add(corev1.VolumeMount{Name: "conf", MountPath: "/etc/widget"}, corev1.VolumeSource{ConfigMap: configMap})
		case habit == "claim" && w.Spec.Storage != "":
			claim := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data-" + w.Name}
			add(corev1.VolumeMount{Name: "state", MountPath: "/state"}, corev1.VolumeSource{PersistentVolumeClaim: claim})
		case habit == "mounts":
			for i, m := range w.Spec.Mounts {
				add(corev1.VolumeMount{Name: fmt.Sprint("extra-", i), MountPath: "/mnt/" + m.Claim, ReadOnly: m.ReadOnly},
					corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: m.Claim}})
			}
		}
	}
}

// reconcile returns a widget's objects as the API server would store them.
func (g generated) reconcile(w widget) (objects []runtime.Object) {
	meta := func(pattern string) metav1.ObjectMeta {
		m := metav1.ObjectMeta{Name: fmt.Sprintf(pattern, w.Name), Namespace: w.Namespace, UID: "live", Labels: map[string]string{"example.com/widget": w.Name}}
		if g.setsOwner {
			m.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(&w, w.GroupVersionKind())}
		}
		return m
	}
	selector := map[string]string{"app": "widget", "instance": w.Name}
	pod := corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: maps.Clone(selector)},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{g.container(w)}},
	}
	g.addVolumes(&pod.Spec, w)
	if g.does("pod labels") {
		maps.Copy(pod.Labels, w.Spec.PodLabels)
	}
	if g.does("sidecar") && w.Spec.Public {
		pod.Spec.Containers = append(pod.Spec.Containers, corev1.Container{
			Name: "proxy", Image: "acme/proxy:1", Args: []string{fmt.Sprint("localhost:", w.Spec.Port)},
		})
	}
	replicas := int32(1)
	if g.does("default replicas") {
		replicas = 2
	}
	if g.does("replicas") {
		replicas = ptr.Deref(w.Spec.Replicas, replicas)
	}
	objects = append(objects, storedWorkload(g.stateful, meta(g.workloadName), replicas, selector, pod))
	if g.does("budget") && replicas > 1 {
		objects = append(objects, &policyv1.PodDisruptionBudget{
			TypeMeta: metav1.TypeMeta{APIVersion: "policy/v1", Kind: "PodDisruptionBudget"}, ObjectMeta: meta("%s"),
			Spec: policyv1.PodDisruptionBudgetSpec{MaxUnavailable: new(intstr.FromInt32(1)), Selector: &metav1.LabelSelector{MatchLabels: selector}},
		})
	}
	objects = append(objects, g.others(w, meta)...)
	if hasCache := !g.does("optional cache") || w.Spec.Cache; g.does("cache") && hasCache {
		labels := map[string]string{"cache-of": w.Name}
		objects = append(objects, storedWorkload(false, meta("%s-cache"), 1, labels, corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "redis", Image: "redis:7"}}},
		}))
	}
	if !g.does("service") || g.does("public service") && !w.Spec.Public {
		return objects
	}
	service := &corev1.Service{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Service"}, ObjectMeta: meta(g.serviceName), Spec: corev1.ServiceSpec{
		Selector: selector, Type: "ClusterIP", ClusterIP: fmt.Sprint("10.0.0.", len(w.Name)), SessionAffinity: "None",
		Ports: []corev1.ServicePort{{Port: 80, TargetPort: intstr.FromInt32(w.Spec.Port), Protocol: "TCP"}},
	}}
	if g.does("node port") {
		service.Spec.Type, service.Spec.ExternalTrafficPolicy, service.Spec.Ports[0].NodePort = "NodePort", "Cluster", 30000+w.Spec.Port%997
	}
	objects = append(objects, service)
	mayRoute := !g.does("public ingress") || w.Spec.Public
	if g.does("ingress") && mayRoute && w.Spec.Host != "" {
		backend := networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{Name: service.Name, Port: networkingv1.ServiceBackendPort{Number: 80}}}
		objects = append(objects, &networkingv1.Ingress{
			TypeMeta: metav1.TypeMeta{APIVersion: "networking.k8s.io/v1", Kind: "Ingress"}, ObjectMeta: meta("%s"),
			Spec: networkingv1.IngressSpec{Rules: []networkingv1.IngressRule{{Host: w.Spec.Host, IngressRuleValue: networkingv1.IngressRuleValue{
				HTTP: &networkingv1.HTTPIngressRuleValue{Paths: []networkingv1.HTTPIngressPath{{Path: "/", PathType: new(networkingv1.PathTypePrefix), Backend: backend}}},
			}}}},
		})
	}
	return objects
}

// others returns the objects that run nothing.
func (g generated) others(w widget, meta func(pattern string) metav1.ObjectMeta) (objects []runtime.Object) {
	s, core := w.Spec, func(kind string) metav1.TypeMeta { return metav1.TypeMeta{APIVersion: "v1", Kind: kind} }
	if g.does("config file") {
		file := fmt.Sprintf("listen %d\n", s.Port)
		if s.LogLevel != "" {
			file += "log " + s.LogLevel + "\n"
		}
		for _, m := range s.Mounts {
			file += "serve /mnt/" + m.Claim + "\n"
		}
		objects = append(objects, &corev1.ConfigMap{TypeMeta: core("ConfigMap"), ObjectMeta: meta("%s-conf"), Data: map[string]string{"widget.conf": file}})
	}
	if g.does("claim") && s.Storage != "" {
		objects = append(objects, &corev1.PersistentVolumeClaim{
			TypeMeta: core("PersistentVolumeClaim"), ObjectMeta: meta("data-%s"), Spec: corev1.PersistentVolumeClaimSpec{
				AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
				Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{"storage": resource.MustParse(s.Storage)}},
			},
		})
	}
	if g.does("given secret") && s.Password != "" {
		data := map[string][]byte{"password": []byte(s.Password)}
		objects = append(objects, &corev1.Secret{TypeMeta: core("Secret"), ObjectMeta: meta("%s-auth"), Type: corev1.SecretTypeOpaque, Data: data})
	}
	if g.does("generated secret") {
		data := map[string][]byte{"token": []byte(cryptorand.Text()), "user": []byte(w.Name)}
		objects = append(objects, &corev1.Secret{TypeMeta: core("Secret"), ObjectMeta: meta("%s-key"), Type: corev1.SecretTypeOpaque, Data: data})
	}
	if g.does("role") {
		objects = append(objects, &rbacv1.Role{
			TypeMeta: metav1.TypeMeta{APIVersion: "rbac.authorization.k8s.io/v1", Kind: "Role"}, ObjectMeta: meta("%s"),
			Rules: []rbacv1.PolicyRule{{APIGroups: []string{""}, Resources: []string{"configmaps"}, ResourceNames: []string{w.Name + "-conf"}, Verbs: []string{"get"}}},
		})
	}
	return objects
}

func storedWorkload(stateful bool, meta metav1.ObjectMeta, replicas int32, labels map[string]string, pod corev1.PodTemplateSpec) runtime.Object {
	pod.Spec.RestartPolicy, pod.Spec.DNSPolicy, pod.Spec.TerminationGracePeriodSeconds = "Always", "ClusterFirst", new(int64(30))
	for i := range pod.Spec.Containers {
		c := &pod.Spec.Containers[i]
		if c.TerminationMessagePolicy = "File"; strings.HasSuffix(c.Image, ":latest") {
			c.ImagePullPolicy = cmp.Or(c.ImagePullPolicy, corev1.PullAlways)
		}
		c.ImagePullPolicy = cmp.Or(c.ImagePullPolicy, corev1.PullIfNotPresent)
	}
	selector := &metav1.LabelSelector{MatchLabels: labels}
	if stateful {
		return &appsv1.StatefulSet{TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: "StatefulSet"}, ObjectMeta: meta, Spec: appsv1.StatefulSetSpec{
			Replicas: &replicas, Selector: selector, Template: pod, ServiceName: meta.Name + "-peers", PodManagementPolicy: "OrderedReady",
		}}
	}
	return &appsv1.Deployment{TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"}, ObjectMeta: meta, Spec: appsv1.DeploymentSpec{
		Replicas: &replicas, Selector: selector, Template: pod, RevisionHistoryLimit: new(int32(10)), ProgressDeadlineSeconds: new(int32(600)),
	}}
}

// matches names every object that the operator may make, if it sets no owner.
func (g generated) matches() (all []match) {
	for _, flag := range []string{
		"deploy/" + g.workloadName, "sts/" + g.workloadName, "deploy/%s-cache", "svc/" + g.serviceName, "ing/%s", "pdb/%s",
		"cm/%s-conf", "pvc/data-%s", "secret/%s-auth", "secret/%s-key", "role/%s",
	} {
		if m, _ := parseMatch(flag); !g.setsOwner {
			all = append(all, m)
		}
	}
	return all
}
