package operator

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/sets"
)

// A maker makes up the values of one probe.
type maker struct{ *rand.Rand }

func (m maker) word() string { return madeUp(m.Rand) }

func (m maker) between(low, high int64) int64 { return low + m.Int64N(max(1, high-low+1)) }

// A field is a source, and the values that the users' resources have in it. Those show its type where the schema does not.
type field struct {
	*source
	keys []string // From spec down.
	seen []any
	// said is what the descriptions of the field and of its siblings say about it.
	said string
}

func (f field) name() string { return f.path[strings.LastIndex(f.path, ".")+1:] }

func (f field) child(key string) field {
	c := field{source: f.source.child(key), keys: append(slices.Clip(f.keys), key)}
	for _, value := range f.seen {
		if object, _ := value.(fields); object[key] != nil {
			c.seen = append(c.seen, object[key])
		}
	}
	if f.schema != nil {
		for _, name := range slices.Sorted(maps.Keys(f.schema.Properties)) {
			if description := f.schema.Properties[name].Description; name == key || strings.Contains(strings.ToLower(description), strings.ToLower(key)+" is ") {
				c.said += description + "\n"
			}
		}
	}
	if c.schema == nil && f.isMap() {
		c.schema = f.schema.AdditionalProperties.Schema
	}
	return c
}

func (f field) item() field {
	item := field{source: f.first()}
	item.path = f.path
	for _, value := range f.seen {
		item.seen = append(item.seen, listOf(value)...)
	}
	return item
}

// children returns the keys that are declared or seen.
func (f field) children() []string {
	keys := sets.New[string]()
	if f.schema != nil {
		keys = sets.KeySet(f.schema.Properties)
	}
	for _, value := range f.seen {
		object, _ := value.(fields)
		keys = keys.Union(sets.KeySet(object))
	}
	return sets.List(keys)
}

func (f field) kind() string {
	if f.schema != nil && f.schema.Type != "" {
		return f.schema.Type
	}
	if len(f.seen) == 0 {
		if f.schema != nil && f.schema.XIntOrString {
			return "string"
		}
		return ""
	}
	switch f.seen[0].(type) {
	case fields:
		return "object"
	case []any:
		return "array"
	case bool:
		return "boolean"
	case string:
		return "string"
	}
	return "integer"
}

// A shape is a type of Kubernetes that CRDs embed. It is known by some of its fields. Random values would not give a valid pod.
type shape struct {
	fields string
	// samples are JSON, in which $w is a new word and $n a new number.
	samples []string
}

var shapes = []shape{
	{"limits requests", []string{
		`{"limits": {"memory": "2$nMi"}}`, `{"requests": {"cpu": "$nm"}}`, `{"requests": {"memory": "$nMi"}, "limits": {"cpu": "3$nm"}}`,
	}},
	{"nodeAffinity", []string{
		`{"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [{"matchExpressions": [{"key": "$w", "operator": "Exists"}]}]}}}`,
		`{"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": "$w", "labelSelector": {"matchLabels": {"$w": "$w"}}}]}}`,
	}},
	{"runAsUser fsGroup", []string{`{"runAsUser": 10$n, "runAsNonRoot": true}`, `{"fsGroup": 20$n}`}},
	{"runAsUser capabilities", []string{`{"runAsUser": 30$n, "readOnlyRootFilesystem": true}`, `{"runAsGroup": 40$n, "capabilities": {"drop": ["ALL"]}}`}},
	{"httpGet periodSeconds", []string{`{"httpGet": {"path": "/$w", "port": 50$n}, "periodSeconds": $n}`, `{"exec": {"command": ["$w"]}}`}},
	{"maxSurge maxUnavailable", []string{`{"maxSurge": $n, "maxUnavailable": "1$d%"}`, `{"maxSurge": "3$d%"}`, `{"maxUnavailable": $n}`}},
	{"name image volumeMounts", []string{`{"name": "$w", "image": "$w.invalid/$w:1.$n"}`, `{"name": "$w", "image": "$w.invalid/$w:2.$n", "args": ["$w"]}`}},
	{"name emptyDir secret", []string{`{"name": "$w", "emptyDir": {}}`, `{"name": "$w", "secret": {"secretName": "$w"}}`}},
	{"name mountPath subPath", []string{`{"name": "$w", "mountPath": "/$w"}`}},
	{"name valueFrom", []string{`{"name": "$w", "value": "$w"}`, `{"name": "$w", "valueFrom": {"secretKeyRef": {"name": "$w", "key": "$w"}}}`}},
	{"configMapRef prefix", []string{`{"configMapRef": {"name": "$w"}}`, `{"secretRef": {"name": "$w"}}`}},
	{"containerPort hostPort", []string{`{"name": "$w", "containerPort": 6$d$n}`, `{"name": "$w", "containerPort": 5$n}`}},
	{"tolerationSeconds", []string{`{"key": "$w", "operator": "Exists"}`, `{"key": "$w", "operator": "Equal", "value": "$w", "effect": "NoSchedule"}`}},
	{"maxSkew", []string{`{"maxSkew": $n, "topologyKey": "$w", "whenUnsatisfiable": "ScheduleAnyway", "labelSelector": {"matchLabels": {"$w": "$w"}}}`}},
}

