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
func Sections(text string) []Section {
	return withEnds(headingsIn(text, FrontmatterOf(text).Body), len(text))
}

// headingsIn starts at an offset where no block is open.
func headingsIn(text string, top int) (sections []Section) {
	body := text[top:]
	nextLine := func(at int) int {
		if end := strings.IndexByte(body[at:], '\n'); end >= 0 {
			return at + end + 1
		}
		return len(body)
	}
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
		sections = append(sections, Section{heading.Level, strings.Join(words, " "), top + start, top + nextLine(last), 0})
	}
	return sections
}

func withEnds(sections []Section, end int) []Section {
	var open []int
	for i, section := range sections {
		for len(open) > 0 && sections[open[len(open)-1]].Level >= section.Level {
			sections[open[len(open)-1]].End, open = section.Start, open[:len(open)-1]
		}
		sections[i].End, open = end, append(open, i)
	}
	return sections
}
