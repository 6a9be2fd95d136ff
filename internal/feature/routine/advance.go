package routine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/rules/runplan"
)

// Advance ends a run's current step, or the run.
func Advance(ctx context.Context, call *op.Call, in model.RoutinesAdvanceInput) (model.Run, error) {
	routine, before, err := lockRunning(ctx, call, in.ID)
	if err != nil {
		return model.Run{}, err
	}
	if current := len(before.Outcomes) + 1; in.Step != nil && *in.Step != current {
		return model.Run{}, fault.New(model.ErrorCodeVersionConflict,
			"step is %d, but the run is at step %d, counted from 1, so nothing changed. routines_get shows the run.", *in.Step, current).At("step")
	}
	after, at := before, now()
	if action := optional.Or(model.RunActionComplete, in.Action); action == model.RunActionStop || len(after.Steps) == 0 {
		after.EndedAt = &at
	} else {
		status := map[model.RunAction]model.StepStatus{model.RunActionComplete: model.StepStatusDone, model.RunActionSkip: model.StepStatusSkipped}[action]
		after.Outcomes = append(slices.Clip(after.Outcomes), runplan.Outcome{Status: status, At: at})
		settle(&after, at)
	}
	saved, err := record.Runs.Update(ctx, call, record.Run{Run: before, Routine: routine}, record.Run{Run: after, Routine: routine})
	return presentRun(call, saved.Run, routine.Title), err
}

// lockRunning takes the id of a routine or of its run.
func lockRunning(ctx context.Context, call *op.Call, id uuid.UUID) (db.Routine, db.Run, error) {
	routineID := id
	if named, err := call.DB.GetRun(ctx, id); err == nil {
		routineID = named.RoutineID
	} else if !errors.Is(err, pgx.ErrNoRows) {
		return db.Routine{}, db.Run{}, err
	}
	routine, err := record.Routines.Open(ctx, call, routineID)
	if err != nil {
		return routine, db.Run{}, err
	}
	running, err := call.DB.ListRunningRuns(ctx, []uuid.UUID{routine.ID}, time.Now())
	if err != nil {
		return routine, db.Run{}, err
	} else if len(running) == 0 || id != routineID && id != running[0].Run.ID {
		return routine, db.Run{}, fault.New(model.ErrorCodeNotRunning,
			"No such run is going: it has ended, was left alone for hours, or never began. routines_start begins one.")
	}
	return routine, running[0].Run, nil
}
