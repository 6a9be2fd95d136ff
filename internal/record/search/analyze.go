package search

import (
	"cmp"
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"beryl/internal/base/textfold"
)

// longestTerm keeps a run of base64 or the like from swelling the index.
const longestTerm = 64

// word is a run of letters and digits. One in a script that is written without spaces may be a whole sentence.
type word struct {
	text     string
	at       int
	unspaced bool
}

func (w word) end() int { return w.at + len(w.text) }

func words(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		start, current := 0, separator
		for at, r := range text {
			if r < utf8.RuneSelf && asciiClasses[r] == current || r >= utf8.RuneSelf && current != separator && current.goesOnThrough(r) {
				continue
			}
			if next := classOf(r); next != current {
				if current != separator && !yield(word{text[start : at+signAfter(text[start:at], text[at:])], start, current == unspaced}) {
					return
				}
				start, current = at, next
			}
		}
		if current != separator {
			yield(word{text[start:], start, current == unspaced})
		}
	}
}

// signAfter is the length of the ++ or # that makes a letter the name of a language.
func signAfter(name, rest string) int {
	if len(name) != 1 || !unicode.IsLetter(rune(name[0])) {
		return 0
	}
	for _, sign := range []string{"++", "#"} {
		after, signed := strings.CutPrefix(rest, sign)
		if next, _ := utf8.DecodeRuneInString(after); signed && (!unicode.IsLetter(next) || classOf(next) == unspaced) {
			return len(sign)
		}
	}
	return 0
}

type class int

const (
	separator class = iota
	spaced
	unspaced
)

// goesOnThrough is true of what belongs to the character before it, and of what cannot be seen.
func (c class) goesOnThrough(r rune) bool {
	const halfwidthVoiced, halfwidthSemiVoiced, zeroWidthSpace = 'ﾞ', 'ﾟ', '\u200b'
	if r == zeroWidthSpace {
		return c == unspaced
	}
	return unicode.IsMark(r) || r == halfwidthVoiced || r == halfwidthSemiVoiced || textfold.IsInvisible(r)
}

// asciiClasses spare most characters the lookups of classOf.
var asciiClasses = func() (classes [utf8.RuneSelf]class) {
	for r := range classes {
		classes[r] = classOf(rune(r))
	}
	return classes
}()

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

// token is a term at its place in a text.
type token struct {
	term string
	mark byte
	// stop is true of a word too common to tell texts apart.
	stop bool
	// single is one character of an unspaced run. It stands outside the sequence of tokens.
	single bool
	// backwards is set for a word that may be a compound.
	backwards string
}

// analyser turns words into tokens. It remembers them, since stemming is most of the cost of indexing.
type analyser map[string][]token

// analysers pass from one write to the next, since most words are common ones.
var analysers = sync.Pool{New: func() any { return analyser{} }}

// mostRemembered bounds an analyser's memory. A full one is dropped, so that the words which it holds follow the texts.
const mostRemembered = 20_000

func (a analyser) keep() {
	if len(a) < mostRemembered {
		analysers.Put(a)
	}
}

// tokens returns a word's stem, or for an unspaced run each character and each pair of neighbours.
func (a analyser) tokens(w word) []token {
	if known, seen := a[w.text]; seen {
		return known
	}
	var tokens []token
	w.text = strings.Clone(w.text) // or what is remembered would hold the whole text
	if folded := textfold.Accents(w.text); !w.unspaced {
		tokens = []token{{term: stem(folded), stop: stopWords[folded]}}
		if isCompound(tokens[0].term) {
			tokens[0].backwards = backwards(tokens[0].term)
		}
	} else {
		characters := []rune(folded)
		for i, character := range characters {
			if i > 0 {
				tokens = append(tokens, token{term: string(characters[i-1 : i+1])})
			}
			tokens = append(tokens, token{term: string(character), single: true})
		}
	}
	for i := range tokens {
		tokens[i].mark = markOf(tokens[i].term)
	}
	if len(w.text) <= longestTerm && len(a) < mostRemembered {
		a[w.text] = tokens
	}
	return tokens
}

func clip(text string, most int) string { return strings.ToValidUTF8(text[:min(len(text), most)], "") }

// plain returns a text's words folded, each after a space and with one more at the end, so that a
// phrase is in a text if its plain form is in the text's. Each unspaced character counts as a word.
func plain(text string) string {
	var out strings.Builder
	out.Grow(len(text) + 2)
	for w := range words(text) {
		if folded := textfold.Accents(w.text); !w.unspaced {
			out.WriteByte(' ')
			out.WriteString(folded)
		} else {
			for _, character := range folded {
				out.WriteByte(' ')
				out.WriteRune(character)
			}
		}
	}
	out.WriteByte(' ')
	return out.String()
}

// The terms of whole names, of tags and of flags start with a character that no word has.

func nameTerm(name string) string {
	return "=" + clip(cmp.Or(strings.TrimSpace(plain(name)), strings.TrimSpace(textfold.Accents(name))), 4*longestTerm)
}

// flagTerm is for a word that is written after a minus, as in rm -rf.
func flagTerm(term string) string { return "-" + term }

func (w word) isFlagIn(text string) bool {
	before, signed := strings.CutSuffix(text[:w.at], "-")
	return signed && !w.unspaced && (strings.HasSuffix(before, " ") || strings.HasSuffix(before, "`"))
}

func tagTerm(name string) string {
	return "#" + strings.TrimRight(textfold.Case(strings.TrimLeft(strings.TrimSpace(name), "# ")), "/")
}
