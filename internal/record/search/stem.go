package search

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
)

// stem goes by a word's script. Which language a Latin one is in cannot be told, so that is taken for English.
func stem(folded string) string {
	first, _ := utf8.DecodeRuneInString(folded)
	switch {
	case len(folded) > longestTerm:
		return clip(folded, longestTerm)
	case first >= utf8.RuneSelf && unicode.Is(unicode.Cyrillic, first):
		return strings.ReplaceAll(stemWith(russian.Stem, shortI.ReplaceAllString(folded, "${1}й")), "й", "и")
	case first >= utf8.RuneSelf && unicode.Is(unicode.Arabic, first):
		return arabicArticle.ReplaceAllString(folded, "$1")
	default:
		return stemWith(english.Stem, folded)
	}
}

var (
	// shortI finds the й that folding has made и, which the stemmer needs.
	shortI = regexp.MustCompile(`([аеиоуыэюя])и`)
	// arabicArticle is joined to its word, after any "and" and any preposition.
	arabicArticle = regexp.MustCompile(`^[وف]?(?:[بك]?ال|لل)(.{3,})`)
)

func stemWith(stemmer func(*snowballstem.Env) bool, word string) string {
	state := snowballstem.NewEnv(word)
	stemmer(state)
	return state.Current()
}

// A term of shortestCompound letters is also filed backwards, so that its last part can be looked up as a prefix.
const shortestCompound, shortestPart = 8, 4

func backwards(term string) string {
	letters := []rune(term)
	slices.Reverse(letters)
	return "<" + string(letters)
}

func isCompound(term string) bool {
	return len(term) >= shortestCompound && len(term) < longestTerm && utf8.RuneCountInString(term) >= shortestCompound && !strings.ContainsFunc(term, unicode.IsDigit)
}

// otherEndings are plurals of other languages in the Latin script, which neither the English stemmer nor a prefix finds.
var otherEndings = [][2]string{{"z", "ces"}, {"al", "aux"}, {"ao", "oes"}, {"ao", "aes"}, {"al", "ais"}, {"el", "eis"}, {"um", "en"}}

// inflections returns the words that one may be another form of.
func inflections(typed string) (others []string) {
	for _, pair := range otherEndings {
		for _, way := range [][2]string{pair, {pair[1], pair[0]}} {
			if root, ends := strings.CutSuffix(typed, way[0]); ends && len(root) >= 2 && len(root+way[1]) >= 3 {
				others = append(others, root+way[1])
			}
		}
	}
	return others
}
