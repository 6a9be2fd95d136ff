package markdown

import (
	"bytes"
	"net/url"
	"regexp"
	"strings"
)

// Reference is a link or an embed, as it is written.
type Reference struct {
	// Target is a name or a path; empty for the same note.
	Target string
	// Fragment is a heading, headings joined by #, or ^ and a block's id.
	Fragment string
	Embed    bool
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

func findWikilink(m *Mentions, before rune, line []byte) int {
	m.isEmbed = before == '!'
	to, _, taken := cutWikilink(line)
	if taken == 0 {
		m.openBrackets++
	}
	start := bytes.Index(line[:taken], []byte(to.Target))
	m.addLink(placed{target: to.Target, start: start, end: start + len(to.Target)})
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

var (
	// ](<a b.md>) or ](a(1).md "title")
	destination = regexp.MustCompile(`^\]\( *(?:<([^<>]*)>|((?:[^\s()]|\([^\s()]*\))*))(?: +(?:"[^"]*"|'[^']*'))? *\)`)
	external    = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*:|//)`)
)

// findDestination takes the second half of a Markdown link or image, and notes it unless it is a URL.
func findDestination(m *Mentions, _ rune, line []byte) int {
	if m.openBrackets == 0 {
		return 0
	}
	m.openBrackets--
	if !bytes.HasPrefix(line, []byte("](")) {
		return 0
	}
	match := destination.FindSubmatch(line)
	if match == nil {
		return 0
	}
	written := string(match[1]) + string(match[2])
	to, _ := localReference(written)
	name, _, _ := strings.Cut(written, "#")
	start := len("](") + bytes.Index(line[len("]("):], []byte(name))
	m.addLink(placed{target: to.Target, start: start, end: start + len(name), inURL: true})
	return len(match[0])
}

// addLink takes a link whose offsets count from the start of what the finder is looking at.
func (m *Mentions) addLink(link placed) {
	if link.target == "" {
		return
	}
	if m.Links = append(m.Links, link.target); m.isEmbed {
		m.Embeds = append(m.Embeds, link.target)
	}
	if m.located != nil {
		link.start, link.end = m.at+link.start, m.at+link.end
		m.located(link)
	}
}
