package markdown

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/v2/text"

	"beryl/gen/limit"
)

// No text fits two of a pattern's alternatives, or a match could be sought to the paragraph's end again and again.
const (
	// linkGap may hold one line break, and the marks of the quotes that the next line is in.
	linkGap   = `[ \t]*(?:\r?\n[ \t>]*)?`
	linkTitle = `(?s:(?:[ \t]+|[ \t]*\r?\n[ \t>]*)(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\((?:\\.|[^()\\])*\)))?`
	pathByte  = `\\\S|[^\s()\\]`
	barePath  = `(?:` + pathByte + `|\((?:` + pathByte + `|\((?:` + pathByte + `)*\))*\))*`
)

var (
	// ](<a b.md>) or ](a(1).md "title")
	destination = regexp.MustCompile(`^\]\(` + linkGap + `(?:<([^<>\n]*)>|(` + barePath + `))` + linkTitle + linkGap + `\)`)
	decoder     = text.NewDecoder()
)

// bracket is a [ that has yet to be closed.
type bracket struct {
	textStart                        int
	isEmbed, holdsBracket, holdsLink bool
}

func (s *scan) openBracket(isEmbed bool) {
	if len(s.brackets) > limit.Nesting.Max {
		s.brackets = s.brackets[:0]
	} else if len(s.brackets) > 0 {
		s.brackets[len(s.brackets)-1].holdsBracket = true
	}
	s.brackets = append(s.brackets, bracket{textStart: s.at + len("["), isEmbed: isEmbed})
}

// findDestination takes the second half of a Markdown link or image, and notes it unless it is a URL.
func findDestination(s *scan, _ rune, line []byte) int {
	if len(s.brackets) == 0 {
		return 0
	}
	closed := s.brackets[len(s.brackets)-1]
	if s.brackets = s.brackets[:len(s.brackets)-1]; closed.holdsLink && !closed.isEmbed {
		return 0
	}
	var match []int
	if bytes.HasPrefix(line, []byte("](")) {
		match = destination.FindSubmatchIndex(s.restOfBlock())
	}
	if match == nil {
		s.useLabel(closed)
		return 0
	}
	s.addLink(s.destinationOf(match), closed.isEmbed)
	for i := range s.brackets {
		s.brackets[i].holdsLink = s.brackets[i].holdsLink || !closed.isEmbed
	}
	return match[1]
}

// destinationOf reads a match at the finder's place, whose last two groups are the ways to spell a destination.
func (s *scan) destinationOf(match []int) placed {
	groups := match[len(match)-4:]
	start, end := s.at+max(groups[0], groups[2]), s.at+max(groups[1], groups[3])
	to, _ := localReference(string(decoder.Decode(s.source[start:end])))
	name, _, _ := bytes.Cut(s.source[start:end], []byte("#"))
	return placed{target: to.Target, start: start, end: start + len(name), inURL: true}
}
