package markdown

import (
	"bytes"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// math is TeX with the $ or $$ around it. It is shown as written, and nothing in it is Markdown.
type math string

// mathParser reads math that is on one line.
type mathParser struct{ stopsAt string }

func (mathParser) Trigger() []byte { return []byte("$") }

func (p mathParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	sign := line[:1]
	if bytes.HasPrefix(line, displaySign) {
		sign = displaySign
	}
	tex, after, closed := bytes.Cut(line[len(sign):], sign)
	// "$5 and $6" is money: math has no space inside single signs and no digit after them.
	isMoney := len(sign) == 1 && (len(bytes.TrimSpace(tex)) != len(tex) || len(after) > 0 && unicode.IsDigit(rune(after[0])))
	if !closed || isMoney || bytes.ContainsAny(tex, p.stopsAt) {
		return nil
	}
	block.Advance(len(line) - len(after))
	return newInline(math(line[:len(line)-len(after)]))
}

var displaySign = []byte("$$")

// mathBlockParser reads $$ and the lines up to the next $$, as a block of code.
type mathBlockParser struct{}

func (mathBlockParser) Trigger() []byte { return []byte("$") }

func (mathBlockParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, at := reader.PeekLine()
	tex, opens := bytes.CutPrefix(bytes.TrimSpace(line), displaySign)
	if !opens || len(tex) > 0 && tex[0] != '\\' || bytes.Contains(tex, displaySign) || !bytes.Contains(reader.Source()[at.Stop:], displaySign) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return ast.NewCodeBlock(ast.CodeBlockKindIndented, text.NewLinesFromSegments([]text.Segment{at})), parser.NoChildren
}

func (mathBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, at := reader.PeekLine()
	node.(*ast.CodeBlock).Value.AppendSegment(at)
	reader.AdvanceToEOL()
	if bytes.Contains(line, displaySign) {
		return parser.Close
	}
	return parser.Continue | parser.NoChildren
}

func (mathBlockParser) Close(ast.Node, text.Reader, parser.Context) {}

func (mathBlockParser) CanInterruptParagraph() bool { return true }

func (mathBlockParser) CanAcceptIndentedLine() bool { return false }
