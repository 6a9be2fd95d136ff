package task

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/record/search"
	"beryl/internal/record/tree"
	"beryl/internal/rules/dates"
)

// List returns a page of tasks. The contract's filters find those at the top, and the others any.
func List(ctx context.Context, call *op.Call, in model.TasksListInput) (model.TaskList, error) {
	var list model.TaskList
	order := string(optional.Or(model.TaskOrderCreated, cmp.Or(in.Sort, in.Order)))
	asked, err := paging.Of("tasks "+order, in.Limit, in.Cursor)
	if err != nil {
		return list, err
	}
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return list, err
	}
	filter := db.ListTasksParams{
		BeforeTime: asked.Before.Time, BeforeID: asked.Before.ID, RowLimit: asked.Rows(),
		ProjectID: in.ProjectID, ParentID: in.ParentID, Status: (*string)(in.Status), Sort: order, Priority: in.Priority, PageID: in.PageID,
		OnlyOpen: optional.Or(false, in.Open),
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
	if err := tree.CheckNoteVisible(ctx, call, "page_id", in.PageID); err != nil {
		return list, err
	}
	if in.PageID != nil { // most notes have none, which an index can tell
		if hasTasks, err := call.DB.HasTasks(ctx, *in.PageID); err != nil || !hasTasks {
			return model.TaskList{Tasks: []model.Task{}, Total: new(0)}, err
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
	ranksSubtasks := order == string(model.TaskOrderPriority) || order == string(model.TaskOrderDue)
	filter.TopLevel = in.ParentID == nil && in.Tag == nil && in.PageID == nil && in.Priority == nil && !ranksSubtasks && filter.Today == nil && filter.FirstDay == nil && filter.CompletedSince == nil
	rows, err := call.DB.ListTasks(ctx, filter)
	if err != nil {
		return list, err
	}
	if len(rows) > 0 {
		list.Total = &rows[0].Total
	} else if in.Cursor == nil {
		list.Total = new(0)
	}
	rows, list.NextCursor = paging.Cut(asked, rows, func(row db.ListTasksRow) paging.Position { return paging.Position{Time: row.Place, ID: row.ID} })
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
		filter.Day = dates.Day(*in.Date)
		filter.DayStart, filter.DayEnd = dates.Span(*filter.Day, zone)
	}
	if optional.Or(false, in.Overdue) {
		filter.Today = new(dates.DayOf(time.Now(), zone))
		filter.TodayStart, _ = dates.Span(*filter.Today, zone)
	}
	if in.From != nil || in.To != nil {
		filter.FirstDay, filter.LastDay = cmp.Or(dates.Day(optional.Or("", in.From)), &dates.Earliest), cmp.Or(dates.Day(optional.Or("", in.To)), &dates.Latest)
		if filter.LastDay.Before(*filter.FirstDay) {
			return fault.Invalid("to", "is before from. Swap them.")
		}
		filter.SpanStart, _ = dates.Span(*filter.FirstDay, zone)
		_, filter.SpanEnd = dates.Span(*filter.LastDay, zone)
	}
	if in.CompletedSince == nil {
		return nil
	}
	since, err := dates.Moment("completed_since", in.CompletedSince, zone, dates.Earliest)
	filter.CompletedSince = &since
	return err
}
