package markdown

import (
	"html/template"
	"regexp"
	"strings"
)

// wholeLink matches a property's value that Obsidian shows as a link. Any other is plain text.
var wholeLink = regexp.MustCompile(`^(!?\[\[.*\]\]|\[.*\]\(.*\)|https?://\S+)$`)

// RenderValues turns a property's values into HTML.
func RenderValues(source Source, values []string) (rendered []template.HTML) {
	const mostLinks = 200
	for i, value := range values {
		shown := template.HTML(template.HTMLEscapeString(value))
		if source.Text = strings.TrimPrefix(value, "!"); i < mostLinks && wholeLink.MatchString(value) {
			if page, err := Render(source, ""); err == nil {
				shown = page.HTML
			}
		}
		rendered = append(rendered, shown)
	}
	return rendered
}
