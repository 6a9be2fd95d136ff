package push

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
	"beryl/internal/base/optional"
	"beryl/internal/identity/notify"
	"beryl/internal/identity/session"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/markdown"
	"beryl/internal/serve/web"
)

// Word reads through the operations, as any transport does.
func (c Courier) Word(ctx context.Context, callers []*op.Caller, what notify.Occasion) (notify.Message, error) {
	switch what.Kind {
	case session.TestJob:
		return notify.Message{Title: "Reminders work", Body: "This is the test that you asked Beryl for.", Path: "/settings/reminders"}, nil
	case session.SummaryJob:
		return c.summary(ctx, callers)
	case record.StepJob:
		return c.step(ctx, callers[0], what.About)
	default:
		return c.task(ctx, callers[0], what)
	}
}

func (c Courier) task(ctx context.Context, caller *op.Caller, what notify.Occasion) (notify.Message, error) {
	found, err := operation.TasksGet.Invoke(ctx, c.service, caller, model.TaskInput{ID: what.About.ID})
	if err != nil || found.CompletedAt != nil {
		return notify.Message{}, err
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
	return notify.Message{
		Title: cmp.Or(markdown.Prose(found.Title), found.Title), Body: cmp.Or(strings.Join(when, " · "), "Reminder"), Path: web.PathOf(model.KindTask, found.ID), Task: &found.ID, Workspace: &caller.WorkspaceID,
	}, nil
}

func (c Courier) step(ctx context.Context, caller *op.Caller, about record.Subject) (notify.Message, error) {
	day, err := operation.Agenda.Invoke(ctx, c.service, caller, model.AgendaInput{})
	at := slices.IndexFunc(day.Runs, func(run model.Run) bool { return run.ID == about.ID && optional.Or(0, run.CurrentStep) == about.Step+1 })
	if at < 0 {
		return notify.Message{}, err
	}
	run, next := day.Runs[at], "It is the last step."
	for _, later := range slices.Backward(run.Steps[about.Step+1:]) {
		if later.Status == model.StepStatusPending {
			next = "Next: " + later.Title
		}
	}
	return notify.Message{Title: "Time is up: " + run.Steps[about.Step].Title, Body: run.Title + " · " + next, Path: web.PathOf(model.KindRoutine, run.RoutineID)}, nil
}

// summary says nothing of a day that has nothing.
func (c Courier) summary(ctx context.Context, callers []*op.Caller) (said notify.Message, err error) {
	var titles []string
	listed, overdue := map[uuid.UUID]bool{}, 0
	for _, caller := range callers {
		day, err := operation.Agenda.Invoke(ctx, c.service, caller, model.AgendaInput{})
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
	return notify.Message{Title: fmt.Sprintf("Today: %d planned or due, %d overdue", len(titles), overdue), Body: strings.Join(titles, " · "), Path: "/"}, nil
}
