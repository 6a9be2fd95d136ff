package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// Section is a heading and all up to the next one of its rank.
type Section struct {
	Level int
	// Heading is its text as written, without the marks that make it one.
	Heading string
	// Start, Content and End are the offsets of the heading's line, of the next line and of the end.
	Start, Content, End int
}

var blocksOnly = parser.New(parser.WithDefaultParsers(false), blockParsers(true))

// Sections lists a text's sections in order. A heading in code, a quote or a list starts none.
func Sections(text string) (sections []Section) {
	top := FrontmatterOf(text).Body
	body := text[top:]
	nextLine := func(at int) int {
		if end := strings.IndexByte(body[at:], '\n'); end >= 0 {
			return at + end + 1
		}
		return len(body)
	}
	var open []int
	for block := range blocksOnly.Parse([]byte(body)).Children() {
		heading, isHeading := block.(*ast.Heading)
		if !isHeading {
			continue
		}
		start, last := strings.LastIndexByte(body[:heading.Pos()], '\n')+1, heading.Pos()
		var words []string
		for _, line := range heading.Source() {
			words, last = append(words, strings.Fields(body[line.Start:line.Stop])...), line.Start
		}
		if heading.HeadingKind == ast.HeadingKindSetext {
			last = nextLine(last)
		}
		for len(open) > 0 && sections[open[len(open)-1]].Level >= heading.Level {
			sections[open[len(open)-1]].End, open = top+start, open[:len(open)-1]
		}
		open = append(open, len(sections))
		sections = append(sections, Section{heading.Level, strings.Join(words, " "), top + start, top + nextLine(last), len(text)})
	}
	return sections
}
