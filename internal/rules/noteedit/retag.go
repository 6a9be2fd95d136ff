package noteedit

import (
	"regexp"
	"slices"
	"strings"

	"beryl/gen/model"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/tag"
)

var tagInYAML = regexp.MustCompile(`[^\s,\[\]"'#]+`)

// Retag gives a text's tags the names that rename returns, in its body and its frontmatter. One that gets "" is removed.
// It reports false if the text would then have other tags than those.
func Retag(text string, rename func(name string) string) (string, bool) {
	edited := markdown.Retag(text, rename)
	for _, property := range markdown.Properties(text) {
		if strings.EqualFold(property.Name, "tags") || strings.EqualFold(property.Name, "tag") {
			edited = retagProperty(edited, property, rename)
		}
	}
	want := markdown.Scan(text).Tags
	for i, name := range want {
		want[i] = rename(name)
	}
	return edited, slices.Equal(tag.Union(want), tag.Union(markdown.Scan(edited).Tags))
}

// retagProperty keeps the property's style, unless it loses an item.
func retagProperty(text string, property markdown.Property, rename func(string) string) string {
	names := tagInYAML.FindAllString(strings.Join(property.Values, " "), -1)
	renamed := make([]string, len(names))
	for i, name := range names {
		renamed[i] = rename(name)
	}
	if slices.Equal(names, renamed) {
		return text
	}
	if kept := tag.Union(renamed); len(kept) < len(names) {
		var list strings.Builder
		for _, name := range kept {
			list.WriteString("- " + quote(name) + "\n")
		}
		set, err := Apply(text, model.NoteEdit{Op: model.NoteEditOpSetProperty, Key: &property.Name, Text: list.String()}, nil)
		if err != nil {
			return text
		}
		return set
	}
	lines := Property(text, property.Name)
	key, value, _ := strings.Cut(lines, ":")
	return strings.Replace(text, "\n"+lines, "\n"+key+":"+tagInYAML.ReplaceAllStringFunc(value, rename), 1)
}
