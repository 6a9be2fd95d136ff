package search

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"beryl/internal/rules/markdown"
)

// In characters.
const snippetLead, snippetLength = 60, 200

// snipper cuts the snippets of one search.
type snipper struct {
	known analyser
	// terms holds each sought term's place among the wanted tokens, and initials their first letters.
	terms    map[string]int
	initials [utf8.RuneSelf]bool
	wanted   int
	// inOrder finds the query's passage or its first phrase, if a result is known to hold one.
	inOrder *regexp.Regexp
}

func (l *lookup) snipper() *snipper {
	s := &snipper{known: analysers.Get().(analyser), terms: map[string]int{}}
	for i, w := range l.wanted {
		if _, repeated := s.terms[w.term]; !repeated && len(w.exact)+len(w.near) > 0 {
			s.wanted++
			for _, term := range append([]string{w.term}, w.nearTerms...) {
				s.terms[term] = i
				if term != "" && term[0] < utf8.RuneSelf {
					s.initials[term[0]] = true
				}
			}
		}
	}
	if l.hasPassage {
		s.inOrder = l.whole.pattern()
	} else if len(l.phrases) > 0 {
		s.inOrder = l.phrases[0].pattern()
	}
	return s
}

// pattern misses a text that has the phrase with accents.
func (p phrase) pattern() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b` + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(p.plain)), " ", `[^\pL\pN]*`) + `\b`)
}

// cut returns one line of a text around its best match, or else from its start. Frontmatter shows only if it matches better.
// at is where the match is in the body.
func (s *snipper) cut(text string) (snippet string, at int, matches bool) {
	bounds := markdown.FrontmatterOf(text)
	frontmatter, body := text[bounds.Start:bounds.End], text[bounds.Body:]
	at, inBody := s.best(body)
	if inBody > 0 && inBody == s.wanted && s.inOrder == nil { // nothing can match better
		return lineAround(body, at), bounds.Body + at, true
	}
	if _, inFrontmatter := s.best(frontmatter); inFrontmatter > inBody || strings.TrimSpace(body) == "" {
		properties := cmp.Or(markdown.PropertiesAsProse(text), frontmatter)
		atTop, _ := s.best(properties)
		return lineAround(properties, atTop), 0, inFrontmatter > 0
	}
	return lineAround(body, at), bounds.Body + at, inBody > 0
}

func lineAround(text string, at int) string {
	start, end, length := at, at, 0
	for ; start > 0 && length < snippetLead; length++ {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	for ; end < len(text) && length < snippetLength; length++ {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	snippet := markdown.Prose(text[start:end])
	if start > 0 {
		snippet = "…" + snippet
	}
	if end < len(text) {
		snippet += "…"
	}
	return snippet
}

// best returns where the first stretch starts that has the most different tokens within a snippet's reach and under one heading, and how many.
func (s *snipper) best(text string) (at, most int) {
	if s.wanted == 0 && s.inOrder == nil {
		return 0, 0
	}
	if s.inOrder != nil {
		if found := s.inOrder.FindStringIndex(text[:min(len(text), usualText)]); found != nil {
			return found[0], s.wanted + 1 // which beats any stretch out of order
		}
	}
	type match struct{ at, token int }
	var window []match
	inWindow := map[int]int{}
	for w := range words(text) {
		if initial := rune(w.text[0]); initial < utf8.RuneSelf && !s.initials[unicode.ToLower(initial)] {
			continue // not worth stemming
		}
		offset := w.at
		for _, token := range s.known.tokens(w) {
			if place, sought := s.terms[token.term]; sought {
				if w.unspaced {
					offset += max(0, strings.Index(text[offset:min(w.end(), offset+usualText)], token.term))
				}
				window = append(window, match{offset, place})
				inWindow[place]++
				for window[0].at < offset-(snippetLength-snippetLead) || strings.Contains(text[min(window[0].at, offset):offset], "\n#") {
					left := window[0].token
					window = window[1:]
					inWindow[left]--
					if inWindow[left] == 0 {
						delete(inWindow, left)
					}
				}
				if len(inWindow) > most {
					at, most = window[0].at, len(inWindow)
				}
				if most == s.wanted {
					return at, most
				}
			}
		}
	}
	return at, most
}
