package markdown

import (
	"iter"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extended "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"

	"beryl/gen/limit"
	"beryl/internal/base/fault"
)

// document is a parsed text.
type document struct {
	root   ast.Node
	source []byte
}

// budget is how much a page may still parse, over all its embeds.
type budget struct{ bytes, markup int }

func fullBudget() budget { return budget{limit.Page.Max, limit.Markup.Max} }

const split = "Split it into several notes."

// parse charges a text to the budget, and refuses one that it does not cover.
func (b *budget) parse(with parser.Parser, text string) (document, error) {
	if b.bytes -= len(text); b.bytes < 0 {
		return document{}, fault.Over("", limit.Page, split)
	}
	if b.markup -= weigh(text); b.markup < 0 {
		return document{}, fault.Over("", limit.Markup, split)
	}
	doc := document{source: []byte(text)}
	doc.root = with.Parse(doc.source)

	// Each use of a link's definition or a footnote adds far more than its own length, so a short text can spell a vast page.
	const bytesPerMark, marksPerFootnote = 20, 10
	for node := range descendants(doc.root) {
		switch node := node.(type) {
		case *ast.Link:
			if node.Reference != nil {
				b.markup -= (len(node.Destination.Bytes(doc.source)) + len(node.Title.Bytes(doc.source))) / bytesPerMark
			}
		case *ast.Image:
			if node.Reference != nil {
				b.markup -= len(node.Destination.Bytes(doc.source)) / bytesPerMark
			}
		case *extended.FootnoteReference:
			b.markup -= marksPerFootnote
		}
		if b.markup < 0 {
			return document{}, fault.Over("", limit.Markup, split)
		}
	}
	return doc, nil
}

// weigh estimates the nodes that a text will parse into, before any is made. Two things cost more
// than their characters: short rows are padded to their table's width, and goldmark takes
// quadratic time over the link definitions in one paragraph.
func weigh(text string) (weight int) {
	var columns, definitions int // since the last blank line
	for line := range strings.Lines(text) {
		if strings.Trim(line, " \t\n") == "" {
			columns, definitions = 0, 0
		}
		if strings.Contains(line, "]:") {
			definitions++
		}
		pipes := strings.Count(line, "|")
		if strings.Contains(line, "-") && strings.Trim(line, "|-: >\t\n") == "" {
			columns = max(columns, pipes+1)
		}
		weight += 1 + max(pipes, columns) + definitions/100
		for i := range len(line) {
			if strings.IndexByte("[]*_~=`<>#$^", line[i]) >= 0 {
				weight++
			}
		}
	}
	return weight
}

// descendants yields a node and all that is in it, in the text's order.
func descendants(root ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			if entering && !yield(node) {
				return ast.WalkStop, nil
			}
			return ast.WalkContinue, nil
		})
	}
}

// plain returns the words of a node as a reader sees them, on one line.
func (d document) plain(root ast.Node) string {
	var words strings.Builder
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if _, isImage := node.(*ast.Image); isImage || !entering {
			return ast.WalkSkipChildren, nil
		}
		if raw, isHTML := node.(*ast.RawHTML); isHTML {
			if tag := raw.Value.Str(d.source); opensHidden(tag) {
				return ast.WalkStop, nil
			} else if isProse(tag) {
				words.WriteString(tag)
			}
		}
		words.WriteString(d.ownWords(node))
		return ast.WalkContinue, nil
	})
	return strings.Join(strings.Fields(words.String()), " ")
}

func (d document) ownWords(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Text:
		if node.SoftLineBreak() || node.HardLineBreak() {
			return node.Value.Value(d.source) + " "
		}
		return node.Value.Value(d.source)
	case *ast.CodeSpan:
		return node.Value.Value(d.source)
	case *ast.AutoLink:
		return node.Label.Value(d.source)
	case *inline:
		switch value := node.value.(type) {
		case wikilink:
			if !value.Embed {
				return value.label()
			}
		case hashtag:
			return "#" + string(value)
		case math:
			return string(value)
		}
	}
	return ""
}
