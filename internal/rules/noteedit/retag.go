package noteedit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"beryl/internal/rules/markdown"
	"beryl/internal/rules/tag"
)

var tagInYAML = regexp.MustCompile(`[^\s,#]+`)

// Retag gives a text's tags the names that rename returns, in its body and its frontmatter. One that gets "" is removed.
// It reports false if the text would then have other tags than those.
func Retag(text string, rename func(name string) string) (string, bool) {
	edited := markdown.Retag(text, rename)
	top := markdown.FrontmatterOf(edited)
	edited = edited[:top.Start] + retagFrontmatter(edited[top.Start:top.End], rename) + edited[top.End:]
	want := markdown.Scan(text).Tags
	for i, name := range want {
		want[i] = rename(name)
	}
	return edited, slices.Equal(tag.Union(want), tag.Union(markdown.Scan(edited).Tags))
}

// retagFrontmatter touches only the values that change, from the last to the first so that their places hold.
func retagFrontmatter(source string, rename func(string) string) string {
	all, _ := properties(source)
	lines := slices.Collect(strings.Lines(source))
	for _, each := range slices.Backward(all) {
		if !strings.EqualFold(each.key.Value, "tags") && !strings.EqualFold(each.key.Value, "tag") {
			continue
		}
		for _, item := range slices.Backward(append([]*yaml.Node{each.value}, each.value.Content...)) {
			if renamed := tagInYAML.ReplaceAllStringFunc(item.Value, rename); renamed != item.Value && item.Line <= len(lines) {
				lines[item.Line-1] = withValue(lines[item.Line-1], item, strings.TrimRight(strings.TrimLeft(renamed, ", "), "#, "))
			}
		}
	}
	return strings.Join(lines, "")
}

var (
	// afterItem is the rest of a quoted value, and the comma that follows it in a list on one line.
	afterItem = regexp.MustCompile(`^["']?[ \t]*(?:,[ \t]*)?`)
	emptyItem = regexp.MustCompile(`^\s*-\s*$`)
)

// withValue puts a value in a scalar's place in its line. An empty one takes the item out.
func withValue(line string, item *yaml.Node, value string) string {
	start := len(fmt.Sprintf("%.*s", item.Column-1, line))
	opening, rest, isFound := strings.Cut(line[start:], item.Value)
	switch {
	case !isFound:
		return line
	case value != "":
		return line[:start] + opening + value + rest
	}
	before, rest := line[:start], afterItem.ReplaceAllString(rest, "")
	if strings.HasPrefix(rest, "]") {
		before = strings.TrimRight(before, ", ")
	}
	if emptyItem.MatchString(before + rest) {
		return ""
	}
	return before + rest
}
