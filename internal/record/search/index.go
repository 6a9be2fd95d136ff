// Package search keeps and reads the index of words. spec/migrations/00005_search.sql has its layout.
package search

import (
	"maps"
	"slices"
	"strings"

	"beryl/gen/db"
	"beryl/internal/rules/bases"
)

// Document is a record as search sees it.
type Document = db.SearchSource

// nameWeight is how many times a word counts in a title, an alias or one of the record's own tags.
const nameWeight = 3

func encodeTerms(usages map[string]*usage) []byte {
	encoded := make([]byte, 0, 12*len(usages))
	for _, term := range slices.Sorted(maps.Keys(usages)) {
		encoded = appendTerm(encoded, term, *usages[term])
	}
	return encoded
}

// analyse returns a record's terms, and its length without stop words.
func (known analyser) analyse(document Document) (map[string]*usage, int) {
	tallies, length := make(map[string]*usage, min(len(document.Text)/10, 1000)), 0
	tally := func(term string, count int) *usage {
		used := tallies[term]
		if used == nil {
			used = new(usage)
			tallies[term] = used
		}
		used.add(count)
		return used
	}
	read := func(text string, weight int) {
		var waiting []*usage // for the next token that is no stop word
		for w := range words(text) {
			for _, token := range known.tokens(w) {
				current := tally(token.term, weight)
				if w.isFlagIn(text) {
					tally(flagTerm(token.term), 1)
				}
				if token.backwards != "" {
					tally(token.backwards, weight)
				}
				if token.single {
					continue
				} else if !token.stop {
					for _, earlier := range waiting {
						earlier.mark(token.mark)
					}
					waiting, length = waiting[:0], length+weight
				}
				waiting = append(waiting, current)
			}
		}
	}
	names := append([]string{document.Title}, document.Aliases...)
	for _, name := range names {
		tally(nameTerm(name), 1)
	}
	for _, name := range slices.Concat(names, document.Tags) {
		read(name, nameWeight)
	}
	read(document.Text, 1)
	for _, tag := range slices.Concat(document.Tags, document.TextTags) { // a/b is also filed under a
		for term := tagTerm(tag); term != ""; term = term[:max(0, strings.LastIndex(term, "/"))] {
			tally(term, 1)
		}
	}

	for _, term := range bases.Terms(document.Properties) {
		tally(term, 1)
	}
	step := lengthStep(length)
	for _, used := range tallies {
		used.lengthStep = step
	}
	return tallies, length
}
