package note

import (
	"context"
	"slices"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/tree"
	"beryl/internal/rules/tag"
)

// Update changes the fields that were sent.
func Update(ctx context.Context, call *op.Call, in model.NotesUpdateInput) (model.Note, error) {
	clears := func(field model.NoteClearable) bool { return slices.Contains(in.Clear, field) }
	move := tree.Move{
		Kind: model.KindNote, ID: in.ID, Parent: in.ParentID, Project: in.ProjectID,
		ClearParent: clears(model.NoteClearableParentID), ClearProject: clears(model.NoteClearableProjectID),
	}
	if move.Relocates() || in.Title != nil { // renames take turns too, as each may rewrite the other's note
		if err := call.Later.LockTrees(ctx); err != nil {
			return model.Note{}, err
		}
	}
	before, err := lock(ctx, call, in.ID)
	if err != nil {
		return model.Note{}, err
	}
	if err := call.Overwrite(model.KindNote, in.ID, before.Version, in.IfVersion); err != nil {
		return model.Note{}, err
	}

	after := before
	after.Title = optional.Or(before.Title, in.Title)
	after.Tags = tag.Union(optional.List(before.Tags, in.Tags, clears(model.NoteClearableTags)))
	if after.Body, err = optional.Text("body", before.Body, in.Body, clears(model.NoteClearableBody), in); err != nil {
		return model.Note{}, err
	}
	if in.Body != nil && after.Body != before.Body {
		if err := checkReadWhole(call, "body", len(before.Body), in.Confirm); err != nil {
			return model.Note{}, err
		}
	}
	if in.Body != nil || clears(model.NoteClearableBody) {
		if after.Body, err = textOf(before).Overwrite(ctx, call, after.Body, in.IfVersion); err != nil {
			return model.Note{}, err
		}
	}
	place, err := move.Apply(ctx, call, placeOf(before))
	if err != nil {
		return model.Note{}, err
	}
	after.ParentID, after.ProjectID = place.Parent, place.Project
	return rewrite(ctx, call, before, after)
}
