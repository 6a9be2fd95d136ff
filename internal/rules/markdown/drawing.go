package markdown

import (
	"crypto/rand"
	"html/template"
	"io"
	"strings"
)

// drawings are trusted HTML that must pass by the sanitiser. The list holds a mark for each, which no text could have guessed, and then its HTML.
type drawings []string

// write reports false if there is nothing to draw.
func (d *drawings) write(out io.Writer, drawn template.HTML) bool {
	if drawn == "" {
		return false
	}
	mark := "<div>" + rand.Text() + "</div>" // inside an attribute it would be escaped, and so not replaced
	_, _ = io.WriteString(out, mark)
	*d = append(*d, mark, string(drawn))
	return true
}

func (d drawings) putInto(sanitised string) template.HTML {
	if len(d) > 0 {
		sanitised = strings.NewReplacer(d...).Replace(sanitised)
	}
	return template.HTML(sanitised)
}
