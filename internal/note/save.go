package note

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/link"
	"beryl/internal/op"
	"beryl/internal/tree"
)

// save stores a changed note, and keeps the links from it and to it right.
func save(ctx context.Context, call *op.Call, before, after db.Note, read reading) (model.Note, error) {
	keys, err := keysAtStake(ctx, call, before, after, read)
	if err != nil {
		return model.Note{}, err
	}
	if err := link.Hold(ctx, call, keys); err != nil {
		return model.Note{}, err
	}
	after, err = call.DB.UpdateNote(ctx, db.UpdateNoteParams{
		ID: after.ID, ProjectID: after.ProjectID, ParentID: after.ParentID,
		Title: after.Title, Body: after.Body, Tags: after.Tags, TextTags: after.TextTags, LinkKey: after.LinkKey,
	})
	if err != nil {
		return model.Note{}, err
	}
	folder, err := folderOf(ctx, call, after)
	if err != nil {
		return model.Note{}, err
	}
	if err := link.Save(ctx, call, after.ID, folder, read.links); err != nil {
		return model.Note{}, err
	}
	if keys != nil {
		if err := link.Attract(ctx, call, after.ID, keys); err != nil {
			return model.Note{}, err
		}
	}
	if err := record(ctx, call, fields(before), after, read); err != nil {
		return model.Note{}, err
	}
	return present(ctx, call, after, folder)
}

// keysAtStake returns the keys of the links that a change could break or attract; nil for an
// ordinary edit. A new title or place changes the path of everything below the note too.
func keysAtStake(ctx context.Context, call *op.Call, before, after db.Note, read reading) ([]string, error) {
	affected := []uuid.UUID{before.ID}
	moved := before.LinkKey != after.LinkKey || !tree.Same(before.ParentID, after.ParentID) || !tree.Same(before.ProjectID, after.ProjectID)
	if moved {
		below, _, err := tree.Below(ctx, call, model.KindNote, before.ID)
		if err != nil {
			return nil, err
		}
		affected = append(affected, below...)
	}
	oldKeys, err := call.DB.LinkKeys(ctx, affected, moved)
	if err != nil {
		return nil, err
	}
	newKeys := read.links.Keys(after.Title)
	mayChangeFolder := (before.Body == "") != (after.Body == "")
	if !moved && !mayChangeFolder && sameSet(oldKeys, newKeys) {
		return nil, nil
	}
	return append(oldKeys, newKeys...), nil
}

func sameSet(a, b []string) bool {
	sorted := func(keys []string) []string { return slices.Compact(slices.Sorted(slices.Values(keys))) }
	return slices.Equal(sorted(a), sorted(b))
}
