package markdown

import (
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"beryl/gen/limit"
)

// blockParsers are CommonMark's and display math, with a bound on nesting.
func blockParsers(withHTML bool) parser.Option {
	parsers := []parser.BlockParser{
		mathBlockParser{}, parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(),
		shallow{parser.NewListParser()}, parser.NewListItemParser(),
		parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
		shallow{parser.NewBlockquoteParser()},
	}
	if withHTML {
		parsers = append(parsers, parser.NewHTMLBlockParser())
	}
	return parser.WithBlockParsers(inOrder(append(parsers, parser.NewParagraphParser())...)...)
}

func inOrder[Parser any](parsers ...Parser) (ordered []util.PrioritizedValue[Parser]) {
	const step = 125 // as goldmark spaces its own, so that extensions fall where they expect
	for i, each := range parsers {
		ordered = append(ordered, util.Prioritized(each, i*step))
	}
	return ordered
}

// shallow takes a quote or list that is nested absurdly deep for text, which bounds the parser's stack.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, state parser.Context) (ast.Node, parser.State) {
	depth := 0
	for above := parent; above != nil; above = above.Parent() {
		if depth++; depth > limit.Nesting.Max {
			return nil, parser.NoChildren
		}
	}
	return s.BlockParser.Open(parent, reader, state)
}
