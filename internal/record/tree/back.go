package tree

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// MoveBack checks a record's return to an earlier place, and takes along what is below it.
func MoveBack(ctx context.Context, call *op.Call, kind model.Kind, id uuid.UUID, from, to Place) error {
	move := Move{Kind: kind, ID: id, Parent: to.Parent, Project: to.Project, ClearParent: to.Parent == nil, ClearProject: to.Project == nil}
	_, err := move.Apply(ctx, call, from)
	if refusal, refused := errors.AsType[*fault.Error](err); refused && refusal.Reply.Field != nil { // it speaks of arguments
		return fault.Obstacle("It cannot go back, because the parent or project that it had is gone or has moved.")
	}
	return err
}

// MoveExposes reports whether somebody would come to see a record, or an index to list a page in it,
// if it went from one project to another.
func MoveExposes(ctx context.Context, call *op.Call, kind model.Kind, id uuid.UUID, from, to *uuid.UUID) (bool, error) {
	if Same(from, to) {
		return false, nil
	}
	if more, err := call.DB.HasOtherReaders(ctx, to, from, false); more || err != nil {
		return more, err
	}
	below, _, err := Below(ctx, call, kind, id)
	if err != nil {
		return false, err
	}
	return call.DB.MoveChangesAnIndex(ctx, append(below, id), nil, to)
}

// Readmits reports whether the parent of a record in the trash can take it back. It cannot if it has
// gone to another project, or too deep. One that is in the trash too is an obstacle.
func Readmits(ctx context.Context, call *op.Call, record db.Record) (bool, error) {
	if record.ParentID == nil {
		return true, nil
	}
	kind := record.Kind
	if kind == model.KindFile {
		kind = model.KindNote
	}
	lineage, err := call.DB.Lineage(ctx, kind, []uuid.UUID{*record.ParentID})
	if err != nil || len(lineage) > 0 {
		return err == nil && Same(lineage[0].ProjectID, record.ProjectID) && checkDepth(len(lineage)+1) == nil, err
	}
	return false, call.WithTrash(ctx, func() error {
		if _, err := call.DB.GetRecord(ctx, *record.ParentID, []string{string(kind)}); !errors.Is(err, pgx.ErrNoRows) {
			return cmp.Or[error](err, fault.Obstacle("Its parent is in the trash. Restore that first."))
		}
		return nil
	})
}

// CheckChildless is an obstacle if anything is nested in a record.
func CheckChildless(ctx context.Context, call *op.Call, kind model.Kind, id uuid.UUID) error {
	below, _, err := Below(ctx, call, kind, id)
	if err == nil && len(below) == 0 && kind == model.KindNote {
		below, err = call.DB.FilesUnder(ctx, []uuid.UUID{id})
	}
	if err == nil && len(below) > 0 {
		return fault.Obstacle("Other records are nested in it, so it is kept.")
	}
	return err
}
