package markdown

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

var (
	// Either may have been cut off at the end.
	anyWikilink    = regexp.MustCompile(`!?\[\[(?:[^\[\]|]*\|)?([^\[\]]*)(?:\]\]?|$)`)
	anyDestination = regexp.MustCompile(`(?:!?\[([^\[\]]*))?\]\([^()\s]*(?: "[^"]*")?(?:\)|$)`)
	leftovers      = strings.NewReplacer("`", "", "]]", "")
)

// Prose returns any stretch of a text on one line and without its commonest markup. It is for a snippet, so it does not parse.
func Prose(stretch string) string {
	if strings.Contains(stretch, "[[") {
		stretch = anyWikilink.ReplaceAllString(stretch, "$1")
	}
	if strings.Contains(stretch, "](") {
		stretch = anyDestination.ReplaceAllString(stretch, "$1")
	}
	var words []string
	for line := range strings.Lines(leftovers.Replace(stretch)) {
		isOpening := true
		for word := range strings.FieldsSeq(line) {
			if isOpening = isOpening && strings.Trim(word, "#>-*|:") == ""; !isOpening {
				words = append(words, withoutEmphasis(word))
			}
		}
	}
	return strings.Join(words, " ")
}

// withoutEmphasis takes marks off a word's ends only, so that a == b and x**2 stay.
func withoutEmphasis(word string) string {
	if !strings.ContainsAny(word, "*~=") {
		return word
	}
	bare := strings.TrimRight(word, ".,:;!?)")
	punctuation := word[len(bare):]
	for _, mark := range []string{"**", "~~", "=="} {
		bare = cmp.Or(strings.TrimSuffix(strings.TrimPrefix(bare, mark), mark), bare)
	}
	return bare + punctuation
}

// PropertiesAsProse returns those that have a value other than an address, as "author: Ann, Bo · rating: 7".
func PropertiesAsProse(text string) string {
	var parts []string
	for _, property := range Properties(text) {
		if property.Values != nil && !strings.Contains(property.Values[0], "://") {
			parts = append(parts, property.Name+": "+strings.Join(property.Values, ", "))
		}
	}
	return Prose(strings.Join(parts, " · "))
}

// HeadingAbove returns the last heading that starts before an offset, or "". Of all blocks it knows only fenced code.
func HeadingAbove(text string, offset int) (heading string) {
	at, isCode := FrontmatterOf(text).Body, false
	for line := range strings.Lines(text[at:]) {
		if at > offset {
			break
		}
		if at += len(line); strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			isCode = !isCode
		} else if !isCode && line[0] == '#' && strings.HasPrefix(strings.TrimLeft(line, "#"), " ") {
			heading = line
		}
	}
	return Prose(fmt.Sprintf("%.200s", heading))
}
