package file

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/paging"
)

// List returns a page of files.
func List(ctx context.Context, call *op.Call, in model.FilesListInput) (model.FileList, error) {
	var list model.FileList
	asked, err := paging.Of("files", in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return list, err
	}
	files, err := call.DB.ListFiles(ctx, db.ListFilesParams{
		BeforeTime: asked.Before.Time, BeforeID: asked.Before.ID, ProjectID: in.ProjectID, RowLimit: asked.Rows(),
	})
	files, list.NextCursor = paging.Cut(asked, files, func(file db.File) paging.Position {
		return paging.Position{Time: file.CreatedAt, ID: file.ID}
	})
	list.Files, list.Count = make([]model.File, len(files)), len(files)
	for i, file := range files {
		list.Files[i] = present(call, file)
	}
	return list, err
}
