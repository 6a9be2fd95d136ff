package trash

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/search"
)

// kindTrash is what the history says was emptied. No token reads such an entry.
const kindTrash model.Kind = "trash"

// EmptyOwn is Empty for a person in the app.
func EmptyOwn(ctx context.Context, call *op.LoginCall, _ model.NoInput) (emptied model.Erasure, err error) {
	err = call.AdministerWorkspace(ctx, func(admin *op.Admin) (err error) {
		emptied, err = Empty(ctx, admin, call.Membership)
		return err
	})
	return emptied, err
}

// Empty erases, with their history, the deleted records in the places that a member of a workspace
// owns. No token can do it.
func Empty(ctx context.Context, admin *op.Admin, member db.Membership) (emptied model.Erasure, err error) {
	workspace := member.WorkspaceID
	if err := cmp.Or(op.LockNoteTree.Take(ctx, admin.DB, workspace), op.LockTaskTree.Take(ctx, admin.DB, workspace)); err != nil { // as undo does
		return emptied, err
	}
	records, err := admin.DB.ListErasable(ctx, workspace, member.Role == model.RoleOwner, member.UserID)
	var ids []uuid.UUID
	for _, record := range records {
		if !record.IsInUse {
			ids = append(ids, record.ID)
		}
	}
	if emptied = (model.Erasure{Erased: len(ids), FilesInUse: len(records) - len(ids)}); err != nil || len(ids) == 0 {
		return emptied, err
	}
	changes, err := admin.DB.EraseHistory(ctx, workspace, ids)
	if err != nil {
		return emptied, err
	}
	if err := admin.DB.EraseEmptyChanges(ctx, workspace, changes); err != nil {
		return emptied, err
	}
	if err := admin.DB.EraseRecords(ctx, workspace, ids); err != nil {
		return emptied, err
	}
	if err := search.PackAll(ctx, admin.DB, workspace); err != nil { // their words wait there to be dropped
		return emptied, err
	}
	return emptied, admin.Record(ctx, workspace,
		history.Entry{Kind: kindTrash, RecordID: member.UserID, Fields: history.Diff(nil, history.Fields{"erased": len(ids)})})
}
