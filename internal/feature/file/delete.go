package file

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Delete moves a file to the trash.
func Delete(ctx context.Context, call *op.Call, in model.FileInput) (model.Deletion, error) {
	if _, err := record.Files.Open(ctx, call, in.ID); err != nil {
		return model.Deletion{}, err
	}
	return model.Deletion{ID: in.ID, Trashed: 1, ChangeID: call.ChangeID}, record.Trash(ctx, call, model.KindFile, in.ID)
}
