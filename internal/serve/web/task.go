package web

import (
	"cmp"
	"errors"
	"html/template"
	"strings"
	"time"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/fault"
	"beryl/internal/serve/web/view"
)

func showToday(r *request) page {
	day := view.Day{Agenda: run(r, operation.Agenda, model.AgendaInput{Date: r.text("date")})}
	if len(day.Scheduled)+len(day.Due)+len(day.Repeats) == 0 {
		done := model.TasksListInput{Status: new(model.TaskStatusDone), From: &day.Date, To: &day.Date}
		if day.Done = run(r, operation.TasksList, done).Tasks; len(day.Done) == 0 && day.Date == day.Now.Format(time.DateOnly) {
			day.Done = run(r, operation.TasksList, model.TasksListInput{CompletedSince: &day.Date}).Tasks
		}
	}
	day.FirstSteps = r.firstSteps()
	return view.Today(day)
}

// listTasks lists what is overdue under no status, since a task in the inbox can be past its deadline.
func listTasks(r *request) page {
	status, asked := cmp.Or(model.TaskStatus(r.Form.Get("status")), model.TaskStatusInbox), model.TasksListInput{
		ProjectID: r.optionalID("project_id"), Tag: r.text("tag"), Overdue: r.flag("overdue"), Cursor: r.text("cursor"),
	}
	if *asked.Overdue {
		asked.Order = new(model.TaskOrderScheduled)
		return view.Tasks("", run(r, operation.TasksList, asked))
	}
	orders := map[model.TaskStatus]*model.TaskOrder{model.TaskStatusPlanned: new(model.TaskOrderScheduled), model.TaskStatusDone: new(model.TaskOrderCompleted)}
	asked.Status, asked.Order = &status, orders[status]
	return view.Tasks(status, run(r, operation.TasksList, asked))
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
		return view.Understood(model.QuickAddReading{})
	}
	return view.Understood(run(r, operation.TasksQuickPreview, model.TasksQuickAddInput{
		Line: r.Form.Get("line"), Literal: r.Form["literal"], Day: r.text("day"), ProjectID: r.optionalID("project_id"), ParentID: r.optionalID("parent_id"),
	}))
}

// drawTasks draws only so many blocks on one page. Later ones are code.
func (l *linker) drawTasks(asked model.TasksQueryInput) template.HTML {
	const most = 30
	if l.listsDrawn++; !l.isForMember || l.listsDrawn > most {
		return ""
	}
	found, err := operation.TasksQuery.Invoke(l.Context(), l.Service, l.me.Caller, asked)
	block := view.TaskBlock(found)
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		block, err = view.UnreadBlock(*asked.Source, refusal.Reply.Message), nil
	}
	l.ok(err)
	return l.draw(block)
}
