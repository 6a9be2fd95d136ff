package routine

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/runplan"
)

// Start begins a run, or returns the one that is going. The routine's lock makes starts take turns.
func Start(ctx context.Context, call *op.Call, in model.RoutinesStartInput) (model.Run, error) {
	var finishBy *time.Time
	if in.FinishBy != nil {
		instant, err := dates.Instant("finish_by", *in.FinishBy, call.Caller.Zone)
		if err != nil {
			return model.Run{}, err
		}
		finishBy = &instant
	}
	routine, err := record.Routines.Open(ctx, call, in.ID)
	if err != nil {
		return model.Run{}, err
	}
	if running, err := Running(ctx, call, []uuid.UUID{routine.ID}); err != nil {
		return model.Run{}, err
	} else if len(running) > 0 {
		if finishBy != nil && !finishBy.Equal(optional.Or(time.Time{}, running[0].FinishBy)) {
			running[0].Notice = new(strings.TrimSpace("This run was going already, so it keeps its finish_by. " + optional.Or("", running[0].Notice)))
		}
		return running[0], nil
	}
	run := db.Run{RoutineID: routine.ID, Steps: routine.Steps, Outcomes: []runplan.Outcome{}, StartedAt: now(), FinishBy: finishBy}
	settle(&run, run.StartedAt)
	saved, err := record.Runs.Create(ctx, call, record.Run{Run: run, Routine: routine})
	return presentRun(call, saved.Run, routine.Title), err
}

// now is to the second, which is all that a run needs.
func now() time.Time { return time.Now().UTC().Truncate(time.Second) }
