package trash

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/history"
	"beryl/internal/op"
	"beryl/internal/search"
)

// kindTrash is what the history says was emptied. No token reads such an entry.
const kindTrash model.Kind = "trash"

// Empty erases, with their history, the deleted records in the places that a member of a workspace
// owns, and returns how many there were. No operation leads here, so no token can do it.
func Empty(ctx context.Context, admin *op.Admin, member db.Membership) (erased int, err error) {
	workspace := member.WorkspaceID
	if err := admin.DB.LockTreesOf(ctx, workspace); err != nil { // as undo does
		return 0, err
	}
	records, err := admin.DB.ListErasable(ctx, workspace, member.Role == model.RoleOwner, member.UserID)
	if err != nil || len(records) == 0 {
		return 0, err
	}
	ids := make([]uuid.UUID, len(records))
	for i, record := range records {
		ids[i] = record.ID
	}
	changes, err := admin.DB.EraseHistory(ctx, workspace, ids)
	if err != nil {
		return 0, err
	}
	if err := admin.DB.EraseEmptyChanges(ctx, workspace, changes); err != nil {
		return 0, err
	}
	if err := admin.DB.EraseRecords(ctx, workspace, ids); err != nil {
		return 0, err
	}
	if err := search.PackAll(ctx, admin.DB, workspace); err != nil { // their words wait there to be dropped
		return 0, err
	}
	return len(ids), admin.Record(ctx, workspace,
		history.Entry{Kind: kindTrash, RecordID: member.UserID, Fields: history.Diff(nil, history.Fields{"erased": len(ids)})})
}
