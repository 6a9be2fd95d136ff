package link

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/rules/markdown"
)

// From lists a note's links as the caller sees them.
func From(ctx context.Context, call *op.Call, note db.Note) ([]model.Link, error) {
	if !markdown.MayLink(note.Body) {
		return []model.Link{}, nil
	}
	return from(ctx, call, note.ID)
}

func from(ctx context.Context, call *op.Call, note uuid.UUID) ([]model.Link, error) {
	rows, err := call.DB.ListLinks(ctx, note)
	links := make([]model.Link, len(rows))
	for i, row := range rows {
		switch {
		case row.NoteID != nil:
			links[i] = model.Link{Type: new(model.KindNote), ID: row.NoteID, Title: row.Title}
		case row.FileID != nil:
			links[i] = model.Link{Type: new(model.KindFile), ID: row.FileID, Title: row.Name}
		}
		links[i].Target = row.Target
	}
	return links, err
}

// To lists the other notes that link to a note.
func To(ctx context.Context, call *op.Call, note uuid.UUID) ([]model.Backlink, error) {
	rows, err := call.DB.ListBacklinks(ctx, note)
	backlinks := make([]model.Backlink, len(rows))
	for i, row := range rows {
		backlinks[i] = model.Backlink(row)
	}
	return backlinks, err
}
