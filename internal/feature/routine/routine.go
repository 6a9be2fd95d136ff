// Package routine is what happens to routines and their runs.
package routine

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/search"
	"beryl/internal/record/seen"
)

// lock loads a routine that the caller is about to change or start.
func lock(ctx context.Context, call *op.Call, id uuid.UUID) (db.Routine, error) {
	routine, err := call.DB.LockRoutine(ctx, id)
	if err != nil {
		return routine, fault.IfMissing(err, "id", model.KindRoutine)
	}
	return routine, call.Authorize(ctx, routine.ProjectID)
}

func fields(routine *db.Routine) history.Fields {
	return history.Fields{"title": &routine.Title, "steps": &routine.Steps, "project_id": &routine.ProjectID}
}

func stepsOf(routine db.Routine) seen.Text {
	return seen.Of(model.KindRoutine, routine.ID, routine.Version, "steps", routine.Steps)
}

func checkSteps(steps []model.Step) error {
	for i, step := range steps {
		if optional.Or(0, step.MinMinutes) > optional.Or(0, step.DurationMinutes) {
			return fault.InItem(fault.Invalid("min_minutes", "is more than duration_minutes. Send at most that."), "steps", i)
		}
	}
	return nil
}

// save stores a routine if it has changed, and returns it as it is stored.
func save(ctx context.Context, call *op.Call, before, after db.Routine) (db.Routine, error) {
	if history.Same(fields(&before), fields(&after)) {
		return before, nil
	}
	after, err := call.DB.UpdateRoutine(ctx, db.UpdateRoutineParams{ID: after.ID, ProjectID: after.ProjectID, Title: after.Title, Steps: after.Steps})
	if err != nil {
		return after, err
	}
	return after, record(ctx, call, fields(&before), after)
}

// record puts a stored change in the history and the search index. before is nil for a new routine.
func record(ctx context.Context, call *op.Call, before history.Fields, routine db.Routine) error {
	call.Record(history.Entry{
		Kind: model.KindRoutine, RecordID: routine.ID, ProjectID: routine.ProjectID, Version: routine.Version,
		Fields: history.Diff(before, fields(&routine)),
	})
	return index(ctx, call, routine)
}

func index(ctx context.Context, call *op.Call, routine db.Routine) error {
	var steps strings.Builder
	for _, step := range routine.Steps {
		steps.WriteString(step.Title + "\n")
	}
	return search.Index(ctx, call, search.Document{
		Kind: model.KindRoutine, ID: routine.ID, ProjectID: routine.ProjectID, Title: routine.Title, Text: steps.String(),
	})
}
