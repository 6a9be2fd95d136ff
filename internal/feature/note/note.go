// Package note is what happens to notes.
package note

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/link"
	"beryl/internal/record/search"
	"beryl/internal/record/seen"
	"beryl/internal/record/tree"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/tag"
)

// derive fills in the columns that follow from a note's title, body and tags, and returns its links.
func derive(note *db.Note) (link.Set, error) {
	mentions := markdown.Scan(note.Body)
	links, err := link.SetOf(mentions)
	if err != nil {
		return links, err
	}
	note.LinkKey = link.Key(note.Title)
	note.Tags, note.TextTags, err = tag.Tidy(note.Tags, mentions.Tags, "body")
	return links, err
}

func fields(note *db.Note) history.Fields {
	return history.Fields{
		"title": &note.Title, "body": (*history.Text)(&note.Body), "tags": &note.Tags,
		"parent_id": &note.ParentID, "project_id": &note.ProjectID,
	}
}

func textOf(note db.Note) seen.Text {
	return seen.Of(model.KindNote, note.ID, note.Version, "body", (*history.Text)(&note.Body))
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
func record(ctx context.Context, call *op.Call, before history.Fields, note db.Note) error {
	call.Record(entryOf(before, note))
	if before == nil {
		return search.IndexNew(ctx, call, documentOf(note))
	}
	return search.Index(ctx, call, documentOf(note))
}

func entryOf(before history.Fields, note db.Note) history.Entry {
	return history.Entry{Kind: model.KindNote, RecordID: note.ID, ProjectID: note.ProjectID, Version: note.Version, Fields: history.Diff(before, fields(&note))}
}

func documentOf(note db.Note) search.Document {
	return search.Document{
		Kind: model.KindNote, ID: note.ID, ProjectID: note.ProjectID, Title: note.Title, Text: note.Body, Tags: note.Tags, TextTags: note.TextTags,
	}
}
