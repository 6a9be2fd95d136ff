package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

var kindWikilink = ast.NewNodeKind("Wikilink")

// wikilink is [[target#heading|shown text]], or with a leading ! an embed.
type wikilink struct {
	ast.BaseInline
	target string
}

func (*wikilink) Kind() ast.NodeKind { return kindWikilink }

func (n *wikilink) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

type wikilinkParser struct{}

func (wikilinkParser) Trigger() []byte { return []byte("![") }

func (wikilinkParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	rest, opened := bytes.CutPrefix(bytes.TrimPrefix(line, []byte("!")), []byte("[["))
	if !opened || bytes.HasPrefix(rest, []byte("[")) {
		return nil
	}
	inside, closed := untilClosed(rest)
	if !closed {
		return nil
	}
	block.Advance(len(line) - len(rest) + len(inside) + len("]]"))

	target, _, _ := strings.Cut(string(inside), "|")
	target, _, _ = strings.Cut(strings.TrimSuffix(target, `\`), "#") // a table needs \| for |
	link := &wikilink{target: target}
	link.Init(link)
	return link
}

// untilClosed gives up at the next [[, so that a line full of them is read once and not once for each.
func untilClosed(rest []byte) ([]byte, bool) {
	for i := 1; i < len(rest); i++ {
		if rest[i] == rest[i-1] && (rest[i] == '[' || rest[i] == ']') {
			return rest[:i-1], rest[i] == ']'
		}
	}
	return nil, false
}
