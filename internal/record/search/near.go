package search

import (
	"slices"
	"strings"
	"unicode"
)

// How many letters a word needs before it stands for longer ones, and before a typo in it is mended.
const shortestPrefix, shortestMisspelt, longestMisspelt = 2, 5, 24

// endings are those that stemming takes off. A word that is typed into one is already longer than its term.
var endings = strings.Fields("ing ings ed es ies ied ly ation ations ator ative ion ions ment ments ness ity ities ive ous al ally ance ence " +
	"ant ent able ible er ers ize ized izing ization ism ful ical")

// completions returns the terms that a word may be on its way to, beyond those that start with it.
func completions(typed string) (terms []string) {
	for _, ending := range endings {
		for typedOfIt := 1; typedOfIt < len(ending); typedOfIt++ {
			if strings.HasSuffix(typed, ending[:typedOfIt]) {
				terms = append(terms, stem(typed+ending[typedOfIt:]))
			}
		}
	}
	return slices.DeleteFunc(distinct(terms), func(term string) bool { return strings.HasPrefix(term, typed) })
}

// alphabets are the folded letters of the scripts that have few enough to try them all.
var alphabets = [][2]rune{{'a', 'z'}, {'α', 'ω'}, {'а', 'џ'}, {'ա', 'ֆ'}, {'א', 'ת'}, {'ء', 'ي'}, {'ँ', '्'}}

// longWord is the length from which few words differ in just one letter. A shorter one is changed only by a likely slip.
const longWord = 9

// confusions are the letters that sound alike, and the keys that are neighbours in a row.
var confusions = strings.Fields("aeiou iy cks sz gj mn bp dt fv qw we er rt ty yu op as sd df fg gh hj jk kl zx xc cv vb bn")

// areConfused knows only of Latin letters, and is true of all others.
func areConfused(typed, meant rune) bool {
	return typed > 'z' || slices.ContainsFunc(confusions, func(group string) bool {
		return strings.ContainsRune(group, typed) && strings.ContainsRune(group, meant)
	})
}

// respellings returns the words that are one letter off: left out, added, changed or swapped.
// They are made from the word and then looked up, so there is no list of words that could give one away.
func respellings(typed string) (others []string) {
	letters := []rune(typed)
	if len(letters) < shortestMisspelt || len(letters) > longestMisspelt || strings.ContainsFunc(typed, unicode.IsDigit) {
		return nil
	}
	var alphabet []rune
	for _, span := range alphabets {
		for letter := span[0]; span[0] <= letters[0] && letters[0] <= span[1] && letter <= span[1]; letter++ {
			alphabet = append(alphabet, letter)
		}
	}
	add := func(parts ...[]rune) { others = append(others, string(slices.Concat(parts...))) }
	for i := range len(letters) + 1 {
		before, after := letters[:i], letters[i:]
		if len(after) > 0 {
			add(before, after[1:])
		}
		if len(after) > 1 {
			add(before, after[1:2], after[:1], after[2:])
		}
		for j := range alphabet {
			add(before, alphabet[j:j+1], after)
			if len(after) > 0 && i > 0 && (len(letters) >= longWord || areConfused(after[0], alphabet[j])) { // another first letter is seldom a slip
				add(before, alphabet[j:j+1], after[1:])
			}
		}
	}
	return slices.DeleteFunc(others, func(word string) bool { return stopWords[word] })
}

func distinct(terms []string) []string {
	slices.Sort(terms)
	return slices.Compact(terms)
}
