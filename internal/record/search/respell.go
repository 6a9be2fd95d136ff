package search

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// isUncommon is false of a word that the model knows, which is then no typo and no fragment.
func (l *lookup) isUncommon(w *wanted) bool {
	return !l.call.Meaning().Knows(w.typed) && !l.call.Meaning().Knows(w.term)
}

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

// respell takes each token for one other word: that with the longest stem, and then that which the most records have.
func (l *lookup) respell(ctx context.Context, tokens []*wanted) error {
	candidates, terms := make([]map[string]string, len(tokens)), []string(nil)
	for i, w := range tokens {
		candidates[i] = map[string]string{}
		others := inflections(w.typed)
		if l.isUncommon(w) {
			others = append(others, respellings(w.typed)...)
		}
		for _, word := range others {
			// A made-up word can lose so much to the stemmer that a real one is left. Of one stem's words, the longest has its whole ending.
			if term := stem(word); len(word) > len(candidates[i][term]) && term != w.term && !stopWords[term] && 5*len(term) >= 2*len(word) {
				candidates[i][term], terms = word, append(terms, term)
			}
		}
	}
	if terms == nil {
		return nil
	}
	err := l.load(ctx, terms, nil)
	for i, w := range tokens {
		best := ""
		for _, term := range slices.Sorted(maps.Keys(candidates[i])) {
			if l.postings[term] != nil && cmp.Or(len(term)-len(best), len(l.postings[term])-len(l.postings[best])) > 0 {
				best = term
			}
		}
		w.substitute = candidates[i][best]
		l.standsFor(w, []string{best})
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
