package activity

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// markUndone marks the changes whose every shown record has been taken back, by an undo that still stands.
func markUndone(ctx context.Context, call *op.Call, changes []model.Change) error {
	var ids []uuid.UUID
	for _, change := range changes {
		for _, record := range change.Records {
			ids = append(ids, record.ID)
		}
	}
	undos, err := call.DB.ListUndos(ctx, ids)
	type version struct {
		record uuid.UUID
		number int
	}
	isUndone := map[version]bool{}
	slices.SortFunc(undos, func(a, b db.ListUndosRow) int { return b.Version - a.Version })
	for _, undo := range undos {
		var undoes history.Undoes
		if err = cmp.Or(err, json.Unmarshal(undo.Undoes, &undoes)); isUndone[version{undo.RecordID, undo.Version}] {
			continue
		}
		for number := range undoes {
			isUndone[version{undo.RecordID, number}] = true
		}
	}
	for i, change := range changes {
		stands := func(record model.ChangedRecord) bool { return !isUndone[version{record.ID, record.Version}] }
		changes[i].Undone = optional.UnlessZero(len(change.Records) > 0 && !slices.ContainsFunc(change.Records, stands))
	}
	return err
}
