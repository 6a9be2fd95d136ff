package notify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/identity/session"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/markdown"
	"beryl/internal/serve/web"
)

// message is what a device shows. The app's service worker reads it.
type message struct {
	Tag   string `json:"tag"`
	Title string `json:"title"`
	Body  string `json:"body"`
	// Path is where a tap leads.
	Path string `json:"path"`
	// Task and Workspace are set if it can be completed or snoozed.
	Task      *uuid.UUID `json:"task,omitzero"`
	Workspace *uuid.UUID `json:"workspace,omitzero"`
}

// word returns a message with no title if there is nothing left to tell.
func (n *Notifier) word(ctx context.Context, user uuid.UUID, what occasion) (said message, err error) {
	callers, err := n.callersOf(ctx, user, optional.UnlessZero(what.About.Workspace))
	switch {
	case len(callers) == 0 || err != nil:
	case what.Kind == session.TestJob:
		said = message{Title: "Reminders work", Body: "This is the test that you asked Beryl for.", Path: "/settings/reminders"}
	case what.Kind == session.SummaryJob:
		said, err = n.summary(ctx, callers)
	case what.Kind == record.StepJob:
		said, err = n.step(ctx, callers[0], what.About)
	default:
		said, err = n.task(ctx, callers[0], what)
	}
	// A push has room for 4 KB.
	said.Tag, said.Title, said.Body = what.tag(), fmt.Sprintf("%.150s", said.Title), fmt.Sprintf("%.400s", said.Body)
	if fault.IsRefusal(err) {
		return message{}, nil
	}
	return said, err
}

// callersOf returns a user as a reader of one workspace, or of each of theirs.
func (n *Notifier) callersOf(ctx context.Context, user uuid.UUID, workspace *uuid.UUID) (callers []*op.Caller, err error) {
	members, err := n.queries.GetMember(ctx, user, workspace)
	for _, each := range members {
		caller := &op.Caller{UserID: user, WorkspaceID: each.WorkspaceID, Email: each.Email, Role: each.Role, Scopes: []model.Scope{model.ScopeReadTasks, model.ScopeReadRoutines}}
		if caller.Zone, err = dates.Zone(each.Timezone); err != nil {
			return nil, err
		} else if err := caller.NarrowIfGuest(ctx, n.queries); err != nil {
			return nil, err
		}
		callers = append(callers, caller)
	}
	return callers, err
}

func (n *Notifier) task(ctx context.Context, caller *op.Caller, what occasion) (message, error) {
	found, err := operation.TasksGet.Invoke(ctx, n.service, caller, model.TaskInput{ID: what.About.ID})
	if err != nil || found.CompletedAt != nil {
		return message{}, err
	}
	var when []string
	today := dates.DayOf(time.Now(), caller.Zone)
	name := func(day string) string {
		return cmp.Or(map[time.Time]string{today: "today", today.AddDate(0, 0, 1): "tomorrow"}[*dates.Day(day)], dates.Day(day).Format("Monday 2 January"))
	}
	if day, clock, isTimed := strings.Cut(optional.Or("", found.ScheduledAt), "T"); isTimed {
		when = append(when, "Planned for "+name(day)+" at "+clock[:len("15:04")])
	} else if day != "" {
		when = append(when, "Planned for "+name(day))
	}
	if found.DueOn != nil {
		when = append(when, "Due "+name(*found.DueOn))
	}
	if found.Repeat != nil {
		when = append(when, "Repeats "+*found.Repeat)
	}
	return message{
		Title: cmp.Or(markdown.Prose(found.Title), found.Title), Body: cmp.Or(strings.Join(when, " · "), "Reminder"), Path: web.PathOf(model.KindTask, found.ID), Task: &found.ID, Workspace: &caller.WorkspaceID,
	}, nil
}

func (n *Notifier) step(ctx context.Context, caller *op.Caller, about record.Subject) (message, error) {
	day, err := operation.Agenda.Invoke(ctx, n.service, caller, model.AgendaInput{})
	at := slices.IndexFunc(day.Runs, func(run model.Run) bool { return run.ID == about.ID && optional.Or(0, run.CurrentStep) == about.Step+1 })
	if at < 0 {
		return message{}, err
	}
	run, next := day.Runs[at], "It is the last step."
	for _, later := range slices.Backward(run.Steps[about.Step+1:]) {
		if later.Status == model.StepStatusPending {
			next = "Next: " + later.Title
		}
	}
	return message{Title: "Time is up: " + run.Steps[about.Step].Title, Body: run.Title + " · " + next, Path: web.PathOf(model.KindRoutine, run.RoutineID)}, nil
}

// summary says nothing of a day that has nothing.
func (n *Notifier) summary(ctx context.Context, callers []*op.Caller) (said message, err error) {
	var titles []string
	listed, overdue := map[uuid.UUID]bool{}, 0
	for _, caller := range callers {
		day, err := operation.Agenda.Invoke(ctx, n.service, caller, model.AgendaInput{})
		if err != nil {
			return said, err
		}
		for _, each := range slices.Concat(day.Scheduled, day.Due) {
			if !listed[each.ID] {
				listed[each.ID], titles = true, append(titles, markdown.Prose(each.Title))
			}
		}
		for _, each := range day.Repeats {
			if !listed[each.OpenTaskID] {
				listed[each.OpenTaskID], titles = true, append(titles, markdown.Prose(each.Title))
			}
		}
		for _, each := range day.Overdue {
			if !listed[each.ID] {
				overdue++
			}
		}
	}
	if len(titles)+overdue == 0 {
		return said, nil
	}
	return message{Title: fmt.Sprintf("Today: %d planned or due, %d overdue", len(titles), overdue), Body: strings.Join(titles, " · "), Path: "/"}, nil
}
