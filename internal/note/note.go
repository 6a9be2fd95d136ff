// Package note is what happens to notes.
package note

import (
	"context"
	"slices"
	"strings"

	"beryl/gen/db"
	"beryl/gen/model"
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

func fields(note db.Note) history.Fields {
	return history.Fields{
		"title": note.Title, "body": history.Text(note.Body), "tags": note.Tags,
		"parent_id": note.ParentID, "project_id": note.ProjectID,
	}
}

// record puts a stored change in the history and the search index. before is nil for a new note.
func record(ctx context.Context, call *op.Call, before history.Fields, note db.Note, read reading) error {
	call.Record(history.Entry{
		Kind: model.KindNote, RecordID: note.ID, ProjectID: note.ProjectID, Version: note.Version,
		Fields: history.Diff(before, fields(note)),
	})
	return search.Index(ctx, call, search.Document{
		Kind: model.KindNote, ID: note.ID, Project: note.ProjectID,
		Names: slices.Concat([]string{note.Title}, read.aliases, note.Tags), Text: note.Body,
	})
}

func folderOf(ctx context.Context, call *op.Call, note db.Note) ([]string, error) {
	return tree.Titles(ctx, call, model.KindNote, note.ParentID)
}

// present returns a note as the caller sees it. folder is the titles above it.
func present(ctx context.Context, call *op.Call, note db.Note, folder []string) (model.Note, error) {
	links, err := link.From(ctx, call, note.ID)
	if err != nil {
		return model.Note{}, err
	}
	backlinks, err := link.To(ctx, call, note.ID)
	return model.Note{
		ID: note.ID, Title: note.Title, Path: strings.Join(append(folder, note.Title), "/"), Body: note.Body,
		ParentID: note.ParentID, ProjectID: note.ProjectID, Tags: tag.Union(note.Tags, note.TextTags),
		Links: links, Backlinks: backlinks,
		Version: note.Version, CreatedAt: call.Local(note.CreatedAt), UpdatedAt: call.Local(note.UpdatedAt),
	}, err
}
