package undo

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record"
)

// restorable are the fields that go back with a version. Where a record lives and who sees it stay as they are.
var restorable = map[model.Kind][]string{
	model.KindNote:    {"title", "body", "tags"},
	model.KindTask:    {"title", "notes", "tags", "priority", "due_on", "scheduled_at", "duration_minutes", "repeat", "reminders"},
	model.KindRoutine: {"title", "steps"},
	model.KindProject: {"name", "description"},
}

// CanRestore reports whether records of a kind have versions to go back to.
func CanRestore(kind model.Kind) bool { return restorable[kind] != nil }

// Restore gives a record the content that it had at a version, whatever has been done to it since.
func Restore(ctx context.Context, call *op.Call, in model.ChangesRestoreInput) (model.Restoration, error) {
	stored, err := openToRestore(ctx, call, in)
	if err != nil {
		return model.Restoration{}, err
	}
	wanted := stored.Fields().State()
	now := history.Version{Kind: stored.Kind(), ID: stored.ID(), Number: stored.Version(), State: wanted}
	earlier, err := now.Rewind(ctx, call.DB, in.Version, nil)
	if err != nil {
		return model.Restoration{}, err
	}
	restored := model.Restoration{Type: stored.Kind(), ID: stored.ID(), Fields: []string{}}
	for _, field := range earlier.State.Differences(wanted) {
		if slices.Contains(restorable[stored.Kind()], field) {
			wanted[field], restored.Fields = earlier.State[field], append(restored.Fields, field)
		}
	}
	change := record.Edit(stored)
	if err := change.After.Fields().Set(wanted); err != nil {
		return restored, err
	}
	record.Lines(call).IsVerbatim = true
	err = record.Save(ctx, call, change)
	restored.Version = change.After.Version()
	return restored, err
}

func openToRestore(ctx context.Context, call *op.Call, in model.ChangesRestoreInput) (record.Record, error) {
	var kinds []string
	for kind := range restorable {
		if call.Caller.Reads(kind) || call.Caller.Holds(op.WriteScope(kind)) {
			kinds = append(kinds, string(kind))
		}
	}
	found, err := call.DB.GetRecord(ctx, in.RecordID, kinds)
	if err != nil {
		return nil, fault.IfMissing(err, "record_id", fault.AnyKind)
	}
	// An earlier title is a rename.
	if err := cmp.Or(call.AlsoNeeds(op.WriteScope(found.Kind), "The record is a "+string(found.Kind)), record.Rearrange(ctx, call, found.Kind)); err != nil {
		return nil, err
	}
	locked, err := record.Lock(ctx, call, found.Kind, found.ID)
	if locked[found.ID] == nil {
		return nil, cmp.Or[error](err, fault.NotFound("record_id", fault.AnyKind))
	} else if err := locked[found.ID].Authorize(ctx, call); err != nil {
		return nil, err
	}
	if _, err = call.DB.GetChangeOfVersion(ctx, found.ID, found.Kind, in.Version); errors.Is(err, pgx.ErrNoRows) {
		err = fault.Invalid("version", "is not one that you can see of this %s. changes_list with its record_id shows them.", found.Kind)
	}
	return locked[found.ID], err
}
