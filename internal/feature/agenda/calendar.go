package agenda

import (
	"cmp"
	"context"
	"strings"
	"time"
	"unicode"

	ics "github.com/arran4/golang-ical"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/argument"
	"beryl/internal/postgres"
)

// CalendarPrefix and CalendarSuffix stand around the secret in a feed's address.
const (
	CalendarPrefix = "/calendar/"
	CalendarSuffix = ".ics"
)

const (
	mostEvents = 5000
	// keepsDone is how long a completed task stays, so that the days behind are not blank.
	keepsDone = 30 * 24 * time.Hour
	// usualMinutes is for a task with no duration, which calendars would otherwise draw as a line.
	usualMinutes = 30
)

// Calendar writes scheduled tasks as iCalendar, which is all that a feed's secret can do. It is in no spec, so no token can call it.
var Calendar = op.Define(writeCalendar, op.Operation{
	ID: "calendar_feed", Scopes: []model.Scope{model.ScopeReadTasks}, Role: model.RoleViewer, Mode: postgres.Read,
	Input: argument.MustCompile(`{"type": "object"}`),
})

func writeCalendar(ctx context.Context, call *op.Call, _ struct{}) (string, error) {
	tasks, err := call.DB.ListCalendarTasks(ctx, time.Now().Add(-keepsDone), mostEvents)
	calendar := ics.NewCalendarFor("Beryl")
	calendar.SetXWRCalName(printable(call.Caller.TokenName))
	calendar.SetRefreshInterval("PT1H")
	for _, task := range tasks {
		describeEvent(calendar.AddEvent(task.ID.String()), task)
	}
	return calendar.Serialize(ics.WithNewLineWindows), err
}

// describeEvent leaves out the task's notes: whoever runs the subscribing calendar reads the feed too.
func describeEvent(event *ics.VEvent, task db.Task) {
	event.SetDtStampTime(task.UpdatedAt)
	event.SetSequence(task.Version - 1)
	if task.CompletedAt != nil {
		task.Title = "✓ " + task.Title
	}
	event.SetSummary(printable(task.Title))
	if task.ScheduledAt == nil {
		event.SetAllDayStartAt(*task.ScheduledOn)
		event.SetAllDayEndAt(task.ScheduledOn.AddDate(0, 0, 1+max(0, optional.Or(0, task.DurationMinutes)-1)/(24*60)))
		event.SetTimeTransparency(ics.TransparencyTransparent)
		return
	}
	event.SetStartAt(*task.ScheduledAt)
	event.SetEndAt(task.ScheduledAt.Add(time.Duration(cmp.Or(optional.Or(0, task.DurationMinutes), usualMinutes)) * time.Minute))
}

// printable blanks the control characters, which iCalendar cannot hold. The library escapes the rest.
func printable(value string) string {
	return strings.Join(strings.FieldsFunc(value, unicode.IsControl), " ")
}
