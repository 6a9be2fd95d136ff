package web

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/quickadd"
	"beryl/internal/serve/web/view"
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

func (r *request) typedTask() model.TasksCreateInput {
	task := quickadd.Parse(r.Form.Get("line"), time.Now().In(r.me.Zone), dates.Day(r.Form.Get("day")))
	if r.Form.Get("project_id") != "" {
		task.ProjectID = new(r.id("project_id"))
	}
	if r.Form.Get("parent_id") != "" {
		task.ParentID = new(r.id("parent_id"))
	}
	for _, project := range r.me.Projects() {
		at := slices.IndexFunc(task.Tags, func(tag string) bool { return strings.EqualFold(tag, strings.ReplaceAll(project.Name, " ", "-")) })
		if at >= 0 && task.ProjectID == nil && task.ParentID == nil && r.me.MayEdit(project.ProjectID) {
			task.ProjectID, task.Tags = project.ProjectID, slices.Delete(task.Tags, at, at+1)
		}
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
