package markdown

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// obsidian parses CommonMark with GitHub's additions and Obsidian's.
var obsidian = parser.New(
	parser.WithDefaultParsers(false),
	blockParsers(true),
	parser.WithParagraphTransformers(util.Prioritized(parser.LinkReferenceParagraphTransformer, 100)),
	parser.WithExtensions(
		extension.NewTableParser(), extension.NewFootnoteParser(), extension.NewStrikethroughParser(), extension.NewLinkifyParser(),
	),
	parser.WithInlineParsers(inOrder[parser.InlineParser](
		syntax{"![", parseBrackets}, // ahead of CommonMark's links, which would take the inner pair
		parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser(), parser.NewRawHTMLParser(),
		parser.NewEmphasisParser(), mathParser{}, highlightParser{}, syntax{"#", parseTag}, syntax{"^", parseBlockID},
	)...),
)

// What Obsidian adds inside a block. Each travels in the tree as an inline.
type (
	wikilink struct {
		Reference
		shown string
	}
	hashtag   string
	blockID   string
	highlight struct{}
	checkbox  string // the character between its brackets
	// calloutMarker is [!kind], with + or - after it for one that folds.
	calloutMarker struct{ kind, fold string }
	// calloutTitle holds the rest of the marker's line.
	calloutTitle struct{ calloutMarker }
)

var kindInline = ast.NewNodeKind("ObsidianInline")

type inline struct {
	ast.BaseInline
	value any
}

func newInline(value any) *inline {
	node := &inline{value: value}
	node.Init(node)
	return node
}

func (*inline) Kind() ast.NodeKind { return kindInline }

func (n *inline) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

// valueOf returns what a node carries, if it is an inline with a T.
func valueOf[T any](node ast.Node) (value T, ok bool) {
	if carrier, isInline := node.(*inline); isInline {
		value, ok = carrier.value.(T)
	}
	return value, ok
}

// syntax is an inline parser for something that fits on a line.
type syntax struct {
	trigger string
	// parse returns what starts the line, and its length in bytes; 0 for nothing.
	parse func(parent ast.Node, block text.Reader, line []byte) (value any, taken int)
}

func (s syntax) Trigger() []byte { return []byte(s.trigger) }

func (s syntax) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	value, taken := s.parse(parent, block, line)
	if taken == 0 {
		return nil
	}
	block.Advance(taken)
	return newInline(value)
}

var (
	checkboxPattern = regexp.MustCompile(`^\[([^\]])\](?:[ \t]+|\n|$)`)
	calloutPattern  = regexp.MustCompile(`^\[!([\pL\d_-]+)(?:\|[^\]]*)?\]([+-]?)[ \t]*`)
	blockIDPattern  = regexp.MustCompile(`^\^([A-Za-z0-9-]+)\s*$`)
)

func parseBrackets(parent ast.Node, _ text.Reader, line []byte) (any, int) {
	rest, embed := bytes.CutPrefix(line, []byte("!"))
	if to, shown, taken := cutWikilink(rest); taken > 0 {
		to.Embed = embed
		return wikilink{to, shown}, len(line) - len(rest) + taken
	}
	if parent.HasChildren() || parent.PreviousSibling() != nil || !ast.IsParagraph(parent) {
		return nil, 0
	}
	switch parent.Parent().(type) {
	case *ast.ListItem:
		if match := checkboxPattern.FindSubmatch(line); match != nil { // plugins add states such as [-] and [/]
			return checkbox(match[1]), len(bytes.TrimSuffix(match[0], []byte("\n")))
		}
	case *ast.Blockquote:
		if match := calloutPattern.FindSubmatch(line); match != nil {
			return calloutMarker{strings.ToLower(string(match[1])), string(match[2])}, len(match[0])
		}
	}
	return nil, 0
}

func parseTag(_ ast.Node, block text.Reader, line []byte) (any, int) {
	if name := cutTag(block.PrecedingCharacter(), line); name != "" {
		return hashtag(name), len("#") + len(name)
	}
	return nil, 0
}

// parseBlockID takes the ^id that ends a block.
func parseBlockID(parent ast.Node, block text.Reader, line []byte) (any, int) {
	lines := parent.(ast.BlockNode).Source()
	if _, at := block.Position(); at.Start < lines[len(lines)-1].Start || !unicode.IsSpace(block.PrecedingCharacter()) {
		return nil, 0
	}
	if match := blockIDPattern.FindSubmatch(line); match != nil {
		return blockID(match[1]), len("^") + len(match[1])
	}
	return nil, 0
}

// highlightParser reads ==text==.
type highlightParser struct{}

func (highlightParser) Trigger() []byte { return []byte("=") }

func (p highlightParser) Parse(_ ast.Node, block text.Reader, state parser.Context) ast.Node {
	line, _ := block.PeekLine()
	if block.PrecedingCharacter() == '=' || bytes.HasPrefix(line, []byte("===")) {
		return nil
	}
	return parser.ParseDelimiter(block, len("=="), p, state)
}

func (highlightParser) IsDelimiter(b byte) bool { return b == '=' }

func (highlightParser) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (highlightParser) OnMatch(int) ast.Node { return newInline(highlight{}) }
