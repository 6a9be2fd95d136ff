package noteedit

import (
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"beryl/internal/base/fault"
	"beryl/internal/rules/markdown"
)

// setProperty rewrites only the lines of one property, since a YAML encoder would restyle the others.
func (d draft) setProperty(key, value string) (string, error) {
	const remedy = "Edit it as text, with the op replace."
	d.text = d.withTrueFrontmatter()
	found := markdown.FrontmatterOf(d.text)
	if _, hasHeader := markdown.HeaderOf(d.text); hasHeader && found.Body == found.Start {
		return "", fault.Invalid("key", "cannot be set, because the note's header is not YAML. "+remedy)
	}
	source := d.text[found.Start:found.End]
	before, valid := properties(source)
	if !valid {
		return "", fault.Invalid("key", "cannot be set, because the note's frontmatter is not a valid YAML mapping. "+remedy)
	}
	lines := slices.Collect(strings.Lines(source))
	first, last, name, comment := len(lines), len(lines), quote(key), ""
	i := indexOf(before, key)
	if i >= 0 {
		first, last = before[i].linesIn(lines, before[i+1:])
		key, name, comment = before[i].key.Value, quote(before[i].key.Value), before[i].comment()
	}
	var written string
	if value = strings.Trim(value, " \r\n"); value != "" {
		written = d.withOwnNewlines(name + ":" + spell(value, comment) + "\n")
	}
	edited := strings.Join(lines[:first], "") + written + strings.Join(lines[last:], "")

	after, valid := properties(edited)
	if isSet := indexOf(after, key) >= 0; !valid || written != "" && !isSet || !reflect.DeepEqual(others(before, key), others(after, key)) {
		return "", fault.Invalid("key", "cannot be set without disturbing the note's other properties. "+remedy)
	}
	if found.Body == found.Start && edited != "" {
		edited = "---" + d.newline + edited + "---" + d.newline
	}
	return d.text[:found.Start] + edited + d.text[found.End:], nil
}

// withTrueFrontmatter mends a header that Obsidian would show as text, so that the note does not get a second one.
func (d draft) withTrueFrontmatter() string {
	strict := markdown.FrontmatterOf(d.text)
	header, found := markdown.HeaderOf(d.text)
	if !found || strict.Body > strict.Start || !strings.HasPrefix(d.text[header.Fence:], "---") {
		return d.text
	}
	closing := strings.Replace(d.text[header.End:header.Body], "...", "---", 1)
	return d.text[:strict.Start] + d.text[header.Fence:header.End] + closing + d.text[header.Body:]
}

type property struct{ key, value *yaml.Node }

func properties(source string) (all []property, valid bool) {
	var document yaml.Node
	if len(source) > markdown.LargestFrontmatter || yaml.Unmarshal([]byte(source), &document) != nil {
		return nil, false
	} else if len(document.Content) == 0 {
		return nil, true
	}
	for pair := range slices.Chunk(document.Content[0].Content, 2) {
		all = append(all, property{pair[0], pair[len(pair)-1]})
	}
	return all, document.Content[0].Kind == yaml.MappingNode
}

func indexOf(all []property, key string) int {
	if i := slices.IndexFunc(all, func(p property) bool { return p.key.Value == key }); i >= 0 {
		return i
	}
	return slices.IndexFunc(all, func(p property) bool { return strings.EqualFold(p.key.Value, key) })
}

// others returns what every property but one says, wherever it stands.
func others(all []property, key string) (values []string) {
	var add func(*yaml.Node)
	add = func(node *yaml.Node) {
		values = append(values, node.Value)
		for _, child := range node.Content {
			add(child)
		}
	}
	for _, each := range all {
		if each.key.Value != key {
			add(each.key)
			add(each.value)
		}
	}
	return values
}

// linesIn returns the lines that a property takes, without the blank lines and comments after it.
func (p property) linesIn(lines []string, following []property) (first, last int) {
	first, last = min(p.key.Line-1, len(lines)), len(lines)
	if len(following) > 0 {
		last = min(following[0].key.Line-1, last)
	}
	indent := " \t"
	if p.value.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 { // there an indented # is text
		indent = ""
	}
	for last > first+1 && (strings.TrimSpace(lines[last-1]) == "" || strings.HasPrefix(strings.TrimLeft(lines[last-1], indent), "#")) {
		last--
	}
	return first, last
}

func (p property) comment() string {
	if comment := p.key.LineComment + p.value.LineComment; comment != "" {
		return " " + strings.TrimSpace(comment)
	}
	return ""
}

// spell returns what follows a key's colon: the value as it is if that is plain YAML or a list, and else quoted.
func spell(value, comment string) string {
	inline := " " + value + comment
	if strings.HasPrefix(value, "- ") {
		inline = comment + "\n  " + strings.ReplaceAll(value, "\n", "\n  ")
	} else if strings.Contains(value, "\n") || strings.HasPrefix(value, "[[") { // that is a link, not a list in a list
		return " " + quote(value) + comment
	}
	if parsed, valid := properties("key:" + strings.Replace(inline, comment, "", 1)); valid && len(parsed) == 1 && parsed[0].comment() == "" {
		node := parsed[0].value
		isScalar := node.Kind == yaml.ScalarNode && (node.Value == value || node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0)
		if isScalar || node.Kind == yaml.SequenceNode {
			return inline
		}
	}
	return " " + quote(value) + comment
}

// quote spells a text as YAML on one line, in quotes only if it needs them.
func quote(text string) string {
	node := yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if parsed, valid := properties(text + ": 1"); !valid || len(parsed) != 1 || parsed[0].key.Value != text {
		node.Style = yaml.DoubleQuotedStyle
	}
	spelt, _ := yaml.Marshal(&node) // it fails only for text that is not UTF-8
	return strings.TrimSuffix(string(spelt), "\n")
}

// Property returns the lines that set a frontmatter key, or none.
func Property(text, key string) string {
	found, _ := markdown.HeaderOf(text)
	source := text[found.Start:found.End]
	all, _ := properties(source)
	i := indexOf(all, key)
	if i < 0 {
		return ""
	}
	lines := slices.Collect(strings.Lines(source))
	first, last := all[i].linesIn(lines, all[i+1:])
	return strings.Join(lines[first:last], "")
}
