package markdown

import (
	"bytes"
	"io"
	"strings"
	"time"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"beryl/gen/limit"
	"beryl/internal/rules/tex"
)

// math is TeX with the $ or $$ around it. Nothing in it is Markdown.
type math string

// writeMath reports false if the math is to be shown as it is written.
func (s *scope) writeMath(out io.Writer, written string) bool {
	formula, isDisplay := strings.CutPrefix(strings.TrimSpace(written), "$$")
	if s.isSurvey || time.Now().After(s.slowWorkUntil) {
		return false
	}
	mathML := tex.Typeset(strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(formula, "$"), "$"), "$"), isDisplay)
	if s.mathBytes += len(mathML); mathML == "" || s.mathBytes > limit.Page.Max {
		return false
	}
	_, _ = io.WriteString(out, mathML)
	return true
}

// mathAttribute marks a block of code that is display math.
const mathAttribute = "math"

// mathParser reads math that is on one line.
type mathParser struct {
	// guessesTables is for a parser that knows none. It keeps math within its cell in a line that starts with |.
	guessesTables bool
}

func (mathParser) Trigger() []byte { return []byte("$") }

func (p mathParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	sign := line[:1]
	if bytes.HasPrefix(line, displaySign) {
		sign = displaySign
	}
	tex, after, closed := bytes.Cut(line[len(sign):], sign)
	// "$5 and $6" is money: math has no space inside single signs and no digit after them.
	isMoney := len(sign) == 1 && (len(bytes.TrimSpace(tex)) != len(tex) || len(after) > 0 && unicode.IsDigit(rune(after[0])))
	stopsAt := "`"
	if row, _ := block.Position(); p.guessesTables && block.Source()[parent.(ast.BlockNode).Source()[row].Start] == '|' {
		stopsAt += "|"
	}
	if !closed || isMoney || bytes.ContainsAny(tex, stopsAt) {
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
	if !opens || bytes.Contains(tex, displaySign) {
		return nil, parser.NoChildren
	}
	inside, _, isClosed := bytes.Cut(reader.Source()[at.Stop:], displaySign)
	// "$$ for a meal" is money, so text after the signs must be a command or end within its paragraph.
	if !isClosed || len(tex) > 0 && tex[0] != '\\' && (tex[0] == ' ' || len(inside) == 0 || bytes.Contains(inside, []byte("\n\n"))) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	block := ast.NewCodeBlock(ast.CodeBlockKindIndented, text.NewLinesFromSegments([]text.Segment{at}))
	block.SetAttribute(mathAttribute, text.MultiLineValue{})
	return block, parser.NoChildren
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
