package markdown

import (
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/util"
)

// longestHighlighted bounds the time that one token can take.
const longestHighlighted = 64 << 10

// lexerByName stands in for lexers.Get, which tries every file pattern on a name such as "tasks".
var lexerByName = sync.OnceValue(func() map[string]chroma.Lexer {
	byName := map[string]chroma.Lexer{"yml": lexers.Get("yaml")}
	for _, name := range lexers.Names(true) {
		byName[strings.ToLower(name)] = lexers.Get(name)
	}
	return byName
})

// drawnElsewhere are the languages of blocks that Obsidian or its plugins draw, so that their writers do not think of them as code.
var drawnElsewhere = []string{"mermaid", "tasks", "base", "query", "dataview", "dataviewjs"}

func (s *scope) writeCode(out util.BufWriter, node ast.Node, entering bool) outcome {
	block := node.(*ast.CodeBlock)
	if entering {
		language, _ := block.Language(s.source)
		if _, isMath := block.Attribute(mathAttribute); isMath && s.writeMath(out, block.Value.Str(s.source)) {
			return wroteWhole
		} else if s.DrawBlock != nil && s.drawings.write(out, s.DrawBlock(language, block.Value.Str(s.source))) {
			return wroteWhole
		}
		if slices.Contains(drawnElsewhere, language) && !slices.Contains(s.undrawn, language) {
			s.undrawn = append(s.undrawn, language)
		}
		printf(out, `<pre tabindex="0"><code>`) // so that a keyboard can scroll it
		printf(out, "%s</code></pre>\n", s.highlight(out, language, block.Value.Str(s.source)))
	}
	return wroteWhole
}

// highlight writes the start of some code in colour and returns the rest. Lexers are backtracking
// regular expressions, so a page gives them only so much time.
func (s *scope) highlight(out io.Writer, language, code string) (rest string) {
	inTime := func() bool { return time.Now().Before(s.slowWorkUntil) }
	if len(code) > longestHighlighted || !inTime() {
		return code
	}
	lexer := lexerByName()[strings.ToLower(language)]
	if lexer == nil {
		return code
	}
	tokens, err := lexer.Tokenise(nil, code)
	if err != nil {
		return code
	}
	for token := range tokens.Stdlib() {
		after, next := strings.CutPrefix(code, token.Value)
		if !next || !inTime() { // some lexers add to the text
			break
		}
		if class := tokenClass(token.Type); class != "" {
			printf(out, `<span class="%s">%s</span>`, class, token.Value)
		} else {
			printf(out, "%s", token.Value)
		}
		code = after
	}
	return code
}

func tokenClass(token chroma.TokenType) string {
	switch {
	case token.InCategory(chroma.Comment):
		return "comment"
	case token.InCategory(chroma.Keyword), token == chroma.NameTag, token == chroma.GenericDeleted:
		return "keyword"
	case token.InSubCategory(chroma.LiteralString), token == chroma.GenericInserted:
		return "string"
	case token.InCategory(chroma.Literal), token == chroma.NameConstant, token == chroma.NameAttribute:
		return "literal"
	case token == chroma.NameFunction, token == chroma.NameClass, token == chroma.NameBuiltin:
		return "name"
	default:
		return ""
	}
}
