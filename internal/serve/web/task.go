package web

import (
	"cmp"
	"strings"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

func showToday(r *request) page {
	return view.Today(run(r, operation.Agenda, model.AgendaInput{Date: r.text("date")}))
}

func listTasks(r *request) page {
	status := cmp.Or(model.TaskStatus(r.Form.Get("status")), model.TaskStatusInbox)
	orders := map[model.TaskStatus]*model.TaskOrder{model.TaskStatusPlanned: new(model.TaskOrderScheduled), model.TaskStatusDone: new(model.TaskOrderCompleted)}
	return view.Tasks(status, run(r, operation.TasksList, model.TasksListInput{
		Status: &status, Order: orders[status], ProjectID: r.optionalID("project_id"), Tag: r.text("tag"), Overdue: r.flag("overdue"), Cursor: r.text("cursor"),
	}))
}

func showTask(r *request) page {
	shown := view.TaskPage{Task: run(r, operation.TasksGet, model.TaskInput{ID: r.pathID()})}
	if shown.ParentID != nil {
		shown.Parent = new(run(r, operation.TasksGet, model.TaskInput{ID: *shown.ParentID}))
	}
	if shown.PageID != nil {
		shown.Page = new(r.note(*shown.PageID))
	}
	return view.Task(shown)
}

func previewQuickAdd(r *request) page {
	if strings.TrimSpace(r.Form.Get("line")) == "" {
		return view.Understood(model.TasksCreateInput{})
	}
	return view.Understood(run(r, operation.TasksQuickPreview, model.TasksQuickAddInput{
		Line: r.Form.Get("line"), Day: r.text("day"), ProjectID: r.optionalID("project_id"), ParentID: r.optionalID("parent_id"),
	}))
}
