package note

import (
	"context"
	"slices"

	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/fault"
	"beryl/internal/history"
	"beryl/internal/op"
	"beryl/internal/tree"
)

// Update changes the fields that were sent.
func Update(ctx context.Context, call *op.Call, in model.NotesUpdateInput) (model.Note, error) {
	clears := func(field model.NoteClearable) bool { return slices.Contains(in.Clear, field) }
	move := tree.Move{
		Kind: model.KindNote, ID: in.ID, Parent: in.ParentID, Project: in.ProjectID,
		ClearParent: clears(model.NoteClearableParentID), ClearProject: clears(model.NoteClearableProjectID),
	}
	if err := move.Lock(ctx, call); err != nil {
		return model.Note{}, err
	}
	before, err := call.DB.LockNote(ctx, in.ID)
	if err != nil {
		return model.Note{}, fault.IfMissing(err, "id", model.KindNote)
	}
	if err := call.Authorize(ctx, before.ProjectID); err != nil {
		return model.Note{}, err
	}

	after := before
	after.Title = edit.Value(before.Title, in.Title)
	after.Tags = edit.List(before.Tags, in.Tags, clears(model.NoteClearableTags))
	if after.Body, err = edit.Text("body", before.Body, in.Body, clears(model.NoteClearableBody), in); err != nil {
		return model.Note{}, err
	}
	read, err := derive(&after)
	if err != nil {
		return model.Note{}, err
	}
	place, err := move.Apply(ctx, call, tree.Place{Parent: before.ParentID, Project: before.ProjectID})
	if err != nil {
		return model.Note{}, err
	}
	after.ParentID, after.ProjectID = place.Parent, place.Project

	if history.Same(fields(before), fields(after)) {
		return presentStored(ctx, call, before)
	}
	return save(ctx, call, before, after, read)
}