// shape returns nil for a type of the operator's own.
func (f field) shape() *shape {
	for i, s := range shapes {
		if f.isStruct() && sets.KeySet(f.schema.Properties).HasAll(strings.Fields(s.fields)...) {
			return &shapes[i]
		}
	}
	return nil
}

var blank = regexp.MustCompile(`\$[wnd]`)

func (m maker) fill(template string) string {
	return blank.ReplaceAllStringFunc(template, func(what string) string {
		return map[string]string{"$w": m.word(), "$n": text(m.between(11, 99)), "$d": text(m.between(1, 9))}[what]
	})
}

func (m maker) sample(template string) (value any) {
	_ = json.Unmarshal([]byte(m.fill(template)), &value) // A test reads every sample.
	return value
}

// value makes a value for a field. An object gets only the fields that it must have.
func (m maker) value(f field) any {
	if s := f.shape(); s != nil {
		return m.sample(s.samples[m.IntN(len(s.samples))])
	}
	if words := f.words(); len(words) > 0 {
		return words[0]
	}
	switch f.kind() {
	case "boolean":
		return true
	case "integer", "number":
		return m.number(f)
	case "string":
		return m.text(f)
	case "array":
		return m.list(f, func(int) any { return m.value(f.item()) })
	case "object":
		return m.object(f)
	}
	return nil
}

func (m maker) list(f field, item func(i int) any) (items []any) {
	length := m.between(1, 3)
	if f.schema != nil && f.schema.MaxItems != nil {
		length = min(length, *f.schema.MaxItems)
	}
	for i := range int(length) {
		items = append(items, item(i))
	}
	return items
}

func (m maker) object(f field) fields {
	object := fields{}
	if f.isMap() {
		for range m.between(1, 2) {
			key := m.word()
			object[key] = m.value(f.child(key))
		}
		return object
	}
	for _, key := range f.children() {
		c := f.child(key)
		isAlwaysSeen := len(f.seen) > 0 && len(c.seen) == len(f.seen)
		isRequired := f.schema != nil && slices.Contains(f.schema.Required, key)
		if isAlwaysSeen || isRequired {
			object[key] = m.value(c)
		}
	}
	return object
}

var (
	portName  = regexp.MustCompile(`(?i)port$`)
	countName = regexp.MustCompile(`(?i)replica|size$|count$|instances|nodes|members`)
)

func (f field) bounds(low, high int64) (_, _ int64) {
	if f.schema != nil && f.schema.Maximum != nil {
		high = min(high, int64(*f.schema.Maximum))
		low = min(low, high)
	}
	if f.schema != nil && f.schema.Minimum != nil {
		low = max(low, int64(*f.schema.Minimum))
	}
	if low >= high && f.schema != nil && f.schema.Minimum != nil {
		low, high = int64(*f.schema.Minimum), low+90
		if f.schema.Maximum != nil {
			high = int64(*f.schema.Maximum)
		}
	}
	return low, high
}

func (m maker) number(f field) int64 {
	switch {
	case strings.HasSuffix(strings.ToLower(f.name()), "nodeport"):
		return m.between(f.bounds(30100, 32700))
	case portName.MatchString(f.name()):
		return m.between(f.bounds(2000, 9999))
	case countName.MatchString(f.name()):
		return m.between(f.bounds(2, 9))
	}
	return m.between(f.bounds(11, 99))
}

// A textForm is a kind of text, known by a user's value or else by the field's name.
type textForm struct {
	like, named *regexp.Regexp
	template    string
	// harmless text names nothing outside the cluster, so probes may keep a user's.
	harmless bool
}

func form(like, named, template string, harmless bool) textForm {
	return textForm{regexp.MustCompile(like), regexp.MustCompile("(?i)" + named), template, harmless}
}

var textForms = []textForm{
	form(`^\d+(\.\d+){3}$`, `ip$|ipaddress$`, "192.0.2.$n", false),
	form(`^\d+(\.\d+)?[KMGT]i?$`, `size$|memory|storage$|capacity`, "$nMi", true),
	form(`^\d+m$`, `cpu`, "$nm", true),
	form(`^(\d+[smh])+$`, `timeout|interval|duration|period`, "$ns", true),
	form(`^v?\d{1,3}(\.\d+){1,2}$|^latest$`, `version$|tag$`, "$d.$n.$d", true),
	form(`^\d{1,5}$`, `port$`, "4$n", true),
	form(`^([\d*/,-]+ ){4}[\d*/,-]+$`, `schedule$`, "$d $d * * *", true),
	form(`^\w+://`, `ur[il]$|endpoint$`, "https://$w.invalid/$w", false),
	form(`^/`, `path$|dir$`, "/$w", false),
	form(`^[\w.-]+@[\w.-]+$`, `mail$`, "$w@$w.invalid", false),
	form(`^[\w./:-]+:[\w.-]+(@.*)?$`, `image$`, "$w.invalid/$w:1.$n", false),
	form(`^[\w.-]+/[\w./-]+$`, `repository$`, "$w.invalid/$w", false),
	form(`^[\w*-]+(\.[\w-]+)+$`, `hosts?$|hostname$|domain$`, "$w.invalid", false),
}

