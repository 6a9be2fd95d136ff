// Package routine is what happens to routines and their runs.
package routine

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/history"
	"beryl/internal/op"
	"beryl/internal/search"
)

// lock loads a routine that the caller is about to change or start.
func lock(ctx context.Context, call *op.Call, id uuid.UUID) (db.Routine, error) {
	routine, err := call.DB.LockRoutine(ctx, id)
	if err != nil {
		return routine, fault.IfMissing(err, "id", model.KindRoutine)
	}
	return routine, call.Authorize(ctx, routine.ProjectID)
}

func fields(routine db.Routine) history.Fields {
	return history.Fields{"title": routine.Title, "steps": routine.Steps, "project_id": routine.ProjectID}
}

// record puts a stored change in the history and the search index. before is nil for a new routine.
func record(ctx context.Context, call *op.Call, before history.Fields, routine db.Routine) error {
	call.Record(history.Entry{
		Kind: model.KindRoutine, RecordID: routine.ID, ProjectID: routine.ProjectID, Version: routine.Version,
		Fields: history.Diff(before, fields(routine)),
	})
	var steps strings.Builder
	for _, step := range routine.Steps {
		steps.WriteString(step.Title + "\n")
	}
	return search.Index(ctx, call, search.Document{
		Kind: model.KindRoutine, ID: routine.ID, Project: routine.ProjectID, Names: []string{routine.Title}, Text: steps.String(),
	})
}

func present(call *op.Call, routine db.Routine, runningRun *uuid.UUID) model.Routine {
	return model.Routine{
		ID: routine.ID, Title: routine.Title, ProjectID: routine.ProjectID, Steps: routine.Steps, RunningRunID: runningRun,
		Version: routine.Version, CreatedAt: call.Local(routine.CreatedAt), UpdatedAt: call.Local(routine.UpdatedAt),
	}
}
