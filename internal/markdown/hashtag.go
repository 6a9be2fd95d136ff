package markdown

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"beryl/gen/limit"
)

var kindHashtag = ast.NewNodeKind("Hashtag")

// hashtag is a #tag in the text.
type hashtag struct {
	ast.BaseInline
	name string
}

func (*hashtag) Kind() ast.NodeKind { return kindHashtag }

func (n *hashtag) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

type tagParser struct{}

func (tagParser) Trigger() []byte { return []byte("#") }

func (tagParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	// After a word or a slash, # is part of a name such as C#, or of a URL.
	if before := block.PrecedingCharacter(); !unicode.IsSpace(before) && !strings.ContainsRune("*~=|", before) {
		return nil
	}
	line, _ := block.PeekLine()
	name := line[1:]
	if end := bytes.IndexFunc(name, endsTag); end >= 0 {
		name = name[:end]
	}
	if !isTag(string(name)) {
		return nil
	}
	block.Advance(len("#") + len(name))
	tag := &hashtag{name: string(name)}
	tag.Init(tag)
	return tag
}

func isTag(name string) bool {
	notDigit := func(r rune) bool { return !unicode.IsDigit(r) }
	return strings.ContainsFunc(name, notDigit) && !strings.ContainsFunc(name, endsTag) &&
		utf8.RuneCountInString(name) <= limit.Tag.Max
}

func endsTag(r rune) bool {
	const zeroWidthJoiner, zeroWidthNonJoiner = '\u200d', '\u200c'
	isEmoji := r > unicode.MaxLatin1 && unicode.In(r, unicode.So, unicode.Sk)
	return !unicode.In(r, unicode.L, unicode.N, unicode.M) && !strings.ContainsRune("_-/", r) &&
		!isEmoji && r != zeroWidthJoiner && r != zeroWidthNonJoiner
}
