package publish

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// Configure changes a page's settings, and leaves its text as it was published.
func Configure(ctx context.Context, call *op.Call, in model.PublicationUpdateInput) (model.Publication, error) {
	note, before, err := open(ctx, call, in.ID)
	if err != nil {
		return model.Publication{}, err
	}
	if !before.Online {
		return model.Publication{}, fault.New(model.ErrorCodeNotFound, "The note with this id is not published. Publish it first.").At("id")
	}
	if err := call.Overwrite(model.KindPublication, note.ID, before.Version, in.IfVersion); err != nil {
		return model.Publication{}, err
	}
	after := before
	if err := configure(ctx, call, &after, in); err != nil {
		return model.Publication{}, err
	}
	if err := save(ctx, call, before, after); err != nil {
		return model.Publication{}, err
	}
	page, err := stored(ctx, call, note)
	return *page, err
}
