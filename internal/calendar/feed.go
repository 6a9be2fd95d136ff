// Package calendar writes a user's scheduled tasks as iCalendar.
package calendar

import (
	"cmp"
	"context"
	"strings"
	"time"
	"unicode"

	ics "github.com/arran4/golang-ical"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/argument"
	"beryl/internal/edit"
	"beryl/internal/op"
)

// Prefix and Suffix stand around the secret in a feed's address.
const (
	Prefix = "/calendar/"
	Suffix = ".ics"
)

const (
	mostEvents = 5000
	// keepsDone is how long a completed task stays, so that the days behind are not blank.
	keepsDone = 30 * 24 * time.Hour
	// usualMinutes is for a task with no duration, which calendars would otherwise draw as a line.
	usualMinutes = 30
)

// Feed is the one thing that a feed's secret can do. It is in no spec, so no token can call it.
var Feed = &op.Operation{
	ID: "calendar_feed", Scopes: []model.Scope{model.ScopeReadTasks}, Role: model.RoleViewer,
	Input: argument.MustCompile(`{"type": "object"}`), Handler: op.Handle(write),
}

func write(ctx context.Context, call *op.Call, _ struct{}) (string, error) {
	tasks, err := call.DB.ListCalendarTasks(ctx, time.Now().Add(-keepsDone), mostEvents)
	calendar := ics.NewCalendarFor("Beryl")
	calendar.SetXWRCalName(text(call.Caller.TokenName))
	calendar.SetRefreshInterval("PT1H")
	for _, task := range tasks {
		describe(calendar.AddEvent(task.ID.String()), task)
	}
	return calendar.Serialize(ics.WithNewLineWindows), err
}

// describe leaves out the task's notes: whoever runs the subscribing calendar reads the feed too.
func describe(event *ics.VEvent, task db.Task) {
	event.SetDtStampTime(task.UpdatedAt)
	event.SetSequence(task.Version - 1)
	if task.CompletedAt != nil {
		task.Title = "✓ " + task.Title
	}
	event.SetSummary(text(task.Title))
	if task.ScheduledAt == nil {
		event.SetAllDayStartAt(*task.ScheduledOn)
		event.SetAllDayEndAt(task.ScheduledOn.AddDate(0, 0, 1))
		event.SetTimeTransparency(ics.TransparencyTransparent)
		return
	}
	event.SetStartAt(*task.ScheduledAt)
	event.SetEndAt(task.ScheduledAt.Add(time.Duration(cmp.Or(edit.Value(0, task.DurationMinutes), usualMinutes)) * time.Minute))
}

// text blanks the control characters, which iCalendar cannot hold. The library escapes the rest.
func text(value string) string {
	return strings.Join(strings.FieldsFunc(value, unicode.IsControl), " ")
}
