package markdown

import (
	"bytes"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// math is TeX between $ or $$. It is shown as written, and nothing in it is Markdown.
type math struct {
	tex     string
	display bool
}

type mathParser struct{}

func (mathParser) Trigger() []byte { return []byte("$") }

func (mathParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	if bytes.HasPrefix(line, []byte("$$")) {
		return parseDisplayMath(block)
	}
	// "$5 and $6" is money: math has no space inside its signs and no digit after them.
	tex, after, closed := bytes.Cut(line[1:], []byte("$"))
	if !closed || len(bytes.TrimSpace(tex)) != len(tex) || bytes.ContainsRune(tex, '`') || len(after) > 0 && unicode.IsDigit(rune(after[0])) {
		return nil
	}
	block.Advance(len("$$") + len(tex))
	return newInline(math{tex: string(tex)})
}

func parseDisplayMath(block text.Reader) ast.Node {
	block.Advance(len("$$"))
	var tex []byte
	for line, _ := block.PeekLine(); line != nil; line, _ = block.PeekLine() {
		part, _, closed := bytes.Cut(line, []byte("$$"))
		if tex = append(tex, part...); closed {
			block.Advance(len(part) + len("$$"))
			return newInline(math{string(bytes.TrimSpace(tex)), true})
		}
		block.AdvanceLine()
	}
	return nil
}
