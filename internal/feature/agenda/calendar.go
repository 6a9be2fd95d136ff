package agenda

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"

	ics "github.com/arran4/golang-ical"
	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/argument"
	"beryl/internal/postgres"
	"beryl/internal/record"
	"beryl/internal/record/tree"
	"beryl/internal/rules/dates"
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

// Calendar writes tasks as iCalendar, which is all that a feed's secret can do. It is in no spec, so no token can call it.
var Calendar = op.Define(writeCalendar, op.Operation{
	ID: "calendar_feed", Scopes: []model.Scope{model.ScopeReadTasks}, Role: model.RoleViewer, Mode: postgres.Read,
	Input: argument.MustCompile(`{"type": "object"}`),
})

func writeCalendar(ctx context.Context, call *op.Call, _ struct{}) (string, error) {
	showsAll, err := call.Privileged.ShowsAll(ctx, call.Caller.TokenID)
	if err != nil {
		return "", err
	}
	user, err := call.Privileged.GetReminded(ctx, call.Caller.UserID)
	if err != nil {
		return "", err
	}
	tasks, err := call.DB.ListCalendarTasks(ctx, showsAll, time.Now().Add(-keepsDone), mostEvents)
	c := calendar{Calendar: ics.NewCalendarFor("Beryl"), reader: call.Caller.UserID, user: user}
	c.SetXWRCalName(printable(call.Caller.TokenName))
	c.SetRefreshInterval("PT1H")
	for _, task := range tasks {
		c.add(task.ID.String(), task, showsAll)
	}
	if showsAll && err == nil {
		err = c.addRepeats(ctx, call)
	}
	return c.Serialize(ics.WithNewLineWindows), err
}

type calendar struct {
	*ics.Calendar
	reader uuid.UUID
	user   db.GetRemindedRow
}

// addRepeats adds the coming occurrences as events of their own, since no RRULE can say all that a series does.
func (c calendar) addRepeats(ctx context.Context, call *op.Call) error {
	const ahead = 90 * 24 * time.Hour
	tasks, err := call.DB.ListRepeatingTasks(ctx)
	// Each takes a turn, so that a frequent one cannot crowd the others out.
	for added, first := 0, len(tasks); len(tasks) > 0 && added < mostEvents; first-- {
		task, goesOn := record.NextOccurrence(tasks[0], time.Now())
		if tasks = tasks[1:]; goesOn && (first > 0 || time.Until(task.Repeat.Slot) <= ahead) {
			c.add(task.ID.String()+task.Repeat.Slot.Format("-20060102T1504"), task, true)
			tasks, added = append(tasks, task), added+1
		}
	}
	return err
}

// add leaves out the task's notes: whoever runs the subscribing calendar reads the feed too.
func (c calendar) add(id string, task db.Task, withDeadline bool) {
	if task.CompletedAt != nil {
		task.Title = "✓ " + task.Title
	}
	var alarms []time.Time
	if tree.Same(task.Reminds, &c.reader) {
		alarms = record.ReminderTimes(task, c.user)
	}
	add := func(id, title string, day *time.Time, minutes int) {
		event := c.AddEvent(id)
		event.SetDtStampTime(task.UpdatedAt)
		event.SetSequence(task.Version - 1)
		event.SetSummary(printable(title))
		start := optional.Or(time.Time{}, task.ScheduledAt)
		if day == nil {
			event.SetStartAt(start)
			event.SetEndAt(start.Add(time.Duration(cmp.Or(minutes, usualMinutes)) * time.Minute))
		} else {
			event.SetAllDayStartAt(*day)
			event.SetAllDayEndAt(day.AddDate(0, 0, 1+max(0, minutes-1)/(24*60)))
			event.SetTimeTransparency(ics.TransparencyTransparent)
			zone, _ := dates.Zone(c.user.Timezone) // it is the caller's
			start, _ = dates.Span(*day, zone)
		}
		for _, at := range alarms {
			alarm := event.AddAlarm()
			alarm.SetAction(ics.ActionDisplay)
			alarm.SetDescription(printable(title))
			alarm.SetTrigger(fmt.Sprintf("%sPT%dM", map[bool]string{true: "-"}[at.Before(start)], int(at.Sub(start).Abs().Minutes())))
		}
		alarms = nil
	}
	if task.ScheduledAt != nil || task.ScheduledOn != nil {
		add(id, task.Title, task.ScheduledOn, optional.Or(0, task.DurationMinutes))
	}
	if withDeadline && task.DueOn != nil {
		add(id+"-due", "Due: "+task.Title, task.DueOn, 0)
	}
}

// printable blanks the control characters, which iCalendar cannot hold. The library escapes the rest.
func printable(value string) string {
	return strings.Join(strings.FieldsFunc(value, unicode.IsControl), " ")
}
