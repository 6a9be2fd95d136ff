package note

import (
	"context"
	"strings"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/link"
	"beryl/internal/record/tree"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/tag"
)

// Get returns one note, or a part of it.
func Get(ctx context.Context, call *op.Call, in model.NotesGetInput) (model.Note, error) {
	found, err := call.Ahead.GetNoteToShow(ctx, in.ID)
	if err != nil {
		return model.Note{}, fault.IfMissing(err, "id", model.KindNote)
	}
	return presentPart(ctx, call, found.Note, in, found.IsMentioned)
}

// present returns a note as the caller sees it.
func present(ctx context.Context, call *op.Call, note db.Note) (model.Note, error) {
	found, err := call.DB.IsMentioned(ctx, []string{note.LinkKey}, note.ID)
	if err != nil {
		return model.Note{}, err
	}
	return presentPart(ctx, call, note, model.NotesGetInput{}, found.IsMentioned)
}

// presentPart looks for backlinks only if the note is mentioned by its title, or could be by an alias.
func presentPart(ctx context.Context, call *op.Call, note db.Note, asked model.NotesGetInput, mentioned bool) (model.Note, error) {
	presented := model.Note{
		ID: note.ID, Title: note.Title, Body: note.Body, ParentID: note.ParentID, ProjectID: note.ProjectID, Tags: tag.Union(note.Tags, note.TextTags),
		Version: note.Version, CreatedAt: call.Local(note.CreatedAt), UpdatedAt: call.Local(note.UpdatedAt),
	}
	read, err := cutToPart(&presented, asked, call.Caller.Brief)
	if err != nil {
		return presented, err
	}
	if read == (span{0, len(note.Body)}) || call.Writes() {
		textOf(note).Show(call)
	} else if err := textOf(note).ShowPart(ctx, call, read.start, read.end); err != nil {
		return presented, err
	}
	folder, err := tree.Titles(ctx, call, note.ParentID)
	if err != nil {
		return presented, err
	}
	presented.Path = strings.Join(append(folder, note.Title), "/")
	if presented.Links, err = link.From(ctx, call, note); err != nil {
		return presented, err
	}
	presented.Backlinks = []model.Backlink{}
	mentioned = mentioned || markdown.MayHaveAliases(note.Body)
	if mentioned && !optional.Or(false, asked.WithoutBacklinks) {
		presented.Backlinks, err = link.To(ctx, call, note.ID)
	}
	return presented, err
}
