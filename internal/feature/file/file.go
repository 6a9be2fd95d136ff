// Package file is what happens to uploaded files.
package file

import (
	"context"
	"encoding/hex"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// Get returns one file's details.
func Get(ctx context.Context, call *op.Call, in model.FileInput) (model.File, error) {
	file, err := call.DB.GetFile(ctx, in.ID)
	return present(call, file), fault.IfMissing(err, "id", model.KindFile)
}

// lock loads a file that the caller is about to change.
func lock(ctx context.Context, call *op.Call, id uuid.UUID) (db.File, error) {
	file, err := call.DB.LockFile(ctx, id)
	if err != nil {
		return file, fault.IfMissing(err, "id", model.KindFile)
	}
	return file, call.Authorize(ctx, file.ProjectID)
}

func fields(file *db.File) history.Fields {
	return history.Fields{
		"name": &file.Name, "content_type": &file.ContentType, "size": &file.Size, "parent_id": &file.ParentID, "project_id": &file.ProjectID,
	}
}

func present(call *op.Call, file db.File) model.File {
	return model.File{
		ID: file.ID, Name: file.Name, ContentType: file.ContentType, Size: file.Size, Sha256: hex.EncodeToString(file.Sha256),
		ParentID: file.ParentID, ProjectID: file.ProjectID,
		Version: file.Version, CreatedAt: call.Local(file.CreatedAt), UpdatedAt: call.Local(file.UpdatedAt),
	}
}
