package task

import (
	"cmp"
	"context"
	"time"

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
	asked, err := page.Of("tasks", in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return list, err
	}
	filter := db.ListTasksParams{
		BeforeTime: asked.Before.Time, BeforeID: asked.Before.ID, RowLimit: asked.Rows(),
		ProjectID: in.ProjectID, ParentID: in.ParentID, Status: (*string)(in.Status),
	}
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
	tasks, err := call.DB.ListTasks(ctx, filter)
	if err != nil {
		return list, err
	}
	tasks, list.NextCursor = page.Cut(asked, tasks, func(task db.Task) page.Position {
		return page.Position{Time: task.CreatedAt, ID: task.ID}
	})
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
