package markdown

import (
	"regexp"
	"strings"
	"unicode"
)

// Header is what its writer meant as frontmatter, also where Obsidian would show it as text: after
// blank lines, ended by dots, or in TOML's fences.
type Header struct {
	// Fence is where its first line starts.
	Fence int
	Frontmatter
}

var (
	dottedHeader = regexp.MustCompile(`(?s)\A(---[ \t]*\r?\n)(\s*\w[^\n]*:.*?\n)\.\.\.[ \t]*(?:\r?\n|\z)`)
	tomlHeader   = regexp.MustCompile(`(?s)\A(\+\+\+[ \t]*\r?\n)((?:\s*[#\[][^\n]*\n)*\s*[^\n]*=.*?\n)\+\+\+[ \t]*(?:\r?\n|\z)`)
)

// HeaderOf finds the header at the top of a text, if it has one.
func HeaderOf(text string) (header Header, found bool) {
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	top := len(text) - len(rest)
	if strict := FrontmatterOf(rest); strict.Body > 0 {
		return Header{top, Frontmatter{top + strict.Start, top + strict.End, top + strict.Body}}, true
	}
	for _, form := range []*regexp.Regexp{dottedHeader, tomlHeader} {
		if at := form.FindStringSubmatchIndex(rest); at != nil {
			return Header{top, Frontmatter{top + at[4], top + at[5], top + at[1]}}, true
		}
	}
	return header, false
}

// WithoutHeaders takes the header off a text, and any more that follow it, as when a program has put its own on top.
func WithoutHeaders(text string) string {
	if header, found := HeaderOf(text); found {
		return WithoutPropertyHeaders(text[header.Body:])
	}
	return strings.TrimPrefix(text, "\ufeff")
}

// WithoutPropertyHeaders takes off only headers that hold properties. Others may be prose between two rules.
func WithoutPropertyHeaders(text string) string {
	for header, found := HeaderOf(text); found && startsWithProperty.MatchString(text[header.Start:header.End]); header, found = HeaderOf(text) {
		text = text[header.Body:]
	}
	return text
}

var startsWithProperty = regexp.MustCompile(`\A(?:\s*[#\[].*\n)*\s*[^\s:=#][^\n:=]*(?::(?:\s|\z)|=)`)
