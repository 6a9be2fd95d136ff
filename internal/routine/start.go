package routine

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/history"
	"beryl/internal/op"
	"beryl/internal/when"
)

// Start begins a run, or returns the one that is going. The routine's lock makes starts take turns.
func Start(ctx context.Context, call *op.Call, in model.RoutinesStartInput) (model.Run, error) {
	var finishBy *time.Time
	if in.FinishBy != nil {
		instant, err := when.Instant("finish_by", *in.FinishBy, call.Caller.Zone)
		if err != nil {
			return model.Run{}, err
		}
		finishBy = &instant
	}
	routine, err := lock(ctx, call, in.ID)
	if err != nil {
		return model.Run{}, err
	}
	run, err := call.DB.GetRunningRun(ctx, routine.ID)
	if errors.Is(err, pgx.ErrNoRows) {
		run, err = call.DB.CreateRun(ctx, db.CreateRunParams{ID: op.NewID(), RoutineID: routine.ID, Steps: routine.Steps, FinishBy: finishBy})
		call.Record(history.Entry{
			Kind: model.KindRun, RecordID: run.ID, ProjectID: routine.ProjectID, Version: run.Version,
			Fields: history.Diff(nil, history.Fields{"routine_id": routine.ID, "steps": run.Steps, "finish_by": history.Instant(finishBy)}),
		})
	}
	return model.Run{
		ID: run.ID, RoutineID: run.RoutineID, Steps: run.Steps, Version: run.Version,
		StartedAt: call.Local(run.StartedAt), FinishBy: call.LocalOrNil(run.FinishBy),
	}, err
}
