package markdown

import (
	"bytes"
	"net/url"
	"regexp"
	"strings"
)

// findWikilink takes [[target#heading|shown text]]. An embed is the same after a !.
func findWikilink(m *Mentions, _ rune, line []byte) int {
	rest, opened := bytes.CutPrefix(line, []byte("[["))
	var inside []byte
	if opened && !bytes.HasPrefix(rest, []byte("[")) {
		inside = untilClosed(rest)
	}
	if inside == nil {
		m.openBrackets++
		return 0
	}
	target, _, _ := strings.Cut(string(inside), "|")
	target, _, _ = strings.Cut(strings.TrimSuffix(target, `\`), "#") // a table needs \| for |
	m.addLink(target)
	return len("[[]]") + len(inside)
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
	if path, _, _ := strings.Cut(string(match[1])+string(match[2]), "#"); !external.MatchString(path) {
		if decoded, err := url.PathUnescape(path); err == nil && isStorable(decoded) {
			path = decoded
		}
		m.addLink(path)
	}
	return len(match[0])
}

func (m *Mentions) addLink(target string) {
	if target = strings.TrimSpace(target); target != "" { // empty for a heading of the same note
		m.Links = append(m.Links, target)
	}
}
