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
	call.Record(history.Entry{
		Kind: model.KindFile, RecordID: file.ID, ProjectID: file.ProjectID, Version: file.Version,
		Fields: history.Diff(nil, history.Fields{"deleted_at": history.Instant(file.DeletedAt)}),
	})
	return present(call, file), call.Authorize(ctx, file.ProjectID) // a refusal rolls the delete back
}
