package encoder

import (
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// vocabulary cuts a text into tokens as BERT's uncased WordPiece does.
type vocabulary struct {
	ids                        map[string]int
	size, first, last, unknown int
}

func readVocabulary(path string) (*vocabulary, error) {
	text, err := os.ReadFile(path)
	v := &vocabulary{ids: map[string]int{}}
	for line := range strings.Lines(string(text)) {
		v.ids[strings.TrimRight(line, "\r\n")] = v.size
		v.size++
	}
	v.first, v.last, v.unknown = v.ids["[CLS]"], v.ids["[SEP]"], v.ids["[UNK]"]
	return v, err
}

func (v *vocabulary) tokens(text string) []int {
	tokens := []int{v.first}
	for _, word := range wordsOf(text) {
		tokens = v.appendPieces(tokens, word)
	}
	return append(tokens[:min(len(tokens), mostTokens-1)], v.last)
}

// Pieces returns how many tokens a word takes, or 0 if the model cannot read it. A common word takes one.
func (v *vocabulary) Pieces(word string) int {
	var pieces []int
	for _, part := range wordsOf(word) {
		pieces = v.appendPieces(pieces, part)
	}
	if slices.Contains(pieces, v.unknown) {
		return 0
	}
	return len(pieces)
}

// appendPieces takes the longest known start of a word again and again.
func (v *vocabulary) appendPieces(tokens []int, word string) []int {
	const longestWord = 100
	before := len(tokens)
	if utf8.RuneCountInString(word) > longestWord {
		return append(tokens, v.unknown)
	}
	for prefix := ""; word != ""; prefix = "##" {
		end := len(word)
		for ; end > 0; end-- {
			if id, isKnown := v.ids[prefix+word[:end]]; isKnown {
				tokens = append(tokens, id)
				break
			}
		}
		if end == 0 {
			return append(tokens[:before], v.unknown)
		}
		word = word[end:]
	}
	return tokens
}

// wordsOf drops accents and case. Each sign and each Chinese character is a word.
func wordsOf(text string) []string {
	var spaced strings.Builder
	for _, r := range norm.NFD.String(text) {
		switch {
		case unicode.IsSpace(r):
			spaced.WriteByte(' ')
		case r == utf8.RuneError || unicode.In(r, unicode.Mn, unicode.Cc, unicode.Cf, unicode.Co):
		case unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r) || r >= '\u3400' && unicode.Is(unicode.Han, r):
			spaced.WriteString(" " + string(r) + " ")
		default:
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	return strings.Fields(spaced.String())
}
