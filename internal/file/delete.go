package file

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/history"
	"beryl/internal/op"
)

// Delete hides a file. Its content stays, because its history holds no copy.
func Delete(ctx context.Context, call *op.Call, in model.FileInput) (model.File, error) {
	file, err := call.DB.DeleteFile(ctx, in.ID)
	if err != nil {
		return model.File{}, fault.IfMissing(err, "id", model.KindFile)
	}
	// A refusal rolls the delete back.
	if err := call.Authorize(ctx, file.ProjectID); err != nil {
		return model.File{}, err
	}
	call.Record(history.Entry{
		Kind: model.KindFile, RecordID: file.ID, ProjectID: file.ProjectID, Version: file.Version,
		Fields: history.Diff(nil, history.Fields{"deleted_at": history.Instant(file.DeletedAt)}),
	})
	public, err := call.DB.FileIsPublic(ctx, file.ID)
	if err == nil && public {
		err = call.AuthorizePublicChange("A public page serves this file")
	}
	return present(call, file), err
}
