package search

import (
	"slices"
	"strings"
)

// In characters.
const (
	snippetSource = 50_000 // how far into a text a match is looked for
	snippetLead   = 60
	snippetLength = 200
)

// snippet returns one line of a text around the first word that matches, or else from its start.
func snippet(text string, terms []string) string {
	at := firstMatch(text, terms)
	before, after := []rune(text[:at]), []rune(text[at:])
	lead := min(len(before), snippetLead)
	tail := min(len(after), snippetLength-lead)

	line := strings.Join(strings.Fields(string(before[len(before)-lead:])+string(after[:tail])), " ")
	if lead < len(before) {
		line = "…" + line
	}
	if tail < len(after) {
		line += "…"
	}
	return line
}

func firstMatch(text string, terms []string) int {
	tried := map[string]bool{}
	for at, word := range words(text) {
		if tried[word] {
			continue
		}
		tried[word] = true
		for _, term := range termsOf(word, true) {
			if slices.Contains(terms, term) {
				return at + max(0, strings.Index(word, term)) // an unspaced word may be a whole sentence
			}
		}
	}
	return 0
}
