// Package trash lists deleted records, which row-level security hides, and erases them for a person. Undo restores them.
package trash

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/paging"
)

// List returns a page of the trash, in the families that the caller's token can read.
func List(ctx context.Context, call *op.Call, in model.TrashListInput) (model.TrashList, error) {
	var (
		list model.TrashList
		rows []db.ListTrashRow
	)
	asked, err := paging.Of("trash", in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	err = call.WithTrash(ctx, func() (err error) {
		rows, err = call.DB.ListTrash(ctx, db.ListTrashParams{
			Kinds: call.Caller.ReadableKinds(), BeforeTime: asked.Before.Time, BeforeID: asked.Before.ID, RowLimit: asked.Rows(),
		})
		return err
	})
	rows, list.NextCursor = paging.Cut(asked, rows, func(row db.ListTrashRow) paging.Position { return paging.Position{Time: row.DeletedAt, ID: row.ID} })
	list.Records, list.Count = make([]model.TrashedRecord, len(rows)), len(rows)
	for i, row := range rows {
		list.Records[i] = model.TrashedRecord{
			Type: row.Kind, ID: row.ID, Title: &row.Title, ProjectID: row.ProjectID, DeletedAt: call.Local(row.DeletedAt), ChangeID: row.ChangeID,
		}
	}
	return list, err
}
