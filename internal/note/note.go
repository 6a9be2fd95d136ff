// Package note is what happens to notes.
package note

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/history"
	"beryl/internal/link"
	"beryl/internal/markdown"
	"beryl/internal/op"
	"beryl/internal/search"
	"beryl/internal/tag"
	"beryl/internal/tree"
)

// reading is what a note's body says about it.
type reading struct {
	links   link.Set
	aliases []string
}

// derive fills in the columns that follow from a note's title, body and tags.
func derive(note *db.Note) (reading, error) {
	mentions := markdown.Scan(note.Body)
	links, err := link.SetOf(mentions)
	if err != nil {
		return reading{}, err
	}
	note.LinkKey = link.Key(note.Title)
	note.Tags, note.TextTags, err = tag.Tidy(note.Tags, mentions.Tags, "body")
	return reading{links, mentions.Aliases}, err
}

func fields(note *db.Note) history.Fields {
	return history.Fields{
		"title": &note.Title, "body": (*history.Text)(&note.Body), "tags": &note.Tags,
		"parent_id": &note.ParentID, "project_id": &note.ProjectID,
	}
}

func placeOf(note db.Note) tree.Place {
	return tree.Place{Parent: note.ParentID, Project: note.ProjectID}
}

// lock loads a note that the caller is about to change.
func lock(ctx context.Context, call *op.Call, id uuid.UUID) (db.Note, error) {
	note, err := call.DB.LockNote(ctx, id)
	if err != nil {
		return note, fault.IfMissing(err, "id", model.KindNote)
	}
	return note, call.Authorize(ctx, note.ProjectID)
}

// record puts a stored change in the history and the search index. before is nil for a new note.
func record(ctx context.Context, call *op.Call, before history.Fields, note db.Note, read reading) error {
	call.Record(history.Entry{
		Kind: model.KindNote, RecordID: note.ID, ProjectID: note.ProjectID, Version: note.Version,
		Fields: history.Diff(before, fields(&note)),
	})
	return index(ctx, call, note, read)
}

func index(ctx context.Context, call *op.Call, note db.Note, read reading) error {
	return search.Index(ctx, call, search.Document{
		Kind: model.KindNote, ID: note.ID, Project: note.ProjectID,
		Names: slices.Concat([]string{note.Title}, read.aliases, note.Tags), Text: note.Body, Tags: slices.Concat(note.Tags, note.TextTags),
	})
}
