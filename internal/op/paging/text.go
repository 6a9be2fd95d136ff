package paging

import (
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"beryl/internal/base/fault"
)

// LongestWhole is the most of a text that comes to a model at once. A longer one comes in pages, which are smaller to leave room for an outline.
const LongestWhole, pageSize = 40_000, 32_000

// textCursor is where a page starts in the text being read. The checksum is of all before it, so that
// pages read in turn always add up to one version of that text.
type textCursor struct{ Offset, Checksum uint32 }

func cursorAt(text string, offset int) textCursor {
	return textCursor{uint32(offset), crc32.ChecksumIEEE([]byte(text[:offset]))}
}

// TextCursor returns the cursor of the page that starts at an offset.
func TextCursor(text string, offset int) *string { return Encode(cursorAt(text, offset)) }

// TextStart returns where the page starts that a cursor names. Nil names the first.
func TextStart(text string, sent *string) (int, error) {
	var from textCursor
	if sent == nil {
		return 0, nil
	} else if err := Decode(*sent, &from); err != nil {
		return 0, err
	}
	start := int(from.Offset)
	if start > len(text) || cursorAt(text, start) != from || start < len(text) && !utf8.RuneStart(text[start]) {
		return 0, fault.Invalid("cursor", "is for another text, or the pages before it have changed. Leave it out to start again.")
	}
	return start, nil
}

// TextLength returns that of a text's first page. It counts bytes as JSON spells them, and ends at a line if one ends in the page's second half.
func TextLength(text string) int {
	size := 0
	for at, r := range text {
		switch size += utf8.RuneLen(r); {
		case strings.ContainsRune("\n\r\t\"\\", r):
			size++
		case r < ' ':
			size += len("u0000")
		}
		if size <= pageSize {
			continue
		} else if line := strings.LastIndexByte(text[:at], '\n'); line > at/2 {
			return line + 1
		}
		return at
	}
	return len(text)
}
