package operator

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Where the examples fit several rules, the fields' names decide which one is printed. Only the very same name counts as evidence.

var wordPattern = regexp.MustCompile(`[A-Z]+[a-z]*|[a-z]+`)

var synonyms = map[string]string{
	"size": "replica", "count": "replica", "instance": "replica",
	"version": "image", "tag": "image", "repository": "image", "repo": "image", "registry": "image",
	"deployment": "workload", "stateful": "workload", "daemon": "workload",
	"sidecar": "container", "domain": "host", "hostname": "host", "mem": "memory", "svc": "service", "cron": "schedule",
	"autoscale": "autoscaling", "autoscaler": "autoscaling", "hpa": "autoscaling", "pdb": "poddisruptionbudget",
}

// emptyWords are in so many names that they tell nothing.
var emptyWords = []string{"spec", "metadata", "name", "value", "enabled", "enable", "set", "item", "extra", "label", "annotation", "object", "manifest"}

func words(name string) (all []string) {
	for _, word := range wordPattern.FindAllString(name, -1) {
		word = strings.TrimSuffix(strings.ToLower(word), "s")
		if word = cmp.Or(synonyms[word], word); !slices.Contains(emptyWords, word) && !slices.Contains(all, word) {
			all = append(all, word)
		}
	}
	return all
}

// affinity is positive if a source is named like the place that it might fill, and higher the more alike they are.
func affinity(s *source, place string) int { return s.likeness(words(place)) }

func (s *source) likeness(there []string) int {
	if s.words == nil {
		s.words = words(s.path)
	}
	shared := 0
	for _, word := range s.words {
		if slices.Contains(there, word) {
			shared++
		}
	}
	if shared == 0 {
		return -len(s.words)
	}
	return max(1, 5*shared-len(s.words))
}

// ranked puts the likeliest source first. The resource's name comes before the fields whose names share no word with the place.
func ranked(all []*source, place string) []*source {
	ranks, there := make(map[*source]int, len(all)), words(place)
	for _, s := range all {
		switch {
		case s.path == nameSource:
			ranks[s] = 1
		case s.view != nil:
			ranks[s] = 2*s.likeness(there) - 1
		case s.inSpec():
			ranks[s] = 2 * s.likeness(there)
		default:
			ranks[s] = min(2*s.likeness(there), 0) - 10
		}
	}
	return slices.SortedStableFunc(slices.Values(all), func(a, b *source) int { return cmp.Compare(ranks[b], ranks[a]) })
}

// plausible decides whether to bind a source that has one value in all examples.
func plausible(s *source, place string) bool {
	if envelope.MatchString(place) {
		return false
	}
	if s.path == nameSource {
		return !fixedPlace.MatchString(strings.Fields(place + " .")[0])
	}
	if s.isIndex() {
		return strings.Contains(place, "].name")
	}
	return affinity(s, place) > 0 || s.isSecret() || s.inSpec() && inSecret.MatchString(place) || s.path == "metadata.uid"
}

// fixedPlace matches the places that operators mostly hard-code. Their values, such as nginx, often equal a resource's name by chance.
var fixedPlace = regexp.MustCompile(`(^|\.)(image|containerName|targetPort|command\[\d+\]|(env|ports)\[[^\]]*\]\.name)$`)

// namedAs reports whether a place has every word of a field's name, as ports[0].containerPort has those of spec.containerPort.
// A name of several words needs none of its parents.
func namedAs(s *source, place string) bool {
	exact := func(name string) []string {
		return wordPattern.FindAllString(strings.ToLower(strings.Join(wordPattern.FindAllString(name, -1), " ")), -1)
	}
	there, own := exact(place), filter(exact(s.path), func(word string) bool { return !slices.Contains([]string{"spec", "metadata", "pod", "template"}, word) })
	if last := exact(s.path[strings.LastIndex(s.path, ".")+1:]); len(last) > 1 {
		own = last
	}
	return s.path != nameSource && len(own) > 0 && every(own, func(word string) bool { return slices.Contains(there, word) })
}

// purposes has the parts of an App that a field of a certain name usually switches.
var purposes = map[string][]string{
	"public": {"service", "ingres"}, "expose": {"service", "ingres"}, "replica": {"autoscaling", "poddisruptionbudget", "resource"}, "autoscaling": {"replica"},
	"storage": {"volume"}, "persistence": {"volume"},
}

// related reports whether a field's name is in a place's, or in the fixed values that a term puts there, as debug is in --debug.
func related(s *source, place string, t term) bool {
	there := words(place)
	for _, fixed := range within[literal](t) {
		there = append(there, words(strings.Join(textsIn(fixed.value), " "))...)
	}
	return slices.ContainsFunc(words(s.path), func(word string) bool {
		return slices.Contains(there, word) || slices.ContainsFunc(purposes[word], func(part string) bool { return slices.Contains(words(place), part) })
	})
}
