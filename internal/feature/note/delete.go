package note

import (
	"cmp"
	"context"
	"slices"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/feature/file"
	"beryl/internal/feature/publish"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/record/tree"
)

// Delete moves a note to the trash with the notes and files below it, and takes their pages offline.
func Delete(ctx context.Context, call *op.Call, in model.NotesDeleteInput) (model.Deletion, error) {
	note, err := record.Notes.OpenToRearrange(ctx, call, in.ID)
	if err = cmp.Or(err, op.CheckVersion(note.Version, in.IfVersion)); err != nil {
		return model.Deletion{}, err
	}
	branch, err := tree.LockBranch(ctx, call, model.KindNote, note.ID)
	if err != nil {
		return model.Deletion{}, err
	}
	notes := slices.Insert(branch.Below, 0, note.ID)
	if err := publish.TakeDown(ctx, call, notes, optional.Or(false, in.ConfirmTakedown)); err != nil {
		return model.Deletion{}, err
	}
	unused, err := file.KeepUsed(ctx, call, branch.FileIDs(), notes, note.ParentID)
	if err == nil {
		err = record.Trash(ctx, call, model.KindFile, unused...)
	}
	if err == nil {
		err = record.Trash(ctx, call, model.KindNote, notes...)
	}
	return model.Deletion{ID: note.ID, Trashed: len(notes) + len(unused), FilesKept: optional.UnlessZero(len(branch.Files) - len(unused)), ChangeID: call.ChangeID}, err
}
