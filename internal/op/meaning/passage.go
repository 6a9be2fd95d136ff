package meaning

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"regexp"
	"strings"

	"beryl/internal/rules/markdown"
)

const (
	// passageSize is about the most bytes that fit the model's 256 tokens.
	passageSize = 1000
	// mostPassages bounds the time that one record takes. The rest of it is found by its words.
	mostPassages = 100
)

// passage is a stretch of a record as the model reads it: as prose, after the record's title.
type passage struct {
	start int
	text  string
}

func (p passage) digest() int64 {
	sum := sha256.Sum256([]byte(p.text))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// Comments, HTML and addresses say little of a subject, and take many tokens.
var (
	unseen  = regexp.MustCompile(`(?s)%%.*?%%|<!--.*?-->|</?[a-zA-Z][^<>]*>`)
	address = regexp.MustCompile(` ?https?://\S+`)
)

// passagesOf cuts a text after its properties and at its headings, and a long section into even parts. So an edit leaves the other sections' passages as they were.
func passagesOf(title, text string) (all []passage) {
	add := func(start int, prose string) {
		if prose = address.ReplaceAllString(prose, ""); prose != "" && len(all) < mostPassages {
			all = append(all, passage{start, title + ": " + prose})
		}
	}
	add(0, fmt.Sprintf("%.*s", passageSize, markdown.PropertiesAsProse(text)))
	text = unseen.ReplaceAllStringFunc(text, func(found string) string { return strings.Repeat(" ", len(found)) }) // so that offsets hold
	start := markdown.FrontmatterOf(text).Body
	for _, next := range append(markdown.Sections(text), markdown.Section{Start: len(text)}) {
		for parts := (next.Start - start + passageSize - 1) / passageSize; parts > 0; parts-- {
			end := breakNear(text[:next.Start], start+(next.Start-start)/parts)
			add(start, markdown.Prose(strings.ToValidUTF8(text[start:end], "")))
			start = end
		}
	}
	if all == nil {
		return []passage{{0, title}}
	}
	return all
}

// breakNear returns the next end of a line or else of a word, if one is close.
func breakNear(text string, at int) int {
	const reach = 100
	for _, separator := range []byte{'\n', ' '} {
		if found := strings.IndexByte(text[at:min(at+reach, len(text))], separator); found >= 0 {
			return at + found + 1
		}
	}
	return at
}
