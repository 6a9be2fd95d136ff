package task

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/fault"
	"beryl/internal/op"
	"beryl/internal/page"
	"beryl/internal/search"
	"beryl/internal/when"
)

// List returns a page of tasks. The contract's filters find those at the top, and the others any.
func List(ctx context.Context, call *op.Call, in model.TasksListInput) (model.TaskList, error) {
	var list model.TaskList
	order := string(edit.Value(model.TaskOrderCreated, in.Order))
	asked, err := page.Of("tasks "+order, in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return list, err
	}
	filter := db.ListTasksParams{
		BeforeTime: asked.Before.Time, BeforeID: asked.Before.ID, RowLimit: asked.Rows(),
		ProjectID: in.ProjectID, ParentID: in.ParentID, Status: (*string)(in.Status), Sort: order,
	}
	_, filter.ZoneOffset = call.Local(time.Now()).Zone()
	if err := filterByDates(&filter, in, call.Caller.Zone); err != nil {
		return list, err
	}
	if in.ParentID != nil {
		if _, err := call.DB.GetTask(ctx, *in.ParentID); err != nil {
			return list, fault.IfMissing(err, "parent_id", model.KindTask)
		}
	}
	if in.Tag != nil {
		tagged, err := search.Match(ctx, call, search.Scope{Kinds: []string{string(model.KindTask)}, Project: in.ProjectID, Tag: in.Tag}, nil)
		if err != nil {
			return list, err
		}
		if filter.IDs, err = tagged.IDs(ctx); err != nil {
			return list, err
		}
	}
	filter.TopLevel = in.ParentID == nil && in.Tag == nil && filter.Today == nil && filter.FirstDay == nil && filter.CompletedSince == nil
	rows, err := call.DB.ListTasks(ctx, filter)
	if err != nil {
		return list, err
	}
	rows, list.NextCursor = page.Cut(asked, rows, func(row db.ListTasksRow) page.Position { return page.Position{Time: row.Place, ID: row.ID} })
	ids := make([]uuid.UUID, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
	}
	tasks, err := call.DB.GetTasks(ctx, ids)
	if err != nil {
		return list, err
	}
	list.Count = len(tasks)
	list.Tasks, err = Present(ctx, call, tasks)
	return list, err
}

func filterByDates(filter *db.ListTasksParams, in model.TasksListInput, zone *time.Location) error {
	if in.Date != nil {
		filter.Day = when.Day(*in.Date)
		filter.DayStart, filter.DayEnd = when.Span(*filter.Day, zone)
	}
	if edit.Value(false, in.Overdue) {
		filter.Today = new(when.DayOf(time.Now(), zone))
		filter.TodayStart, _ = when.Span(*filter.Today, zone)
	}
	if in.From != nil || in.To != nil {
		filter.FirstDay, filter.LastDay = cmp.Or(when.Day(edit.Value("", in.From)), &when.Dawn), cmp.Or(when.Day(edit.Value("", in.To)), &when.Doom)
		if filter.LastDay.Before(*filter.FirstDay) {
			return fault.Invalid("to", "is before from. Swap them.")
		}
		filter.SpanStart, _ = when.Span(*filter.FirstDay, zone)
		_, filter.SpanEnd = when.Span(*filter.LastDay, zone)
	}
	if in.CompletedSince == nil {
		return nil
	}
	since, err := when.Moment("completed_since", in.CompletedSince, zone, when.Dawn)
	filter.CompletedSince = &since
	return err
}
