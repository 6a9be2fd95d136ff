package record

import (
	"context"
	"slices"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op/history"
	"beryl/internal/record/link"
	"beryl/internal/record/search"
	"beryl/internal/record/tree"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/tag"
)

// Notes declares notes.
var Notes = &Kind[db.Note]{
	Name: model.KindNote, nestsUnder: model.KindNote,
	Fields: func(n *db.Note) history.Fields {
		return history.Fields{"title": &n.Title, "body": (*history.Text)(&n.Body), "tags": &n.Tags, "parent_id": &n.ParentID, "project_id": &n.ProjectID}
	},
	columns: func(n *db.Note) columns {
		return columns{
			id: &n.ID, title: &n.Title, version: &n.Version, project: &n.ProjectID, parent: &n.ParentID,
			createdAt: &n.CreatedAt, updatedAt: &n.UpdatedAt, deletedAt: &n.DeletedAt,
		}
	},
	lock: (*db.Queries).LockNotes, derive: deriveNote, store: storeNote,
	document: func(n *db.Note) search.Document {
		return search.Document{Text: n.Body, Tags: n.Tags, TextTags: n.TextTags, Aliases: n.Aliases, Properties: n.Properties}
	},
	node: func(n *db.Note) *link.Node {
		return &link.Node{Aliases: n.Aliases, Links: n.Links, IsEmpty: n.Body == ""}
	},
}

// deriveNote is the one place where a write parses a note's body.
func deriveNote(before, note *db.Note) error {
	inText := note.TextTags
	if before == nil || before.Body != note.Body {
		if len(note.Body) > limit.NoteBody.Max {
			return fault.Over("", limit.NoteBody, "Put the rest in another note.")
		}
		mentions := markdown.Scan(note.Body)
		links, err := link.Distinct(mentions.Links)
		if err != nil {
			return err
		} else if len(mentions.Aliases) > limit.Aliases.Max {
			return fault.Over("body", limit.Aliases, "Remove some from its frontmatter.")
		}
		note.Links, note.Aliases, inText = links, append([]string{}, mentions.Aliases...), mentions.Tags
		note.Embeds, _ = link.Distinct(mentions.Embeds) // they are among the links
		if note.Properties = mentions.Properties; note.Properties == nil {
			note.Properties = []byte("{}")
		}
	}
	own, inText, err := tag.Tidy(note.Tags, inText, "body")
	if err == nil {
		note.LinkKey, note.Tags, note.TextTags = link.Key(note.Title), own, inText
	}
	return err
}

func storeNote(ctx context.Context, queries *db.Queries, before, n *db.Note) (err error) {
	if before == nil {
		before = &db.Note{}
		err = queries.CreateNote(ctx, db.CreateNoteParams{
			ID: n.ID, ProjectID: n.ProjectID, ParentID: n.ParentID, Title: n.Title, Body: n.Body, Tags: n.Tags, TextTags: n.TextTags,
			LinkKey: n.LinkKey, Folders: n.Folders, Links: n.Links, Aliases: n.Aliases, WasFolder: n.WasFolder, CreatedAt: n.CreatedAt, UpdatedAt: n.UpdatedAt,
			Properties: n.Properties, Embeds: n.Embeds,
		})
	} else {
		update := db.UpdateNoteParams{
			ID: n.ID, ProjectID: n.ProjectID, ParentID: n.ParentID, Title: n.Title, Tags: n.Tags, TextTags: n.TextTags,
			LinkKey: n.LinkKey, Links: n.Links, Aliases: n.Aliases, Version: n.Version, UpdatedAt: n.UpdatedAt, DeletedAt: n.DeletedAt,
			Properties: n.Properties, Embeds: n.Embeds,
		}
		if n.Body != before.Body {
			update.Body = new(n.Body)
		}
		// Only a note that gets a place knows its folders: a note above it may have been renamed since it was read.
		if !tree.Same(n.ParentID, before.ParentID) || before.DeletedAt != nil {
			update.Folders = n.Folders
		}
		err = queries.UpdateNote(ctx, update)
	}
	if err != nil || slices.Equal(before.Aliases, n.Aliases) {
		return err
	}
	return queries.SetAliases(ctx, n.ID, link.Keys(n.Aliases))
}
