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
	if !isTag(string(name)) {
		return ""
	}
	return string(name)
}

func findTag(m *Mentions, before rune, line []byte) int {
	name := cutTag(before, line)
	if name == "" {
		return 0
	}
	m.Tags = append(m.Tags, name)
	return len("#") + len(name)
}

func isTag(name string) bool {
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
