package note

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/link"
	"beryl/internal/rules/tag"
)

// Get returns one note, or a part of it.
func Get(ctx context.Context, call *op.Call, in model.NotesGetInput) (model.Note, error) {
	found, err := call.DB.GetNoteToShow(ctx, !optional.Or(false, in.WithoutBacklinks), call.Caller.TokenID, in.ID)
	if err != nil {
		return model.Note{}, fault.IfMissing(err, "id", model.KindNote)
	}
	note := db.Note{
		ID: found.ID, ProjectID: found.ProjectID, ParentID: found.ParentID, Folders: found.Folders, Title: found.Title, Body: found.Body,
		Tags: found.Tags, TextTags: found.TextTags, Links: found.Links, Version: found.Version, CreatedAt: found.CreatedAt, UpdatedAt: found.UpdatedAt,
	}
	presented, read, err := present(call, note, db.GetNoteLinksRow{Resolved: found.Resolved, Backlinks: found.Backlinks}, in)
	switch {
	case err != nil, found.IsRemembered:
	case read == span{0, len(note.Body)}:
		textOf(note).Show(call)
	default:
		err = textOf(note).ShowPart(ctx, call, read.start, read.end)
	}
	return presented, err
}

// presentWritten is for a write that has finished.
func presentWritten(ctx context.Context, call *op.Call, note db.Note) (model.Note, error) {
	links, err := call.DB.GetNoteLinks(ctx, note.ID)
	if err != nil {
		return model.Note{}, err
	}
	textOf(note).Show(call)
	presented, _, err := present(call, note, links, model.NotesGetInput{})
	return presented, err
}

// present returns a note as the caller sees it, and the span of its body that they have then read.
func present(call *op.Call, note db.Note, links db.GetNoteLinksRow, asked model.NotesGetInput) (model.Note, span, error) {
	presented := model.Note{
		ID: note.ID, Title: note.Title, Path: pathOf(note.Folders, note.Title), Body: note.Body, ParentID: note.ParentID, ProjectID: note.ProjectID,
		Tags: tag.Union(note.Tags, note.TextTags), Links: make([]model.Link, len(note.Links)), Backlinks: []model.Backlink{},
		Version: note.Version, CreatedAt: call.Local(note.CreatedAt), UpdatedAt: call.Local(note.UpdatedAt),
	}
	var resolved []model.Link
	if err := cmp.Or(decode(links.Resolved, &resolved), decode(links.Backlinks, &presented.Backlinks)); err != nil {
		return presented, span{}, err
	}
	byKey := make(map[string]model.Link, len(resolved))
	for _, each := range resolved {
		byKey[each.Target] = each
	}
	for i, target := range note.Links {
		presented.Links[i] = byKey[link.Key(target)]
		presented.Links[i].Target = target
	}
	read, err := cutToPart(&presented, asked, call.Caller.Brief)
	return presented, read, err
}

func decode(list []byte, into any) error {
	if list == nil {
		return nil
	}
	return json.Unmarshal(list, into)
}
