package web

import (
	"cmp"
	"strings"
	"time"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/quickadd"
	"beryl/internal/web/view"
)

func showToday(r *request) page {
	return view.Today(run[model.Agenda](r, operation.Agenda, r.with(args{}, "date")))
}

func listTasks(r *request) page {
	status := cmp.Or(model.TaskStatus(r.Form.Get("status")), model.TaskStatusInbox)
	orders := map[model.TaskStatus]model.TaskOrder{model.TaskStatusPlanned: model.TaskOrderScheduled, model.TaskStatusDone: model.TaskOrderCompleted}
	filter := r.with(args{"status": status, "order": orders[status]}, "project_id", "tag", "overdue", "cursor")
	return view.Tasks(status, run[model.TaskList](r, operation.TasksList, filter))
}

func showTask(r *request) page {
	shown := view.TaskPage{Task: run[model.Task](r, operation.TasksGet, r.record())}
	if shown.ParentID != nil {
		shown.Parent = new(run[model.Task](r, operation.TasksGet, args{"id": shown.ParentID}))
	}
	if shown.PageID != nil {
		shown.Page = new(r.note(shown.PageID))
	}
	return view.Task(shown)
}

// typedTask reads the line. A task with no time of its own goes on the day that the page shows.
func (r *request) typedTask() model.TasksCreateInput {
	task := quickadd.Parse(r.Form.Get("line"), time.Now().In(r.me.Zone))
	if day := r.Form.Get("day"); day != "" && task.ScheduledAt == nil && task.Repeat == nil && task.DueOn == nil {
		task.ScheduledAt = &day
	}
	if r.Form.Get("project_id") != "" {
		task.ProjectID = new(r.id("project_id"))
	}
	if r.Form.Get("parent_id") != "" {
		task.ParentID = new(r.id("parent_id"))
	}
	return task
}

func previewQuickAdd(r *request) page {
	if strings.TrimSpace(r.Form.Get("line")) == "" {
		return view.Understood(model.TasksCreateInput{})
	}
	return view.Understood(r.typedTask())
}

func quickAdd(r *request) page {
	return r.changed(nil, view.Added(run[model.Task](r, operation.TasksCreate, r.typedTask())))
}
