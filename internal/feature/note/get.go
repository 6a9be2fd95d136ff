package note

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/tag"
)

// Get returns one note, or a part of it.
func Get(ctx context.Context, call *op.Call, in model.NotesGetInput) (model.Note, error) {
	found, err := call.DB.GetNoteToShow(ctx, call.Caller.TokenID, !optional.Or(false, in.WithoutBacklinks), in.ID)
	if err != nil {
		return model.Note{}, fault.IfMissing(err, "id", model.KindNote)
	}
	note := db.Note{
		ID: found.ID, ProjectID: found.ProjectID, ParentID: found.ParentID, Folders: found.Folders, Title: found.Title, Body: found.Body,
		Tags: found.Tags, TextTags: found.TextTags, Links: found.Links, Version: found.Version, CreatedAt: found.CreatedAt, UpdatedAt: found.UpdatedAt,
	}
	presented, read, err := present(call, note, neighbours{Written: found.Written, IDs: found.IDs, Titles: found.Titles, AreFiles: found.AreFiles}, in)
	switch {
	case err != nil, found.IsRemembered:
	case read == span{0, len(note.Body)}:
		textOf(note).Show(call)
	default:
		err = textOf(note).ShowPart(ctx, call, read.start, read.end)
	}
	return presented, err
}

// present returns a note as the caller sees it, and the span of its body that they have then read.
func present(call *op.Call, note db.Note, around neighbours, asked model.NotesGetInput) (model.Note, span, error) {
	presented := model.Note{
		ID: note.ID, Title: note.Title, Path: pathOf(note.Folders, note.Title), Body: note.Body, ParentID: note.ParentID, ProjectID: note.ProjectID,
		Tags: tag.Union(note.Tags, note.TextTags), Links: around.links(note.Links), Backlinks: around.backlinks(),
		Version: note.Version, CreatedAt: call.Local(note.CreatedAt), UpdatedAt: call.Local(note.UpdatedAt),
	}
	read, err := cutToPart(&presented, asked, call.Caller.Brief)
	return presented, read, err
}
