package markdown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v3"

	"beryl/gen/limit"
)

// encodeProperties returns frontmatter as a JSON object, or nil if there is none. Dates and links stay texts.
func encodeProperties(pairs []*yaml.Node) []byte {
	if len(pairs) == 0 {
		return nil
	}
	all := typedValue(&yaml.Node{Kind: yaml.MappingNode, Content: pairs}, 0)
	encoded, _ := json.Marshal(all, json.Deterministic(true)) // its texts are valid and its numbers finite
	return encoded
}

func typedValue(node *yaml.Node, depth int) any {
	const deepest = 20
	switch {
	case depth > deepest:
		return nil
	case node.Kind == yaml.AliasNode && node.Alias.Kind == yaml.ScalarNode && len(node.Alias.Value) <= limit.Title.Max: // larger ones could multiply without end
		return typedScalar(node.Alias)
	case node.Kind == yaml.ScalarNode:
		return typedScalar(node)
	case isUnquotedLink(node):
		return "[[" + node.Content[0].Content[0].Value + "]]"
	case node.Kind == yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			list[i] = typedValue(item, depth+1)
		}
		return list
	case node.Kind == yaml.MappingNode:
		object := map[string]any{}
		for pair := range slices.Chunk(node.Content, 2) {
			if pair[0].Kind != yaml.ScalarNode && depth > 0 { // a template's {{date}}
				return nil
			} else if isStorable(pair[0].Value) {
				object[pair[0].Value] = typedValue(pair[1], depth+1)
			}
		}
		return object
	default:
		return nil
	}
}

// isUnquotedLink is true of [[Title]], which YAML takes for a list in a list.
func isUnquotedLink(node *yaml.Node) bool {
	for range 2 {
		if node.Kind != yaml.SequenceNode || node.Style&yaml.FlowStyle == 0 || len(node.Content) != 1 {
			return false
		}
		node = node.Content[0]
	}
	return node.Kind == yaml.ScalarNode && node.Style == 0 && isStorable(node.Value)
}

func typedScalar(node *yaml.Node) any {
	const mostExact = 1 << 53 // a longer number is an id, which must keep its digits
	switch node.Tag {
	case "!!null":
		return nil
	case "!!bool":
		return strings.EqualFold(node.Value, "true")
	case "!!int", "!!float":
		isPadded := len(node.Value) > 1 && node.Value[0] == '0' && node.Value[1] != '.' // as a postcode is
		if number, err := strconv.ParseFloat(node.Value, 64); err == nil && !isPadded && -mostExact < number && number < mostExact {
			return number
		}
	}
	if !isStorable(node.Value) {
		return nil
	}
	return node.Value
}
