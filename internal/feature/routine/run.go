package routine

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/runplan"
)

// Running returns the runs that are going, of some routines or for nil of all.
func Running(ctx context.Context, call *op.Call, routines []uuid.UUID) ([]model.Run, error) {
	rows, err := call.DB.ListRunningRuns(ctx, routines, time.Now())
	runs := make([]model.Run, len(rows))
	for i, row := range rows {
		runs[i] = presentRun(call, row.Run, row.Title)
	}
	return runs, err
}

func paceOf(run db.Run) runplan.Run {
	return runplan.Run{Steps: run.Steps, Outcomes: run.Outcomes, StartedAt: run.StartedAt, FinishBy: run.FinishBy}
}

// settle drops the steps that are next and have no time, and ends the run if that leaves none.
func settle(run *db.Run, now time.Time) {
	if run.Outcomes = paceOf(*run).Settled(); len(run.Outcomes) == len(run.Steps) && len(run.Steps) > 0 {
		run.EndedAt = &now
	}
	run.ExpiresAt = paceOf(*run).Expiry()
}

func presentRun(call *op.Call, run db.Run, title string) model.Run {
	presented := model.Run{
		ID: run.ID, RoutineID: run.RoutineID, Title: title, Version: run.Version,
		StartedAt: call.Local(run.StartedAt), FinishBy: call.LocalOrNil(run.FinishBy),
	}
	var end time.Time
	switch {
	case run.EndedAt == nil:
		presented.Status = model.RunStatusRunning
		if presented.Steps, end = paceOf(run).Plan(time.Now()); len(run.Outcomes) < len(run.Steps) {
			presented.CurrentStep = new(len(run.Outcomes) + 1)
		}
	case len(run.Outcomes) == len(run.Steps):
		presented.Status, presented.Steps, end = model.RunStatusCompleted, paceOf(run).Past(), *run.EndedAt
	default:
		presented.Status, presented.Steps, end = model.RunStatusStopped, paceOf(run).Past(), *run.EndedAt
	}
	for i, step := range presented.Steps {
		presented.Steps[i].StartsAt, presented.Steps[i].EndedAt = call.LocalOrNil(step.StartsAt), call.LocalOrNil(step.EndedAt)
	}
	presented.EndsAt, presented.Fits = call.Local(end), run.FinishBy == nil || !end.After(*run.FinishBy)
	if run.EndedAt == nil {
		presented.Notice = notice(presented)
	}
	return presented
}

func notice(run model.Run) *string {
	var (
		sentences          []string
		shortened, dropped int
	)
	for _, step := range run.Steps {
		if step.Status == model.StepStatusDropped {
			dropped++
		} else if step.PlannedMinutes != nil && *step.PlannedMinutes < optional.Or(0, step.DurationMinutes) {
			shortened++
		}
	}
	if shortened+dropped > 0 {
		sentences = append(sentences, fmt.Sprintf("Time is short. Steps shortened: %d. Optional steps dropped: %d.", shortened, dropped))
	}
	if !run.Fits {
		late := math.Ceil(run.EndsAt.Sub(*run.FinishBy).Minutes())
		sentences = append(sentences, fmt.Sprintf("The run cannot fit: at their minimums the steps end %.0f min after finish_by.", late))
	}
	if sentences == nil {
		return nil
	}
	return new(strings.Join(sentences, " "))
}
