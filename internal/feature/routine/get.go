package routine

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
)

// Get returns one routine.
func Get(ctx context.Context, call *op.Call, in model.RoutineInput) (model.Routine, error) {
	routine, err := call.DB.GetRoutine(ctx, in.ID)
	if err != nil {
		return model.Routine{}, fault.IfMissing(err, "id", model.KindRoutine)
	}
	presented, err := presentWithRun(ctx, call, routine)
	if err != nil || presented.Run != nil {
		return presented, err
	}
	ended, err := call.DB.ListLastRun(ctx, routine.ID)
	for _, run := range ended {
		presented.LastRun = new(presentRun(call, run, routine.Title))
	}
	return presented, err
}

func presentWithRun(ctx context.Context, call *op.Call, routine db.Routine) (model.Routine, error) {
	runs, err := Running(ctx, call, []uuid.UUID{routine.ID})
	if len(runs) == 0 {
		return present(call, routine, nil), err
	}
	presented := present(call, routine, &runs[0].ID)
	presented.Run = &runs[0]
	return presented, err
}

func present(call *op.Call, routine db.Routine, runningRun *uuid.UUID) model.Routine {
	stepsOf(routine).Show(call)
	return model.Routine{
		ID: routine.ID, Title: routine.Title, ProjectID: routine.ProjectID, Steps: routine.Steps, RunningRunID: runningRun,
		Version: routine.Version, CreatedAt: call.Local(routine.CreatedAt), UpdatedAt: call.Local(routine.UpdatedAt),
	}
}
