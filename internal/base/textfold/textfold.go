// Package textfold makes texts comparable.
package textfold

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Case returns the form in which two names are equal whatever their case and Unicode composition.
func Case(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(text)))
}

// Accents is Case with accents, ligatures and widths ignored as well.
func Accents(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	bare := strings.Map(dropAccent, cases.Fold().String(norm.NFKD.String(text)))
	return norm.NFC.String(undecomposed.Replace(bare))
}

// These letters carry their accent in their shape, so Unicode does not take it off. The Arabic ones are a stretch of the line, and forms that people type for each other.
var undecomposed = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe",
	"ـ", "", "ى", "ي", "ة", "ه", "ٱ", "ا", "ی", "ي", "ک", "ك")

// dropAccent drops the optional marks of European scripts, Hebrew and Arabic. In later scripts,
// such as Devanagari and kana, a mark makes another letter.
func dropAccent(r rune) rune {
	const endOfArabic = '\u06ff'
	if r <= endOfArabic && unicode.Is(unicode.Mn, r) || IsInvisible(r) {
		return -1
	}
	return r
}

// IsInvisible is true of soft hyphens, joiners, variation selectors and the like, which Accents drops.
func IsInvisible(r rune) bool {
	return r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}