func (f field) form() textForm {
	for _, form := range textForms {
		isLike := len(f.seen) > 0 && form.like.MatchString(text(f.seen[0]))
		isNamed := len(f.seen) == 0 && form.named.MatchString(f.name())
		if isLike || isNamed {
			return form
		}
	}
	return textForm{template: "$w"}
}

// fitsPattern is true also of a pattern that Go cannot read. The API server then decides.
func (f field) fitsPattern(value string) bool {
	if f.schema == nil || f.schema.Pattern == "" {
		return true
	}
	matches, err := regexp.MatchString(f.schema.Pattern, value)
	return matches || err != nil
}

func (m maker) text(f field) string {
	value := m.fill(f.form().template)
	for _, other := range slices.Concat([]textForm{{template: "$w"}}, textForms) {
		if f.fitsPattern(value) {
			break
		}
		value = m.fill(other.template)
	}
	return value
}

// vocabulary has the usual options, by the end of a field's path, for a schema that has no enum.
var vocabulary = map[string][]any{
	"pullpolicy": {"IfNotPresent", "Always", "Never"}, "trafficpolicy": {"Cluster", "Local"}, "protocol": {"TCP", "UDP"},
	"servicetype": {"ClusterIP", "NodePort", "LoadBalancer"}, "accessmodes": {"ReadWriteOnce", "ReadWriteMany"},
	"loglevel": {"info", "debug", "trace"},
}

func usualOptions(s *source) []any {
	for end, options := range vocabulary {
		if strings.HasSuffix(strings.ToLower(strings.ReplaceAll(s.path, ".", "")), end) {
			return options
		}
	}
	return nil
}

var quotedWord = regexp.MustCompile("[\"'`]([A-Za-z][\\w-]*)[\"'`]")

// words returns the options of a field: those of its enum or of Kubernetes, or those that users and its description give.
func (f field) words() (all []any) {
	if f.schema != nil && len(f.schema.Enum) > 0 {
		return enumValues(f.schema)
	}
	if f.kind() != "string" || f.isSecret() {
		return nil
	}
	if usual := usualOptions(f.source); usual != nil {
		return usual
	}
	// An environment may choose a production system.
	if !optionName.MatchString(f.name()) || strings.HasPrefix(strings.ToLower(f.name()), "env") || latestOf(f) != "" {
		return nil
	}
	found := filter(textsIn(f.seen), optionWord.MatchString)
	for _, match := range quotedWord.FindAllStringSubmatch(f.said, -1) {
		found = append(found, match[1])
	}
	for _, word := range found {
		if !slices.Contains(all, any(word)) {
			all = append(all, word)
		}
	}
	return all
}

func enumValues(schema *extv1.JSONSchemaProps) (all []any) {
	for _, raw := range schema.Enum {
		var value any
		if json.Unmarshal(raw.Raw, &value) == nil && value != nil && value != "" {
			all = append(all, value)
		}
	}
	return all
}

// A disguise replaces the text in a user's spec, which may name a production host or bucket that a finalizer would delete.
type disguise struct {
	maker
	// replaced gives equal text the same replacement, so that a mount still names its volume.
	replaced map[string]string
	// kept lists the text that stays.
	kept []string
}

var kubernetesWord = regexp.MustCompile(`(?i)\.(operator|effect|whenUnsatisfiable|topologyKey|fieldPath|apiVersion|medium|drop|add)$`)

func (d *disguise) of(f field, value any) any {
	switch v := value.(type) {
	case fields:
		object := fields{}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			object[key] = d.of(f.child(key), v[key])
		}
		return object
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = d.of(f.item(), item)
		}
		return items
	case string:
		return d.ofText(f, v)
	}
	return value
}

func (d *disguise) ofText(f field, own string) string {
	f.seen = []any{own}
	other := d.text(f)
	mustStay := f.form().harmless || slices.Contains(f.words(), any(own)) || kubernetesWord.MatchString(f.path) || !f.fitsPattern(other)
	if own == "" {
		return own
	}
	if mustStay && !f.isSecret() {
		d.kept = append(d.kept, fmt.Sprintf("%s: %s", f.path, quote(own)))
		return own
	}
	if f.name() != "name" {
		return other
	}
	if d.replaced[own] == "" {
		d.replaced[own] = other
	}
	return d.replaced[own]
}
