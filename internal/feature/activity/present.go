package activity

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// How many records of a change are shown, and how many characters of diff they share.
const (
	recordsInList, textInList = 10, 2000
	recordsAlone              = 200
)

func present(ctx context.Context, call *op.Call, changes []db.Change, in model.ChangesListInput) ([]model.Change, error) {
	asked := db.ListChangeRecordsParams{Kinds: call.Caller.ReadableKinds(), RecordID: in.RecordID, Most: recordsInList, Allowance: textInList}
	if in.ID != nil {
		asked.Most, asked.Allowance = recordsAlone, 2*limit.NoteBody.Max
	}
	presented, byID := make([]model.Change, len(changes)), map[uuid.UUID]*model.Change{}
	for i, change := range changes {
		presented[i] = model.Change{
			ID: change.ID, Operation: change.Operation, At: call.Local(change.At), Records: []model.ChangedRecord{},
			Actor: model.Actor{User: change.UserEmail, Token: change.TokenName, TokenID: change.TokenID},
		}
		asked.ChangeIDs, byID[change.ID] = append(asked.ChangeIDs, change.ID), &presented[i]
	}
	rows, err := call.DB.ListChangeRecords(ctx, asked)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		record, err := presentRecord(ctx, call, row)
		if err != nil {
			return nil, err
		}
		change := byID[row.ChangeID]
		change.Records, change.RecordCount = append(change.Records, record), row.Total
	}
	if err := markUndone(ctx, call, presented); in.RecordID == nil || err != nil {
		return presented, err
	}
	wider, err := call.DB.ListChangesBeyond(ctx, asked.ChangeIDs, *in.RecordID, asked.Kinds)
	for _, id := range wider {
		byID[id].ReachesFurther = new(true)
	}
	return presented, err
}

func presentRecord(ctx context.Context, call *op.Call, row db.ListChangeRecordsRow) (model.ChangedRecord, error) {
	record := model.ChangedRecord{Type: row.Kind, ID: row.RecordID, Title: &row.Title, Version: row.Version, Action: model.ChangeActionUpdated}
	var changes map[string]history.Change
	err := json.Unmarshal(row.Fields, &changes)
	switch deletion := changes[history.Deleted]; {
	case row.Version == 1:
		record.Action = model.ChangeActionCreated
	case deletion.To != nil:
		record.Action = model.ChangeActionDeleted
	case deletion.From != nil:
		record.Action = model.ChangeActionRestored
	}
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		if err != nil || name == history.Deleted || history.IsInternal(name) {
			continue
		}
		field, change := model.FieldChange{Field: name}, changes[name]
		if change.Edits != nil {
			field.Diff = new(change.Unified())
		} else if field.From, err = presentValue(ctx, call, name, change.From); err == nil {
			field.To, err = presentValue(ctx, call, name, change.To)
		}
		record.Fields = append(record.Fields, field)
	}
	return record, err
}

// presentValue shows a value as the record itself would.
func presentValue(ctx context.Context, call *op.Call, field string, value any) (any, error) {
	text, _ := value.(string)
	switch {
	case value == nil:
	case field == "password":
		return "(set)", nil
	case field == "repeat":
		return value.(map[string]any)["text"], nil
	case field == "page_id":
		if visible, err := call.DB.VisibleNotes(ctx, []uuid.UUID{uuid.MustParse(text)}); len(visible) == 0 {
			return nil, err
		}
	case strings.HasSuffix(field, "_at"), field == "finish_by":
		if instant, err := time.Parse(time.RFC3339Nano, text); err == nil {
			return call.Local(instant), nil
		}
	}
	return value, nil
}
