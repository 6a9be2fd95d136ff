package record

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record/link"
	"beryl/internal/record/tree"
)

// carry takes all that is nested in a record along to its new project.
func carry(ctx context.Context, call *op.Call, change *Change) error {
	if change.cause != asked || !change.changesProject() {
		return nil
	}
	move := func(records []Record) error {
		changes := make([]*Change, len(records))
		for i, each := range records {
			changes[i] = &Change{Before: each, After: each.Copy(), cause: carried}
			*changes[i].After.columns().project = change.After.Place().Project
			if change.CarriedUndoes != nil {
				changes[i].Undoes = change.CarriedUndoes(each)
			}
			change.Carried = append(change.Carried, each.ID())
		}
		return Save(ctx, call, changes...)
	}
	if err := inBatches(ctx, call, change.After.Kind(), change.branch.Below, move); err != nil {
		return err
	}
	return inBatches(ctx, call, model.KindFile, change.branch.FileIDs(), move)
}

// renewPaths gives their new folders to the notes below those that have been renamed or moved. That makes no version.
func renewPaths(ctx context.Context, call *op.Call, changes []*Change) error {
	var tops []uuid.UUID
	hasNewParent := map[uuid.UUID]bool{}
	for _, change := range changes {
		if change.changesPath() {
			tops, hasNewParent[change.After.ID()] = append(tops, change.After.ID()), change.changesParent()
		}
	}
	if tops == nil {
		return nil
	}
	branch, err := tree.LockBranch(ctx, call, model.KindNote, tops...)
	if err != nil {
		return err
	}
	for _, file := range branch.Files {
		Links(call).Moved(&link.Node{ID: file.ID, Title: file.Name}, false)
	}
	if Lines(call).moved = append(Lines(call).moved, branch.Below...); branch.Below == nil {
		return nil
	}
	rows, err := call.DB.ListNoteNames(ctx, slices.Concat(tops, branch.Below))
	if err != nil {
		return err
	}
	notes := make(map[uuid.UUID]*db.ListNoteNamesRow, len(rows))
	for i := range rows {
		notes[rows[i].ID] = &rows[i]
	}
	for _, id := range branch.Below {
		note := notes[id]
		parent := notes[*note.ParentID]
		note.Folders, hasNewParent[id] = append(slices.Clip(parent.Folders), parent.Title), hasNewParent[id] || hasNewParent[parent.ID]
		Links(call).Moved(&link.Node{ID: id, Title: note.Title, Aliases: note.Aliases, Links: note.Links}, hasNewParent[id])
		if err := call.DB.SetFolders(ctx, id, note.Folders); err != nil {
			return err
		}
	}
	return nil
}
