package markdown

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	footnoteDefinition = regexp.MustCompile(`<li id="([\w-]*fn:\d+)"`)
	footnoteUse        = regexp.MustCompile(`href="#([\w-]*fn:\d+)"`)
)

// withoutUnusedFootnotes takes out of sanitised HTML the footnotes whose only references were hidden.
func withoutUnusedFootnotes(page string) string {
	const deepest = 8 // each round drops the footnotes that only the last round's referred to
	for range deepest {
		unused := map[string]bool{}
		for _, found := range footnoteDefinition.FindAllStringSubmatch(page, -1) {
			unused[found[1]] = true
		}
		for _, found := range footnoteUse.FindAllStringSubmatch(page, -1) {
			delete(unused, found[1])
		}
		if len(unused) == 0 {
			break
		}
		page = withoutItems(page, unused)
	}
	return page
}

func withoutItems(page string, ids map[string]bool) string {
	var kept strings.Builder
	open := 0 // list items, from the one that is being dropped inwards
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		raw := string(tokens.Raw())
		found := footnoteDefinition.FindStringSubmatch(raw)
		switch token := tokens.Token(); {
		case open == 0 && (found == nil || !ids[found[1]]):
			kept.WriteString(raw)
		case token.DataAtom == atom.Li && token.Type == html.StartTagToken:
			open++
		case token.DataAtom == atom.Li:
			open--
		}
	}
	return kept.String()
}
