package search

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"beryl/internal/fold"
)

// longestTerm keeps a run of base64 or the like from swelling the index.
const longestTerm = 64

// words yields each run of letters and digits with its byte offset. A run in a script that is
// written without spaces is a word of its own.
func words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, current := 0, separator
		for at, r := range text {
			if current != separator && r >= utf8.RuneSelf && unicode.IsMark(r) {
				continue
			}
			if next := classOf(r); next != current {
				if current != separator && !yield(start, text[start:at]) {
					return
				}
				start, current = at, next
			}
		}
		if current != separator {
			yield(start, text[start:])
		}
	}
}

type class int

const (
	separator class = iota
	spaced
	unspaced
)

func classOf(r rune) class {
	const prolongedSound, halfwidthProlongedSound = 'ー', 'ｰ' // in no script of their own
	switch {
	case !unicode.IsLetter(r) && !unicode.IsNumber(r):
		return separator
	case r < '\u0e00': // Thai is the first of the scripts below
		return spaced
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar),
		r == prolongedSound, r == halfwidthProlongedSound:
		return unspaced
	default:
		return spaced
	}
}

// termsOf returns a word's terms: its stem, or for an unspaced run each pair of neighbours. The
// index also takes such a run's single characters, so that a query of one character finds it.
func termsOf(word string, forIndex bool) []string {
	folded := fold.Accents(word)
	if first, _ := utf8.DecodeRuneInString(word); classOf(first) == spaced {
		if len(folded) > longestTerm {
			return []string{strings.ToValidUTF8(folded[:longestTerm], "")}
		}
		stemmer := snowballstem.NewEnv(folded)
		english.Stem(stemmer)
		return []string{stemmer.Current()}
	}
	var terms []string
	characters := []rune(folded)
	for i, character := range characters {
		if forIndex || len(characters) == 1 {
			terms = append(terms, string(character))
		}
		if i > 0 {
			terms = append(terms, string(characters[i-1:i+1]))
		}
	}
	return terms
}

// queryTerms returns the different terms of a query. Every other character is just a separator.
func queryTerms(query string) []string {
	terms, seen := []string{}, map[string]bool{}
	for _, word := range words(query) {
		for _, term := range termsOf(word, false) {
			if !seen[term] {
				seen[term] = true
				terms = append(terms, term)
			}
		}
	}
	return terms
}
