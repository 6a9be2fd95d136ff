package record

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/search"
)

// Routines declares routines. Their runs are hidden with them.
var Routines = &Kind[db.Routine]{
	Name: model.KindRoutine,
	Fields: func(r *db.Routine) history.Fields {
		return history.Fields{"title": &r.Title, "steps": &r.Steps, "project_id": &r.ProjectID}
	},
	columns: func(r *db.Routine) columns {
		return columns{id: &r.ID, title: &r.Title, version: &r.Version, project: &r.ProjectID, createdAt: &r.CreatedAt, updatedAt: &r.UpdatedAt, deletedAt: &r.DeletedAt}
	},
	lock: (*db.Queries).LockRoutines,
	store: func(ctx context.Context, queries *db.Queries, before, r *db.Routine) error {
		if r.Steps = append([]model.Step{}, r.Steps...); before == nil {
			return queries.CreateRoutine(ctx, db.CreateRoutineParams{ID: r.ID, ProjectID: r.ProjectID, Title: r.Title, Steps: r.Steps, CreatedAt: r.CreatedAt, UpdatedAt: r.UpdatedAt})
		}
		return queries.UpdateRoutine(ctx, db.UpdateRoutineParams{
			ID: r.ID, ProjectID: r.ProjectID, Title: r.Title, Steps: r.Steps, Version: r.Version, UpdatedAt: r.UpdatedAt, DeletedAt: r.DeletedAt,
		})
	},
	document: func(r *db.Routine) search.Document {
		var steps strings.Builder
		for _, step := range r.Steps {
			steps.WriteString(step.Title + "\n")
		}
		return search.Document{Text: steps.String()}
	},
}

// Run is a run with its routine, whose lock covers both.
type Run struct {
	db.Run
	Routine db.Routine
}

// Runs declares runs.
var Runs = &Kind[Run]{
	Name: model.KindRun,
	Fields: func(r *Run) history.Fields {
		return history.Fields{"finish_by": &r.FinishBy, "outcomes": &r.Outcomes, "ended_at": &r.EndedAt, "_expires_at": &r.ExpiresAt}
	},
	columns: func(r *Run) columns {
		return columns{id: &r.ID, title: &r.Routine.Title, version: &r.Version, project: &r.Routine.ProjectID, deletedAt: &r.DeletedAt, hasFixedProject: true}
	},
	lock: lockRuns, check: checkRun, plan: planAnnouncement,
	store: func(ctx context.Context, queries *db.Queries, before, r *Run) error {
		if before == nil {
			return queries.CreateRun(ctx, db.CreateRunParams{
				ID: r.ID, RoutineID: r.Routine.ID, Steps: r.Steps, Outcomes: r.Outcomes, StartedAt: r.StartedAt, FinishBy: r.FinishBy, EndedAt: r.EndedAt, ExpiresAt: r.ExpiresAt,
			})
		}
		return queries.UpdateRun(ctx, db.UpdateRunParams{ID: r.ID, Outcomes: r.Outcomes, EndedAt: r.EndedAt, ExpiresAt: r.ExpiresAt, Version: r.Version, DeletedAt: r.DeletedAt})
	},
}

func lockRuns(queries *db.Queries, ctx context.Context, ids []uuid.UUID) (runs []Run, err error) { //nolint:revive // as a method of Queries has them
	routines, err := queries.LockRoutinesOf(ctx, ids)
	if err != nil {
		return nil, err
	}
	rows, err := queries.GetRuns(ctx, ids)
	for _, run := range rows {
		if at := slices.IndexFunc(routines, func(routine db.Routine) bool { return routine.ID == run.RoutineID }); at >= 0 {
			runs = append(runs, Run{run, routines[at]})
		}
	}
	return runs, err
}

// checkRun keeps a routine to one run at a time.
func checkRun(ctx context.Context, call *op.Call, _, after *Run) error {
	if after.Routine.DeletedAt != nil {
		return fault.Obstacle("Its routine is in the trash. Restore that first.")
	} else if after.EndedAt != nil || after.DeletedAt != nil || after.ExpiresAt.Before(call.Now) {
		return nil
	}
	running, err := call.DB.ListRunningRuns(ctx, []uuid.UUID{after.Routine.ID}, call.Now)
	if slices.ContainsFunc(running, func(other db.ListRunningRunsRow) bool { return other.Run.ID != after.ID }) {
		return fault.Obstacle("Another run of the routine is going. Stop that first.")
	}
	return err
}
