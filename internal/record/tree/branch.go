package tree

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
)

// Branch is all that is nested in some notes or tasks.
type Branch struct {
	// Below has parents before their children, and goes so many Levels down.
	Below  []uuid.UUID
	Levels int
	// Files are under the notes themselves or any below them.
	Files []db.FilesUnderRow
}

// BranchOf returns what is nested in some records as it is now.
func BranchOf(ctx context.Context, call *op.Call, kind model.Kind, tops ...uuid.UUID) (branch Branch, err error) {
	descendants, err := call.DB.Descendants(ctx, kind, tops)
	for _, descendant := range descendants {
		branch.Below, branch.Levels = append(branch.Below, descendant.ID), descendant.Depth
	}
	if err == nil && kind == model.KindNote {
		branch.Files, err = call.DB.FilesUnder(ctx, slices.Concat(tops, branch.Below))
	}
	return branch, err
}

// LockBranch is BranchOf for records that the call has locked. Nothing joins the branch until the call ends.
// Whoever adds a child shares its parent, so the branch is read again until locking it has waited for no such call.
func LockBranch(ctx context.Context, call *op.Call, kind model.Kind, tops ...uuid.UUID) (Branch, error) {
	hold := map[model.Kind]func(context.Context, []uuid.UUID) error{model.KindNote: call.DB.HoldNotes, model.KindTask: call.DB.HoldTasks}[kind]
	var locked []uuid.UUID
	for {
		branch, err := BranchOf(ctx, call, kind, tops...)
		if err != nil || slices.Equal(branch.Below, locked) {
			return branch, err
		} else if err := hold(ctx, branch.Below); err != nil {
			return branch, err
		}
		locked = branch.Below
	}
}

// FileIDs lists those of the files.
func (b Branch) FileIDs() []uuid.UUID {
	ids := make([]uuid.UUID, len(b.Files))
	for i, file := range b.Files {
		ids[i] = file.ID
	}
	return ids
}
