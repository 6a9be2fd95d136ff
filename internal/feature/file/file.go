// Package file is what happens to uploaded files.
package file

import (
	"context"
	"encoding/hex"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// Get returns one file's details.
func Get(ctx context.Context, call *op.Call, in model.FileInput) (model.File, error) {
	file, err := call.DB.GetFile(ctx, in.ID)
	return present(call, file), fault.IfMissing(err, "id", model.KindFile)
}

func present(call *op.Call, file db.File) model.File {
	return model.File{
		ID: file.ID, Name: file.Name, ContentType: file.ContentType, Size: file.Size, Sha256: hex.EncodeToString(file.Sha256),
		ParentID: file.ParentID, ProjectID: file.ProjectID,
		Version: file.Version, CreatedAt: call.Local(file.CreatedAt), UpdatedAt: call.Local(file.UpdatedAt),
	}
}
