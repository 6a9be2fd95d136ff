// Package trash holds deleted records, which row-level security hides, until undo restores them or a person erases them.
package trash

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// Put moves records of any kinds to the trash. Parents come first in ids, and so last in the history,
// which undo reads backwards.
func Put(ctx context.Context, call *op.Call, ids ...uuid.UUID) (model.Deletion, error) {
	if err := set(ctx, call, ids, new(time.Now()), history.Change{To: true}); err != nil {
		return model.Deletion{}, err
	}
	return model.Deletion{ID: ids[0], Trashed: len(ids), ChangeID: call.ChangeID}, call.Later.RemoveIndexed(ctx, ids)
}

// Take brings one record back. Its feature puts it in the search index again.
func Take(ctx context.Context, call *op.Call, id uuid.UUID) error {
	return set(ctx, call, []uuid.UUID{id}, nil, history.Change{From: true})
}

// SetParent changes where a record in the trash will come back to.
func SetParent(ctx context.Context, call *op.Call, record db.Record, parent *uuid.UUID) error {
	call.Record(history.Entry{
		Kind: record.Kind, RecordID: record.ID, ProjectID: record.ProjectID, Version: record.Version + 1,
		Fields: history.Diff(history.Fields{"parent_id": record.ParentID}, history.Fields{"parent_id": parent}),
	})
	return call.WithTrash(ctx, func() error { return call.DB.SetParentInTrash(ctx, parent, record.ID) })
}

func set(ctx context.Context, call *op.Call, ids []uuid.UUID, deletedAt *time.Time, change history.Change) error {
	return call.WithTrash(ctx, func() error {
		rows, err := call.DB.SetTrashed(ctx, deletedAt, ids)
		byID := make(map[uuid.UUID]db.SetTrashedRow, len(rows))
		for _, row := range rows {
			byID[row.ID] = row
		}
		for _, id := range slices.Backward(ids) {
			call.Record(history.Entry{
				Kind: byID[id].Kind, RecordID: id, ProjectID: byID[id].ProjectID, Version: byID[id].Version,
				Fields: map[string]history.Change{history.Deleted: change},
			})
		}
		return err
	})
}
