package undo

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/feature/note"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// restorable are the fields that go back with a version. Where a record lives and who sees it stay as they are.
var restorable = map[model.Kind][]string{
	model.KindNote:    {"title", "body", "tags"},
	model.KindTask:    {"title", "notes", "tags", "priority", "due_on", "scheduled_at", "duration_minutes", "repeat"},
	model.KindRoutine: {"title", "steps"},
	model.KindProject: {"name", "description"},
}

// CanRestore reports whether records of a kind have versions to go back to.
func CanRestore(kind model.Kind) bool { return restorable[kind] != nil }

// Restore gives a record the content that it had at a version, whatever has been done to it since.
func Restore(ctx context.Context, call *op.Call, in model.ChangesRestoreInput) (model.Restoration, error) {
	if err := call.Later.LockTrees(ctx); err != nil { // an earlier title is a rename
		return model.Restoration{}, err
	}
	record, err := openToRestore(ctx, call, in)
	if err != nil {
		return model.Restoration{}, err
	}
	wanted := record.Fields().State()
	now := history.Version{Kind: record.Kind, ID: record.ID, Number: record.Version, State: wanted}
	earlier, err := now.Rewind(ctx, call.DB, in.Version, nil)
	if err != nil {
		return model.Restoration{}, err
	}
	restored := model.Restoration{Type: record.Kind, ID: record.ID, Version: record.Version, Fields: []string{}}
	for _, field := range earlier.State.Differences(wanted) {
		if slices.Contains(restorable[record.Kind], field) {
			wanted[field], restored.Fields = earlier.State[field], append(restored.Fields, field)
		}
	}
	if len(restored.Fields) == 0 {
		return restored, nil
	}
	if err := record.Fields().Set(wanted); err != nil {
		return restored, err
	}
	restored.Version++
	if note, isNote := record.record.(*note.Undoable); isNote {
		return restored, note.Rewrite(ctx, call)
	}
	return restored, record.Save(ctx, call)
}

func openToRestore(ctx context.Context, call *op.Call, in model.ChangesRestoreInput) (opened, error) {
	var kinds []string
	for kind := range restorable {
		if call.Caller.Reads(kind) || call.Caller.Holds(op.WriteScope(kind)) {
			kinds = append(kinds, string(kind))
		}
	}
	found, err := call.DB.GetRecord(ctx, in.RecordID, kinds)
	if err != nil {
		return opened{}, fault.IfMissing(err, "record_id", fault.AnyKind)
	}
	if err := call.AlsoNeeds(op.WriteScope(found.Kind), "The record is a "+string(found.Kind)); err != nil {
		return opened{}, err
	}
	record, err := open(ctx, call, key{found.Kind, found.ID})
	if err != nil {
		return record, err
	} else if record.DeletedAt != nil { // since it was found
		return record, fault.NotFound("record_id", fault.AnyKind)
	}
	if _, err = call.DB.GetChangeOfVersion(ctx, found.ID, found.Kind, in.Version); errors.Is(err, pgx.ErrNoRows) {
		err = fault.Invalid("version", "is not one that you can see of this %s. changes_list with its record_id shows them.", found.Kind)
	}
	return record, err
}
