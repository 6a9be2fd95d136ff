package markdown

import (
	"slices"
	"strings"
)

// placed is a link's target and the bytes that spell it.
type placed struct {
	target     string
	start, end int
	inURL      bool
}

var urlSpelling = strings.NewReplacer("%", "%25", " ", "%20", "#", "%23", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", ":", "%3A", `\`, "%5C", "|", "%7C", `"`, "%22")

// Retarget gives links the targets that rename returns for theirs, and changes no other byte. It
// reports false if the text would then read differently, as when a name holds | or #.
func Retarget(text string, rename func(target string) string) (string, bool) {
	var edited strings.Builder
	copied := 0
	scan := func(offset int, part string) {
		var links []placed
		(&Mentions{located: func(link placed) { links = append(links, link) }}).scanBody(part)
		slices.SortFunc(links, func(a, b placed) int { return a.start - b.start })
		for _, link := range links {
			name := rename(link.target)
			if name == link.target {
				continue
			} else if link.inURL {
				name = urlSpelling.Replace(name)
			}
			edited.WriteString(text[copied:offset+link.start] + name)
			copied = offset + link.end
		}
	}
	frontmatter := FrontmatterOf(text)
	at := frontmatter.Start
	for line := range strings.Lines(text[frontmatter.Start:frontmatter.End]) {
		if opening := strings.Index(line, "["); opening > 0 && strings.ContainsAny(line[:opening+2], `"'`) {
			scan(at+opening, line[opening:])
		}
		at += len(line)
	}
	scan(frontmatter.Body, text[frontmatter.Body:])
	edited.WriteString(text[copied:])

	want, got := Scan(text), Scan(edited.String())
	for i, target := range want.Links {
		want.Links[i] = rename(target)
	}
	return edited.String(), slices.Equal(want.Links, got.Links) && slices.Equal(want.Tags, got.Tags) && slices.Equal(want.Aliases, got.Aliases)
}

// Spell writes a link that shows a text. It is a wikilink unless that would read as another name.
func Spell(to Reference, shown string) string {
	name, address := to.Target, urlSpelling.Replace(to.Target)
	if to.Fragment != "" {
		name, address = name+"#"+to.Fragment, address+"#"+urlSpelling.Replace(to.Fragment)
	}
	if shown != to.Target && to.Fragment == "" {
		name += "|" + shown
	}
	written := "[[" + name + "]]"
	if read, _, taken := cutWikilink([]byte(written)); taken == len(written) && read == to && !commentOpener.MatchString(written) {
		return written
	}
	return "[" + labelSpelling.Replace(shown) + "](" + address + ")"
}

var labelSpelling = strings.NewReplacer("[", `\[`, "]", `\]`, `\`, `\\`, "`", "\\`", "<", `\<`, "$", `\$`, "%", `\%`)
