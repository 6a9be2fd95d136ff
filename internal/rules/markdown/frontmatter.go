package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Frontmatter is where a text's YAML lies, between two lines of --- at its top.
type Frontmatter struct {
	Start, End int
	// Body is where the rest begins. With no frontmatter all three are the start, after any byte-order mark.
	Body int
}

// FrontmatterOf finds a text's frontmatter.
func FrontmatterOf(text string) Frontmatter {
	top := len(text) - len(strings.TrimPrefix(text, "\ufeff"))
	start, at := top, top
	for line := range strings.Lines(text[top:]) {
		isFence := strings.TrimRight(line, " \t\r\n") == "---"
		switch {
		case at == top && !isFence:
			return Frontmatter{top, top, top}
		case at == top:
			start += len(line)
		case isFence:
			return Frontmatter{start, at, at + len(line)}
		}
		at += len(line)
	}
	return Frontmatter{top, top, top}
}

func splitFrontmatter(text string) (frontmatter, body string) {
	found := FrontmatterOf(text)
	return text[found.Start:found.End], text[found.Body:]
}

// LargestFrontmatter bounds the YAML parser, which takes over a hundred bytes for each one it reads.
const LargestFrontmatter = 256 << 10

// Property is an entry of a text's frontmatter, with the texts that it holds.
type Property struct {
	Name   string
	Values []string
}

// Properties lists a text's, in order.
func Properties(text string) []Property {
	frontmatter, _ := splitFrontmatter(text)
	return propertiesIn(pairsIn(frontmatter))
}

// pairsIn returns keys and values in turn. It finds nothing in invalid YAML, as Obsidian does.
func pairsIn(frontmatter string) []*yaml.Node {
	var document yaml.Node
	if frontmatter == "" || len(frontmatter) > LargestFrontmatter || yaml.Unmarshal([]byte(frontmatter), &document) != nil ||
		len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil
	}
	return document.Content[0].Content
}

func propertiesIn(pairs []*yaml.Node) (properties []Property) {
	for pair := range slices.Chunk(pairs, 2) {
		properties = append(properties, Property{pair[0].Value, appendValues(nil, pair[1])})
	}
	return properties
}

func (m *Mentions) scanFrontmatter(frontmatter string) {
	pairs := pairsIn(frontmatter)
	m.Properties = encodeProperties(pairs)
	for _, property := range propertiesIn(pairs) {
		name := strings.ToLower(property.Name)
		for _, value := range property.Values {
			var quoted Mentions
			if strings.HasPrefix(strings.TrimPrefix(value, "!"), "[") {
				quoted.scanBody(value)
			}
			switch {
			case quoted.Links != nil:
				m.Links = append(m.Links, quoted.Links...)
			case name == "tags" || name == "tag":
				m.addTags(value)
			case name == "aliases" || name == "alias":
				m.Aliases = append(m.Aliases, value)
			}
		}
	}
}

func (m *Mentions) addTags(list string) {
	for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		if name = strings.TrimPrefix(name, "#"); IsTag(name) {
			m.Tags = append(m.Tags, name)
		}
	}
}

// appendValues adds the texts that a property holds at any depth, without nulls and blanks.
func appendValues(found []string, node *yaml.Node) []string {
	if node.Kind == yaml.ScalarNode && node.Tag != "!!null" && strings.TrimSpace(node.Value) != "" && isStorable(node.Value) {
		return append(found, node.Value)
	}
	for i, child := range node.Content {
		if isKey := node.Kind == yaml.MappingNode && i%2 == 0; !isKey {
			found = appendValues(found, child)
		}
	}
	return found
}

// isStorable is false for what an escape such as \0 or %FF can spell but text cannot hold.
func isStorable(text string) bool { return utf8.ValidString(text) && !strings.ContainsRune(text, 0) }
