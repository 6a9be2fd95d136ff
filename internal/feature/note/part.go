package note

import (
	"fmt"
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/rules/markdown"
)

// A text past longestWhole comes to a model in pages, which are smaller to leave room for an outline.
const longestWhole, pageSize = 40_000, 32_000

// cursor is where a page starts in the text being read. The checksum is of all before it, so that
// pages read in turn always add up to one version of that text.
type cursor struct{ Offset, Checksum uint32 }

func cursorAt(text string, offset int) cursor {
	return cursor{uint32(offset), crc32.ChecksumIEEE([]byte(text[:offset]))}
}

type span struct{ start, end int }

// cutToPart leaves in a note's body the section and the page that were asked for. It returns the span
// that the caller has then read, which takes in the earlier pages.
func cutToPart(note *model.Note, asked model.NotesGetInput, paged bool) (span, error) {
	if asked.Section == nil && asked.Cursor == nil && (!paged || len(note.Body) <= longestWhole) {
		return span{0, len(note.Body)}, nil
	}
	sections := markdown.Sections(note.Body)
	text, name, again, top := note.Body, "the note", "", 0
	if asked.Section != nil {
		found, err := markdown.FindSection(sections, "section", *asked.Section)
		if err != nil {
			return span{}, err
		}
		text, name, again, top = note.Body[found.Start:found.End], "one section", "the same section and ", found.Start
	}
	start, err := startOf(text, asked.Cursor)
	if err != nil {
		return span{}, err
	}
	end := len(text)
	if paged && len(text) > longestWhole {
		end = start + pageLength(text[start:])
		note.Outline = markdown.Outline(sections, top+start)
	}
	partial := fmt.Sprintf("body is bytes %d to %d of the %d in %s.", start, end, len(text), name)
	if end < len(text) {
		note.NextCursor = paging.Encode(cursorAt(text, end))
		partial += " For the rest call notes_get with " + again + "next_cursor as cursor, or with a section from outline."
	}
	note.Body, note.Partial = text[start:end], new(partial+" Change it with notes_edit; never send a part as body.")
	return span{top, top + end}, nil
}

func startOf(text string, sent *string) (int, error) {
	var from cursor
	if sent == nil {
		return 0, nil
	} else if err := paging.Decode(*sent, &from); err != nil {
		return 0, err
	}
	start := int(from.Offset)
	if start > len(text) || cursorAt(text, start) != from || start < len(text) && !utf8.RuneStart(text[start]) {
		return 0, fault.Invalid("cursor", "is for another text, or the pages before it have changed. Leave it out to start again.")
	}
	return start, nil
}

// pageLength counts bytes as JSON spells them, and ends at a line if one ends in the page's second half.
func pageLength(text string) int {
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

// checkReadWhole keeps a model from saving one page of a text over all of it.
func checkReadWhole(call *op.Call, field string, size int, confirm *bool) error {
	if !call.Caller.Brief || size <= longestWhole || optional.Or(false, confirm) {
		return nil
	}
	return fault.New(model.ErrorCodeConfirmRequired, "%s would replace %d bytes, which come in several pages, so nothing changed. "+
		"Change a part with notes_edit, or if this is meant to replace them all, send confirm: true.", field, size).At(field)
}
