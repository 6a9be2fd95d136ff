package note

import (
	"fmt"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/rules/markdown"
)

type span struct{ start, end int }

// cutToPart leaves in a note's body the section and the page that were asked for. It returns the span
// that the caller has then read, which takes in the earlier pages.
func cutToPart(note *model.Note, asked model.NotesGetInput, paged bool) (span, error) {
	if asked.Section == nil && asked.Cursor == nil && (!paged || len(note.Body) <= paging.LongestWhole) {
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
	start, err := paging.TextStart(text, asked.Cursor)
	if err != nil {
		return span{}, err
	}
	end := len(text)
	if paged && len(text) > paging.LongestWhole {
		end = start + paging.TextLength(text[start:])
		note.Outline = markdown.Outline(sections, top+start)
	}
	partial := fmt.Sprintf("body is bytes %d to %d of the %d in %s.", start, end, len(text), name)
	if end < len(text) {
		note.NextCursor = paging.TextCursor(text, end)
		partial += " For the rest call notes_get with " + again + "next_cursor as cursor, or with a section from outline."
	}
	note.Body, note.Partial = text[start:end], new(partial+" Change it with notes_edit; never send a part as body.")
	return span{top, top + end}, nil
}

// checkReadWhole keeps a model from saving one page of a text over all of it.
func checkReadWhole(call *op.Call, field string, size int, confirm *bool) error {
	if !call.Caller.Brief || size <= paging.LongestWhole || optional.Or(false, confirm) {
		return nil
	}
	return fault.New(model.ErrorCodeConfirmRequired, "%s would replace %d bytes, which come in several pages, so nothing changed. "+
		"Change a part with notes_edit, or if this is meant to replace them all, send confirm: true.", field, size).At(field)
}
