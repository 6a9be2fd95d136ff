package markdown

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	footnoteDefinition = regexp.MustCompile(`<li id="([\w-]*fn:\d+)"`)
	footnoteUse        = regexp.MustCompile(`href="#([\w-]*fn:\d+)"`)
)

// withoutUnusedFootnotes takes out of sanitised HTML the footnotes whose only references were hidden.
func withoutUnusedFootnotes(page string) string {
	const deepest = 8 // each round drops the footnotes that only the last round's referred to
	for range deepest {
		unused := map[string]bool{}
		for _, found := range footnoteDefinition.FindAllStringSubmatch(page, -1) {
			unused[found[1]] = true
		}
		for _, found := range footnoteUse.FindAllStringSubmatch(page, -1) {
			delete(unused, found[1])
		}
		if len(unused) == 0 {
			break
		}
		page = withoutItems(page, unused)
	}
	return page
}

func withoutItems(page string, ids map[string]bool) string {
	var kept strings.Builder
	open := 0 // list items, from the one that is being dropped inwards
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		raw := string(tokens.Raw())
		found := footnoteDefinition.FindStringSubmatch(raw)
		switch token := tokens.Token(); {
		case open == 0 && (found == nil || !ids[found[1]]):
			kept.WriteString(raw)
		case token.DataAtom == atom.Li && token.Type == html.StartTagToken:
			open++
		case token.DataAtom == atom.Li:
			open--
		}
	}
	return kept.String()
}

// withFootnotesApart rewrites each ^[inline footnote] as a reference, with its definition at the end.
func withFootnotesApart(text string) string {
	if !strings.Contains(text, "^[") {
		return text
	}
	doc, err := new(fullBudget()).parse(footnoteFinder, text)
	if err != nil {
		return text
	}
	var body, definitions strings.Builder
	copied := 0
	for node := range descendants(doc.root) {
		if note, is := valueOf[inlineFootnote](node); is && note.start >= copied {
			label := fmt.Sprintf("[^inline-%d]", note.start)
			body.WriteString(text[copied:note.start] + label)
			definitions.WriteString("\n\n" + label + ": " + text[note.start+len("^["):note.end-len("]")])
			copied = note.end
		}
	}
	return body.String() + text[copied:] + definitions.String()
}

type inlineFootnote struct{ start, end int }

var footnoteFinder = parser.New(
	parser.WithDefaultParsers(false), blockParsers(true), parser.WithExtensions(extension.NewFootnoteParser()),
	parser.WithInlineParsers(inOrder[parser.InlineParser](
		parser.NewCodeSpanParser(), parser.NewAutoLinkParser(), parser.NewRawHTMLParser(), mathParser{}, syntax{"^", parseInlineFootnote},
	)...),
)

// parseInlineFootnote gives up at the next ^[, so that a line full of them is read once.
func parseInlineFootnote(_ ast.Node, block text.Reader, line []byte) (any, int) {
	if !bytes.HasPrefix(line, []byte("^[")) {
		return nil, 0
	}
	_, at := block.Position()
	for i, open := len("^["), 1; i < len(line) && !bytes.HasPrefix(line[i:], []byte("^[")); i++ {
		switch line[i] {
		case '[':
			open++
		case ']':
			if open--; open == 0 {
				return inlineFootnote{at.Start, at.Start + i + 1}, i + 1
			}
		}
	}
	return nil, 0
}
