package file

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record/trash"
)

// Delete moves a file to the trash.
func Delete(ctx context.Context, call *op.Call, in model.FileInput) (model.Deletion, error) {
	if err := call.Later.ShareTrees(ctx); err != nil { // or its note's deletion could take it a second time
		return model.Deletion{}, err
	}
	if _, err := lock(ctx, call, in.ID); err != nil {
		return model.Deletion{}, err
	}
	if err := AuthorizeRemoval(ctx, call, in.ID); err != nil {
		return model.Deletion{}, err
	}
	return trash.Put(ctx, call, in.ID)
}

// AuthorizeRemoval checks the caller's scope if a live page serves one of some files.
func AuthorizeRemoval(ctx context.Context, call *op.Call, ids ...uuid.UUID) error {
	public, err := call.DB.AnyFileIsPublic(ctx, ids)
	if err == nil && public {
		return call.AuthorizePublicChange("A public page serves a file that this removes")
	}
	return err
}
