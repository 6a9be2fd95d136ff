package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	extended "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// TaskLine is the first line of a list item that has a checkbox.
type TaskLine struct {
	// Box is the line from its checkbox on, such as "[x] Pay rent". Start is the line's offset, and At is that of Box.
	Box       string
	Start, At int
	// Under is the index of the one that it is nested in, or -1.
	Under   int
	Heading string
}

// lineParser is the scanner without its finders, so it too takes any note.
var lineParser = parser.New(
	parser.WithDefaultParsers(false), parser.WithExtensions(extension.NewFootnoteParser()), blockParsers(true),
	parser.WithInlineParsers(inOrder[parser.InlineParser](parser.NewCodeSpanParser())...),
)

// opensItem reports whether a node is the paragraph that a list item starts with, the only place for a checkbox.
func opensItem(node ast.Node) bool {
	_, isItem := node.Parent().(*ast.ListItem)
	return isItem && node.PreviousSibling() == nil && ast.IsParagraph(node)
}

// MayHaveTaskLines is a quick test that is false of most texts without any.
func MayHaveTaskLines(text string) bool {
	for at := range len(text) - 1 {
		if text[at] == '[' && at > 1 && (text[at-1] == ' ' || text[at-1] == '\t') && checkboxPattern.MatchString(text[at:min(len(text), at+len("[🙂] "))]) {
			return true
		}
	}
	return false
}

// TaskLines lists those of a text that say something, outside its code, comments and footnotes.
func TaskLines(text string) (found []TaskLine) {
	start := FrontmatterOf(text).Body
	doc := document{source: []byte(text[start:])}
	doc.root = lineParser.Parse(doc.source)
	places, heading, comments := map[ast.Node]int{}, "", doc.comments()
	_ = ast.Walk(doc.root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if _, isFootnote := node.(*extended.FootnoteDefinition); isFootnote || !entering {
			return ast.WalkSkipChildren, nil
		} else if _, isHeading := node.(*ast.Heading); isHeading {
			heading = Prose(doc.plain(node))
		}
		if !opensItem(node) {
			return ast.WalkContinue, nil
		}
		at := start + node.(ast.BlockNode).Source()[0].Start
		for len(comments) > 0 && start+comments[0].Stop <= at {
			comments = comments[1:]
		}
		box, _, _ := strings.Cut(text[at:], "\n")
		box = strings.TrimRight(box, " \t\r")
		if opening := len(checkboxPattern.FindString(box)); opening > 0 && opening < len(box) && (len(comments) == 0 || start+comments[0].Start >= at) {
			line := TaskLine{Box: box, Start: max(start, strings.LastIndexByte(text[:at], '\n')+1), At: at, Under: -1, Heading: heading}
			for above := node.Parent(); above != nil && line.Under < 0; above = above.Parent() {
				line.Under = places[above] - 1
			}
			found = append(found, line)
			places[node.Parent()] = len(found)
		}
		return ast.WalkSkipChildren, nil
	})
	return found
}
