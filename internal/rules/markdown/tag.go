package markdown

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"beryl/gen/limit"
)

// cutTag returns the name of the #tag at the start of a line, or "". After a word or a slash, # is
// part of a name such as C#, or of a URL.
func cutTag(before rune, line []byte) string {
	if !unicode.IsSpace(before) && !strings.ContainsRune("*~=|>", before) {
		return ""
	}
	name := line[len("#"):]
	if end := bytes.IndexFunc(name, endsTag); end >= 0 {
		name = name[:end]
	}
	if !IsTag(string(name)) {
		return ""
	}
	return string(name)
}

func findTag(s *scan, before rune, line []byte) int {
	name := cutTag(before, line)
	if name == "" {
		return 0
	}
	if s.Tags = append(s.Tags, name); s.locatedTag != nil {
		s.locatedTag(s.at, name)
	}
	return len("#") + len(name)
}

// IsTag reports whether a text can spell a name as a tag.
func IsTag(name string) bool {
	notDigit := func(r rune) bool { return !unicode.IsDigit(r) }
	return strings.ContainsFunc(name, notDigit) && !strings.ContainsFunc(name, endsTag) &&
		utf8.RuneCountInString(name) <= limit.Tag.Max
}

func endsTag(r rune) bool {
	const zeroWidthJoiner, zeroWidthNonJoiner = '\u200d', '\u200c'
	isEmoji := r > unicode.MaxLatin1 && unicode.In(r, unicode.So, unicode.Sk)
	return !unicode.In(r, unicode.L, unicode.N, unicode.M) && !strings.ContainsRune("_-/", r) &&
		!isEmoji && r != zeroWidthJoiner && r != zeroWidthNonJoiner
}

// Retag gives the tags in a text's body the names that rename returns. One that gets "" loses its #.
func Retag(text string, rename func(name string) string) string {
	var edited strings.Builder
	start, copied := FrontmatterOf(text).Body, 0
	mentions := Mentions{locatedTag: func(at int, name string) {
		spelt := "#" + rename(name)
		if spelt == "#" {
			spelt = name
		}
		edited.WriteString(text[copied:start+at] + spelt)
		copied = start + at + len("#") + len(name)
	}}
	mentions.scanBody(text[start:])
	return edited.String() + text[copied:]
}
