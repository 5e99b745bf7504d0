package manifest

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"go.yaml.in/yaml/v3"
)

// oldBooleans are the words that kubectl, reading YAML 1.1, takes as booleans.
var oldBooleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

// yamlValues returns a function that gives the next document, and io.EOF at
// the end. It goes through the parser's tree, as decoding straight to values
// would not bound the size of aliases, and would turn dates into times.
func yamlValues(in io.Reader) func() (any, error) {
	decoder := yaml.NewDecoder(in)
	c := &converter{}
	return func() (any, error) {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return nil, err
		case err != nil && strings.Contains(err.Error(), "exceeded max depth"):
			return nil, errTooDeep
		case err != nil:
			return nil, fmt.Errorf("cannot parse YAML: %s%s", strings.TrimPrefix(err.Error(), "yaml: "), likelyCause(err))
		}
		return c.value(document.Content[0], 0)
	}
}

// likelyCause explains the parser's errors that name no cause.
func likelyCause(err error) string {
	switch {
	case strings.Contains(err.Error(), "cannot start any token"):
		return "; indent with spaces, not tabs, and put text that begins with @, % or ` in quotes"
	case strings.Contains(err.Error(), "mapping values are not allowed"), strings.Contains(err.Error(), "could not find expected ':'"):
		return "; check the indentation, and that a plain space follows each colon, here and on the line above"
	}
	return ""
}

// A converter turns the nodes of one file into the values of JSON.
type converter struct {
	openAliases int
	aliasBytes  int
}

func (c *converter) value(n *yaml.Node, level int) (any, error) {
	if level > maxDepth {
		return nil, atLine(n, errTooDeep)
	}
	if err := c.count(n); err != nil {
		return nil, err
	}
	switch n.Kind {
	case yaml.AliasNode:
		c.openAliases++
		defer func() { c.openAliases-- }()
		return c.value(n.Alias, level+1)
	case yaml.MappingNode:
		return c.mapping(n, level)
	case yaml.SequenceNode:
		list := make([]any, len(n.Content))
		for i, item := range n.Content {
			var err error
			if list[i], err = c.value(item, level+1); err != nil {
				return nil, err
			}
		}
		return list, nil
	default:
		return scalar(n)
	}
}

func (c *converter) count(n *yaml.Node) error {
	if c.openAliases > 0 {
		c.aliasBytes += len(n.Value) + valueBytes
	}
	if c.aliasBytes > maxAliasBytes {
		return atLine(n, errTooAliased)
	}
	return nil
}

func (c *converter) mapping(n *yaml.Node, level int) (any, error) {
	object := make(map[string]any, len(n.Content)/2)
	var merged []any
	for i := 0; i < len(n.Content); i += 2 {
		key, err := c.key(n.Content[i])
		if err != nil {
			return nil, err
		}
		value, err := c.value(n.Content[i+1], level+1)
		if err != nil {
			return nil, err
		}
		if n.Content[i].Tag == "!!merge" {
			list, ok := value.([]any)
			if !ok {
				list = []any{value}
			}
			merged = append(merged, list...)
			continue
		}
		if _, twice := object[key]; twice {
			return nil, atLine(n.Content[i], fmt.Errorf("duplicate field %q; keep one, or put --- between two objects", key))
		}
		object[key] = value
	}
	return object, atLine(n, merge(object, merged))
}

// key returns a key as it is written: a key is always text.
func (c *converter) key(n *yaml.Node) (string, error) {
	if n.Kind == yaml.AliasNode {
		c.aliasBytes += len(n.Alias.Value)
		n = n.Alias
	}
	if n.Kind != yaml.ScalarNode {
		return "", atLine(n, errors.New("a key must be text; if this is a {{ template }}, render it first"))
	}
	return n.Value, c.count(n)
}

// merge applies "<<": the object's own keys win, then earlier sources.
func merge(object map[string]any, sources []any) error {
	for _, source := range sources {
		fields, ok := source.(map[string]any)
		if !ok {
			return errors.New("<< must name an object or a list of objects")
		}
		for key, value := range fields {
			if _, set := object[key]; !set {
				object[key] = value
			}
		}
	}
	return nil
}

func scalar(n *yaml.Node) (any, error) {
	switch n.Tag {
	case "!!str", "!!timestamp", "!!merge":
		if value, ok := oldBooleans[n.Value]; ok && n.Style == 0 {
			return value, nil
		}
		return n.Value, nil
	case "!!null", "!!bool", "!!int", "!!float", "!!binary":
	default:
		return nil, atLine(n, fmt.Errorf("unknown tag %s; put text that begins with ! in quotes", n.Tag))
	}
	var value any
	if err := n.Decode(&value); err != nil {
		return nil, atLine(n, err)
	}
	switch number := value.(type) {
	case int:
		return int64(number), nil
	case uint64:
		return float64(number), nil
	case float64:
		if math.IsInf(number, 0) || math.IsNaN(number) {
			return nil, atLine(n, fmt.Errorf("%s is not a number that Kubernetes takes; put it in quotes", n.Value))
		}
		if isWhole(number) {
			return int64(number), nil
		}
	}
	return value, nil
}

// isWhole reports whether a float stands for an integer exactly.
func isWhole(f float64) bool { return f == math.Trunc(f) && math.Abs(f) <= 1<<53 }

func atLine(n *yaml.Node, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", n.Line, err)
}
