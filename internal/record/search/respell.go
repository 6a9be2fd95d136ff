package search

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// isUncommon is false of a word that the model knows, which is then no typo and no fragment.
func (l *lookup) isUncommon(w *wanted) bool { return !l.call.Meaning().Knows(w.typed) }

// findInCompounds lets kamera stand for Videokamera.
func (l *lookup) findInCompounds(ctx context.Context, tokens []*wanted) error {
	var ends []string
	for _, w := range tokens {
		ends = append(ends, backwards(w.term))
	}
	if ends == nil {
		return nil
	}
	err := l.load(ctx, nil, ends)
	for i, w := range tokens {
		const shortestFirstPart = 3
		for _, term := range l.startingWith(ends[i]) {
			if utf8.RuneCountInString(term) >= utf8.RuneCountInString(ends[i])+shortestFirstPart {
				forwards := backwards(term[len("<"):])[len("<"):]
				l.postings[forwards], w.nearTerms = l.postings[term], append(w.nearTerms, forwards)
			}
		}
		l.standsFor(w, w.nearTerms)
	}
	return err
}

// respell takes each token for the one other word that the most records have.
func (l *lookup) respell(ctx context.Context, tokens []*wanted) error {
	candidates, terms := make([]map[string]string, len(tokens)), []string(nil)
	for i, w := range tokens {
		candidates[i] = map[string]string{}
		for _, word := range append(inflections(w.typed), respellings(w.typed)...) {
			if term := stem(word); len(word) > len(candidates[i][term]) && term != w.term { // the longest has its whole ending
				candidates[i][term], terms = word, append(terms, term)
			}
		}
	}
	if terms == nil {
		return nil
	}
	err := l.load(ctx, terms, nil)
	for i, w := range tokens {
		commonest := ""
		for _, term := range slices.Sorted(maps.Keys(candidates[i])) {
			if len(l.postings[term]) > len(l.postings[commonest]) {
				commonest = term
			}
		}
		w.substitute = candidates[i][commonest]
		l.standsFor(w, []string{commonest})
	}
	return err
}

// Corrected tells a model that results are for other words than its own.
func (l *lookup) Corrected() *string {
	var sentences []string
	for _, w := range l.wanted {
		if w.substitute != "" {
			sentences = append(sentences, fmt.Sprintf("Nothing that was searched has %q, so %q was sought.", w.typed, w.substitute))
		} else if len(w.exact) == 0 && len(w.near) > 0 {
			sentences = append(sentences, fmt.Sprintf("Nothing that was searched has %q, so longer words with it were sought.", w.typed))
		}
	}
	if sentences == nil {
		return nil
	}
	return new(strings.Join(sentences, " ") + " Quote a word to seek only that.")
}
