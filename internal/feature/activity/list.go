// Package activity shows the history. internal/feature/undo takes it back.
package activity

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/rules/dates"
)

// List returns a page of changes to the families that the caller's token can read.
func List(ctx context.Context, call *op.Call, in model.ChangesListInput) (list model.ChangeList, err error) {
	asked, err := paging.Of("changes", in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	filter := db.ListChangesParams{
		BeforeTime: asked.Before.Time, BeforeID: asked.Before.ID, RowLimit: asked.Rows(),
		Operation: in.Operation, Kinds: call.Caller.ReadableKinds(),
	}
	if in.Actor != nil {
		filter.TokenID, filter.Actor = ReadActor(call, *in.Actor)
	}
	if filter.Since, err = dates.Moment("since", in.Since, call.Caller.Zone, dates.Earliest); err != nil {
		return list, err
	}
	if until, err := dates.Moment("until", in.Until, call.Caller.Zone, dates.Latest); err != nil {
		return list, err
	} else if until.Before(filter.BeforeTime) {
		filter.BeforeTime, filter.BeforeID = until, uuid.Nil
	}
	err = call.WithTrash(ctx, func() error {
		changes, err := fetch(ctx, call, filter, in)
		if err != nil {
			return err
		}
		changes, list.NextCursor = paging.Cut(asked, changes, func(change db.Change) paging.Position { return paging.Position{Time: change.At, ID: change.ID} })
		list.Count = len(changes)
		list.Changes, err = present(ctx, call, changes, in)
		return err
	})
	return list, err
}

func fetch(ctx context.Context, call *op.Call, filter db.ListChangesParams, in model.ChangesListInput) ([]db.Change, error) {
	if in.ID == nil && in.RecordID == nil {
		return call.DB.ListChanges(ctx, filter)
	}
	if in.RecordID != nil {
		if _, err := call.DB.GetRecord(ctx, *in.RecordID, filter.Kinds); err != nil {
			return nil, fault.IfMissing(err, "record_id", fault.AnyKind)
		}
	}
	if in.ID != nil {
		if _, err := call.DB.GetChange(ctx, *in.ID, filter.Kinds); err != nil {
			return nil, fault.IfMissing(err, "id", model.KindChange)
		}
	}
	return call.DB.ListChangesOf(ctx, db.ListChangesOfParams{
		ID: in.ID, RecordID: in.RecordID, Kinds: filter.Kinds, BeforeTime: filter.BeforeTime, BeforeID: filter.BeforeID, RowLimit: filter.RowLimit,
		Since: filter.Since, Operation: filter.Operation, TokenID: filter.TokenID, Actor: filter.Actor,
	})
}

// ReadActor returns the token's id that an actor argument stands for, or else the name that it is.
func ReadActor(call *op.Call, actor string) (token *uuid.UUID, name *string) {
	actor = strings.TrimSpace(actor)
	if actor == "me" {
		return &call.Caller.TokenID, nil
	} else if id, err := uuid.Parse(actor); err == nil {
		return &id, nil
	}
	return nil, &actor
}
