package file

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/record/tree"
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
	if err := tree.CheckNoteVisible(ctx, call, "parent_id", in.ParentID); err != nil {
		return list, err
	}
	files, err := call.DB.ListFiles(ctx, db.ListFilesParams{
		BeforeTime: asked.Before.Time, BeforeID: asked.Before.ID, ProjectID: in.ProjectID, ParentID: in.ParentID, RowLimit: asked.Rows(),
	})
	if err != nil {
		return list, err
	}
	files, list.NextCursor = paging.Cut(asked, files, func(file db.File) paging.Position {
		return paging.Position{Time: file.CreatedAt, ID: file.ID}
	})
	list.Files, list.Count = make([]model.File, len(files)), len(files)
	for i, file := range files {
		list.Files[i] = present(call, file)
	}
	list.Total, err = asked.Total(len(files), list.NextCursor, func() (int, error) { return call.DB.CountFiles(ctx, in.ProjectID, in.ParentID) })
	return list, err
}
