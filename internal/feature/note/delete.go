package note

import (
	"context"
	"slices"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/feature/file"
	"beryl/internal/feature/publish"
	"beryl/internal/op"
	"beryl/internal/record/trash"
	"beryl/internal/record/tree"
)

// Delete moves a note to the trash with the notes and files below it, and takes their pages offline.
func Delete(ctx context.Context, call *op.Call, in model.NotesDeleteInput) (model.Deletion, error) {
	if err := call.Later.LockTrees(ctx); err != nil {
		return model.Deletion{}, err
	}
	note, err := lock(ctx, call, in.ID)
	if err != nil {
		return model.Deletion{}, err
	}
	if err := op.CheckVersion(note.Version, in.IfVersion); err != nil {
		return model.Deletion{}, err
	}
	notes, files, err := tree.Branch(ctx, call, note.ID)
	if err != nil {
		return model.Deletion{}, err
	}
	if err := call.Later.LockNotes(ctx, notes); err != nil { // so that none is being published
		return model.Deletion{}, err
	}
	if err := publish.TakeDown(ctx, call, notes, optional.Or(false, in.ConfirmTakedown)); err != nil {
		return model.Deletion{}, err
	}
	unused, err := file.KeepUsed(ctx, call, files, notes, note.ParentID)
	if err != nil {
		return model.Deletion{}, err
	}
	deletion, err := trash.Put(ctx, call, slices.Concat(notes, unused)...)
	deletion.FilesKept = optional.UnlessZero(len(files) - len(unused))
	return deletion, err
}
