package markdown

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/util"
)

const labelByte = `(?:\\.|[^\[\]\\])`

var (
	// [label]: a.md "title"
	definition = regexp.MustCompile(`^\[(` + labelByte + `+)\]:` + linkGap + `(?:<([^<>\n]*)>|([^\s<]\S*))` + linkTitle + `[ \t]*\r?(?m:$)`)
	// The end of [text][label] or of [label][]
	secondLabel = regexp.MustCompile(`^\]\[(` + labelByte + `*)\]`)
	lineStart   = regexp.MustCompile(`\n[ \t>]*`)
)

// labelKey is the same for all ways to spell a label, also one that is wrapped inside a quote.
func labelKey(label []byte) string {
	if bytes.Contains(label, []byte("\n")) {
		label = lineStart.ReplaceAll(label, []byte(" "))
	}
	return util.ToLinkReference(label)
}

// definitions are a text's [label]: lines. One is a link only if its label is used, which may be before or after it.
type definitions struct {
	labels []string
	links  map[string]placed
	// used says of each label whether an embed uses it.
	used map[string]bool
	// next is the line after the last definition, where another may follow.
	next blockLine
}

func findDefinition(s *scan, _ rune, line []byte) int {
	defined := s.definitions
	if defined == nil || s.line.row > 0 && s.line != defined.next || !mayDefine(s.line.block) ||
		s.at != s.line.block.Source()[s.line.row].Start || !bytes.Contains(line, []byte("]:")) {
		return 0
	}
	rest := s.restOfBlock()
	match := definition.FindSubmatchIndex(rest)
	if match == nil {
		return 0
	}
	label := labelKey(rest[match[2]:match[3]])
	if _, isRepeat := defined.links[label]; !isRepeat {
		defined.labels, defined.links[label] = append(defined.labels, label), s.destinationOf(match)
	}
	defined.next = blockLine{s.line.block, s.line.row + 1 + bytes.Count(rest[:match[1]], []byte("\n"))}
	return match[1]
}

// mayDefine is also true of a paragraph that a rule directly below it has made a heading.
func mayDefine(block ast.BlockNode) bool {
	heading, isHeading := block.(*ast.Heading)
	return ast.IsParagraph(block) || isHeading && heading.HeadingKind == ast.HeadingKindSetext
}

// useLabel is at the first ] of [label], [label][] or [text][label].
func (s *scan) useLabel(closed bracket) {
	if s.definitions == nil {
		return
	}
	var label []byte
	if !closed.holdsBracket && !s.isCheckbox(closed) {
		label = s.source[closed.textStart:s.at]
	}
	if rest := s.restOfBlock(); bytes.HasPrefix(rest, []byte("][")) {
		if match := secondLabel.FindSubmatch(rest); match != nil && !util.IsBlank(match[1]) {
			label = match[1]
		}
	}
	key := labelKey(label)
	s.definitions.used[key] = s.definitions.used[key] || closed.isEmbed
}

func (s *scan) isCheckbox(closed bracket) bool {
	first := s.line.block.Source()[0]
	return opensItem(s.line.block) && closed.textStart == first.Start+len("[") && checkboxPattern.Match(s.source[first.Start:first.Stop])
}

func (s *scan) addDefinedLinks() {
	for _, label := range s.definitions.labels {
		if isEmbed, isUsed := s.definitions.used[label]; isUsed {
			s.addLink(s.definitions.links[label], isEmbed)
		}
	}
}
