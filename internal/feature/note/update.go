package note

import (
	"context"
	"slices"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/rules/tag"
)

// Update changes the fields that were sent.
func Update(ctx context.Context, call *op.Call, in model.NotesUpdateInput) (model.Note, error) {
	return answer(ctx, call, update, in)
}

func update(ctx context.Context, call *op.Call, in model.NotesUpdateInput) (written, error) {
	clears := func(field model.NoteClearable) bool { return slices.Contains(in.Clear, field) }
	if in.Title != nil || in.ParentID != nil || in.ProjectID != nil || clears(model.NoteClearableParentID) || clears(model.NoteClearableProjectID) {
		if err := record.Rearrange(ctx, call, model.KindNote); err != nil {
			return written{}, err
		}
	}
	before, err := open(ctx, call, in.ID)
	if err != nil {
		return written{}, err
	}
	if err := call.Overwrite(model.KindNote, in.ID, before.Version, in.IfVersion); err != nil {
		return written{}, err
	}

	after := before
	after.Title = optional.Or(before.Title, in.Title)
	after.Tags = tag.Union(optional.List(before.Tags, in.Tags, clears(model.NoteClearableTags)))
	if after.Body, err = optional.Text("body", before.Body, in.Body, clears(model.NoteClearableBody), in); err != nil {
		return written{}, err
	}
	if in.Body != nil && after.Body != before.Body {
		if err := checkReadWhole(call, "body", len(before.Body), in.Confirm); err != nil {
			return written{}, err
		}
	}
	if in.Body != nil || clears(model.NoteClearableBody) {
		if after.Body, err = textOf(before).Overwrite(ctx, call, after.Body, in.IfVersion); err != nil {
			return written{}, err
		}
	}
	after.ParentID = optional.Clearable(before.ParentID, in.ParentID, clears(model.NoteClearableParentID))
	after.ProjectID = optional.Clearable(before.ProjectID, in.ProjectID, clears(model.NoteClearableProjectID))
	return save(ctx, call, before, after)
}
