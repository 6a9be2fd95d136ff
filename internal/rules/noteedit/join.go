package noteedit

import (
	"strings"

	"beryl/gen/model"
	"beryl/internal/rules/markdown"
)

// Join puts a text after a template. Its properties take the place of the template's, in one frontmatter.
func Join(template, text string) (string, error) {
	own := markdown.FrontmatterOf(text)
	for _, property := range markdown.Properties(text) {
		if Property(template, property.Name) == "" {
			continue
		}
		var err error
		if template, err = new(Editor).Apply(template, model.NoteEdit{Op: model.NoteEditOpSetProperty, Key: &property.Name}, nil); err != nil {
			return "", err
		}
	}
	if top := markdown.FrontmatterOf(template); top.Body > top.Start {
		template = template[:top.End] + text[own.Start:own.End] + template[top.End:]
	} else {
		template = text[:own.Body] + template
	}
	if template != "" && own.Body < len(text) && !strings.HasSuffix(template, "\n") {
		template += "\n"
	}
	return template + text[own.Body:], nil
}
