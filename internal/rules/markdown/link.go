package markdown

import (
	"bytes"
	"net/url"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
)

// Reference is a link or an embed, as it is written.
type Reference struct {
	// Target is a name or a path; empty for the same note.
	Target string
	// Fragment is a heading, headings joined by #, or ^ and a block's id.
	Fragment string
	Embed    bool
}

// ReferenceOf reads target#fragment, which may be escaped as in a URL.
func ReferenceOf(destination string) Reference {
	to, _ := localReference("./" + destination)
	to.Target = strings.TrimPrefix(to.Target, "./")
	return to
}

// Anchor is the end of the address of what the fragment names, if there is one.
func (r Reference) Anchor() string {
	if r.Fragment == "" {
		return ""
	}
	return "#" + url.PathEscape(anchor(innermost(r.Fragment)))
}

// cutWikilink reads [[target#fragment|shown]] from the start of a line. taken is 0 if that is not there.
func cutWikilink(line []byte) (to Reference, shown string, taken int) {
	rest, opened := bytes.CutPrefix(line, []byte("[["))
	if !opened || bytes.HasPrefix(rest, []byte("[")) {
		return to, "", 0
	}
	inside := untilClosed(rest)
	if inside == nil || bytes.HasPrefix(rest[len(inside):], []byte("]](http")) { // a citation: [[1]](https://…)
		return to, "", 0
	}
	name, shown, _ := strings.Cut(string(inside), "|")
	target, fragment, _ := strings.Cut(strings.TrimSuffix(name, `\`), "#") // a table needs \| for |
	return Reference{Target: strings.TrimSpace(target), Fragment: strings.TrimSpace(fragment)}, strings.TrimSpace(shown), len("[[]]") + len(inside)
}

// localReference reads a Markdown link's destination, unless that is a URL.
func localReference(destination string) (Reference, bool) {
	if external.MatchString(destination) {
		return Reference{}, false
	}
	decode := func(part string) string {
		if decoded, err := url.PathUnescape(part); err == nil && isStorable(decoded) {
			part = decoded
		}
		return strings.TrimSpace(part)
	}
	target, fragment, _ := strings.Cut(destination, "#")
	return Reference{Target: decode(target), Fragment: decode(fragment)}, true
}

func findWikilink(s *scan, before rune, line []byte) int {
	to, _, taken := cutWikilink(line)
	if taken == 0 {
		s.openBracket(before == '!')
	}
	start := s.at + bytes.Index(line[:taken], []byte(to.Target))
	s.addLink(placed{target: to.Target, start: start, end: start + len(to.Target)}, before == '!')
	return taken
}

// untilClosed gives up at the next [[, so that a line full of them is read once and not once for each.
func untilClosed(rest []byte) []byte {
	for i := 1; i < len(rest); i++ {
		switch string(rest[i-1 : i+1]) {
		case "]]":
			return rest[:i-1]
		case "[[":
			return nil
		}
	}
	return nil
}

var external = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*:|//)`)

// findMedia notes the pictures, sounds and videos in a text's HTML.
func (s *scan) findMedia(root ast.Node) {
	for node := range descendants(root) {
		var span text.Index
		if block, is := node.(*ast.HTMLBlock); is && len(block.Value.Segments()) > 0 {
			lines := block.Value.Segments()
			span = text.Index{Start: lines[0].Start, Stop: lines[len(lines)-1].Stop}
		} else if tag, is := node.(*ast.RawHTML); is {
			lines := tag.Value.Indices()
			span = text.Index{Start: lines[0].Start, Stop: lines[len(lines)-1].Stop}
		}
		s.at = span.Start
		for _, match := range mediaSource.FindAllSubmatchIndex(s.source[span.Start:span.Stop], -1) {
			s.addLink(s.destinationOf(match), true)
		}
	}
}

func (s *scan) addLink(link placed, isEmbed bool) {
	if link.target == "" {
		return
	}
	if s.Links = append(s.Links, link.target); isEmbed {
		s.Embeds = append(s.Embeds, link.target)
	}
	if s.located != nil {
		s.located(link)
	}
}
