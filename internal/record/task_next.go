package record

import (
	"context"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/remind"
	"beryl/internal/rules/dates/repeat"
	"beryl/internal/rules/taskline"
)

// DatesOf returns a task's.
func DatesOf(task db.Task) repeat.Dates {
	return repeat.Dates{ScheduledAt: task.ScheduledAt, ScheduledOn: task.ScheduledOn, DueOn: task.DueOn}
}

// PutDates is the reverse of DatesOf.
func PutDates(task *db.Task, schedule repeat.Dates) {
	task.ScheduledAt, task.ScheduledOn, task.DueOn = schedule.ScheduledAt, schedule.ScheduledOn, schedule.DueOn
}

func sameDates(a, b db.Task) bool {
	x, y := ValuesOf(a, time.UTC), ValuesOf(b, time.UTC)
	return x.Due == y.Due && x.Scheduled == y.Scheduled && x.Clock == y.Clock
}

// Anew returns an open copy of a task, to be created.
func Anew(task db.Task) db.Task {
	task.ID, task.Version, task.CompletedAt, task.CreatedAt, task.UpdatedAt = uuid.Nil, 0, nil, time.Time{}, time.Time{}
	return task
}

// NextTask drafts the task that follows one which has just been completed. It is nil unless the series goes on and has no next one yet.
func NextTask(ctx context.Context, call *op.Call, done db.Task) (*db.Task, error) {
	if done.Repeat == nil {
		return nil, nil //nolint:nilnil // there is none
	} else if made, err := call.DB.ListNextTasks(ctx, []uuid.UUID{done.ID}); err != nil || len(made) > 0 {
		return nil, err
	}
	now := *done.CompletedAt
	if done.Line != nil {
		if restartSeries(&done); !done.Repeat.WhenDone { // the plugin skips no occurrence that has been missed
			now = dates.Earliest
		}
	}
	series, schedule, goesOn, err := done.Repeat.Next(DatesOf(done), now)
	if err != nil || !goesOn {
		return nil, err
	}
	next := Anew(done)
	next.Repeat, next.PreviousID = &series, &done.ID
	next.Reminders = remindersLater(done, series)
	if done.Line == nil || DatesOf(done) != (repeat.Dates{}) { // a line with no date is followed by another
		PutDates(&next, schedule)
	}
	if done.Line != nil {
		next.Line = new(taskline.Next(*done.Line, series.DaysSince(*done.Repeat)))
		next.Tags = withoutTags(next.Tags, withoutTags(taskline.Read(*done.Line).Values().Tags, taskline.Read(*next.Line).Values().Tags)) // such as cancelled
	}
	return &next, nil
}

// restartSeries has a line's repeat go on from the dates that it has now, which are all that the plugin knows. A rule that cannot stays as it is.
func restartSeries(task *db.Task) {
	if task.Repeat == nil {
		return
	}
	place := task.Repeat.Place()
	place.Start, place.Slot, place.OnDue = nil, nil, optional.UnlessZero(task.DueOn != nil)
	if series, _, err := repeat.Resume(task.Repeat.Text, DatesOf(*task), place); err == nil {
		series.Number, task.Repeat = task.Repeat.Number, &series
	}
}

func remindersLater(task db.Task, next repeat.Series) []string {
	zone, _ := dates.Zone(next.Zone) // the series has just been moved on in it
	return remind.Later(task.Reminders, zone, next.DaysSince(*task.Repeat))
}

// NextOccurrence returns an open task as it would be at its next occurrence, or false if that cannot be known yet.
func NextOccurrence(task db.Task, now time.Time) (db.Task, bool) {
	if task.Repeat == nil || task.Repeat.WhenDone || DatesOf(task) == (repeat.Dates{}) {
		return task, false
	}
	series, schedule, goesOn, err := task.Repeat.Next(DatesOf(task), now)
	if err != nil || !goesOn {
		return task, false
	}
	task.Reminders, task.Repeat = remindersLater(task, series), &series
	PutDates(&task, schedule)
	return task, true
}
