package markdown

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/util"
)

var (
	// [label]: a.md "title"
	definition = regexp.MustCompile(`^\[([^\[\]]+)\]:` + linkGap + `(?:<([^<>\n]*)>|([^\s<]\S*))` + linkTitle + `[ \t]*\r?(?m:$)`)
	// The end of [text][label] or of [label][]
	secondLabel = regexp.MustCompile(`^\]\[([^\[\]]*)\]`)
)

// definitions are a text's [label]: lines. One is a link only if its label is used, which may be before or after it.
type definitions struct {
	labels []string
	links  map[string]placed
	// used says of each label whether an embed uses it.
	used map[string]bool
	// next is the line after the last definition, where another may follow.
	next blockLine
}

func findDefinition(m *Mentions, _ rune, line []byte) int {
	defined := m.definitions
	if defined == nil || m.line.row > 0 && m.line != defined.next || !ast.IsParagraph(m.line.block) ||
		m.at != m.line.block.Source()[m.line.row].Start || !bytes.Contains(line, []byte("]:")) {
		return 0
	}
	rest := m.restOfBlock()
	match := definition.FindSubmatchIndex(rest)
	if match == nil {
		return 0
	}
	label := util.ToLinkReference(rest[match[2]:match[3]])
	if _, isRepeat := defined.links[label]; !isRepeat {
		defined.labels, defined.links[label] = append(defined.labels, label), m.destinationOf(match)
	}
	defined.next = blockLine{m.line.block, m.line.row + 1 + bytes.Count(rest[:match[1]], []byte("\n"))}
	return match[1]
}

// useLabel is at the ] of [label], [label][] or [text][label]. start is where its text begins, or 0 if that holds a bracket.
func (m *Mentions) useLabel(start int) {
	if m.definitions == nil {
		return
	}
	var label []byte
	if start > 0 {
		label = m.source[start:m.at]
	}
	if rest := m.restOfBlock(); bytes.HasPrefix(rest, []byte("][")) {
		if match := secondLabel.FindSubmatch(rest); match != nil && !util.IsBlank(match[1]) {
			label = match[1]
		}
	}
	key := util.ToLinkReference(label)
	m.definitions.used[key] = m.definitions.used[key] || m.isEmbed
}

func (m *Mentions) addDefinedLinks() {
	for _, label := range m.definitions.labels {
		var isUsed bool
		if m.isEmbed, isUsed = m.definitions.used[label]; isUsed {
			m.addLink(m.definitions.links[label])
		}
	}
}
