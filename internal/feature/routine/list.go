package routine

import (
	"context"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/paging"
)

// List returns a page of routines.
func List(ctx context.Context, call *op.Call, in model.RoutinesListInput) (model.RoutineList, error) {
	var list model.RoutineList
	asked, err := paging.Of("routines", in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return list, err
	}
	rows, err := call.DB.ListRoutines(ctx, db.ListRoutinesParams{
		BeforeTime: asked.Before.Time, BeforeID: asked.Before.ID, ProjectID: in.ProjectID, RowLimit: asked.Rows(),
	})
	if err != nil {
		return list, err
	}
	rows, list.NextCursor = paging.Cut(asked, rows, func(row db.Routine) paging.Position { return paging.Position{Time: row.CreatedAt, ID: row.ID} })
	if list.Total, err = asked.Total(len(rows), list.NextCursor, func() (int, error) { return call.DB.CountRoutines(ctx, in.ProjectID) }); err != nil {
		return list, err
	}
	runs, err := call.DB.ListRunningRuns(ctx, nil, time.Now())
	running := map[uuid.UUID]*uuid.UUID{}
	for _, row := range runs {
		running[row.Run.RoutineID] = &row.Run.ID
	}
	list.Routines, list.Count = make([]model.Routine, len(rows)), len(rows)
	for i, row := range rows {
		list.Routines[i] = present(call, row, running[row.ID])
	}
	return list, err
}
