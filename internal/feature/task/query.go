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
	"beryl/internal/record"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/tag"
	"beryl/internal/rules/taskquery"
)

// Query runs a tasks block over all the tasks that the caller sees. Those that are no lines have no path.
func Query(ctx context.Context, call *op.Call, in model.TasksQueryInput) (found model.TaskGroups, err error) {
	const mostShown = 200
	names, err := call.DB.ListNoteNames(ctx, []uuid.UUID{in.ID})
	if len(names) == 0 {
		return found, cmp.Or[error](err, fault.NotFound("id", model.KindNote))
	}
	settings, err := record.CheckboxSettings(ctx, call)
	if err != nil {
		return found, err
	}
	query, err := taskquery.Read(optional.Or("", in.Source), settings.GlobalQuery, append(names[0].Folders, names[0].Title), dates.DayOf(time.Now(), call.Caller.Zone))
	if err != nil {
		return found, err
	}
	stored, tasks, err := queried(ctx, call, in.ID, query.OnlyOpen)
	if err != nil {
		return found, err
	}
	groups, total := query.Run(ctx, tasks)
	var shown []db.Task
	for i, group := range groups {
		groups[i].Tasks = group.Tasks[:min(len(group.Tasks), mostShown-len(shown))]
		for _, task := range groups[i].Tasks {
			shown = append(shown, *stored[task])
		}
	}
	presented, err := Present(ctx, call, shown)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return found, err
	}
	found = model.TaskGroups{Groups: []model.TaskGroup{}, Total: total}
	for _, group := range groups {
		if count := len(group.Tasks); count > 0 {
			found.Groups, presented = append(found.Groups, model.TaskGroup{Names: group.Names, Tasks: presented[:count]}), presented[count:]
		}
	}
	return found, nil
}

// queried returns tasks as a query takes them, and the row of each.
func queried(ctx context.Context, call *op.Call, note uuid.UUID, onlyOpen bool) (stored map[*taskquery.Task]*db.Task, tasks []*taskquery.Task, err error) {
	rows, err := call.DB.ListQueriedTasks(ctx, onlyOpen, note)
	if err != nil {
		return nil, nil, err
	}
	stored, byID := make(map[*taskquery.Task]*db.Task, len(rows)), make(map[uuid.UUID]*taskquery.Task, len(rows))
	for i, row := range rows {
		values := record.ValuesOf(row, call.Caller.Zone)
		task := &taskquery.Task{
			Box: optional.Or("", row.Line), Spell: func() string { return record.LineOf(rows[i], call.Caller.Zone) },
			Title: row.Title, Tags: tag.Union(row.Tags, row.TextTags), Place: i,
			Due: values.Due, Scheduled: values.Scheduled, Done: values.DoneOn, Repeats: row.Repeat != nil, IsNested: row.ParentID != nil,
		}
		stored[task], byID[row.ID], tasks = &rows[i], task, append(tasks, task)
	}
	notes, err := call.DB.ListLinePlaces(ctx)
	for _, each := range notes {
		for i, id := range each.TaskIDs {
			if task := byID[id]; task != nil {
				task.Path, task.Heading, task.Place = each.Titles, each.Headings[i], i
			}
		}
	}
	return stored, tasks, err
}
