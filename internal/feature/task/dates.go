package task

import (
	"time"

	"beryl/gen/db"
	"beryl/internal/record"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/repeat"
)

// setDates applies the due_on, scheduled_at and repeat arguments that were sent. A rule that is sent
// again unchanged starts afresh only beside a date.
func setDates(task *db.Task, dueOn, scheduledAt, rule *string, zone *time.Location) error {
	if dueOn != nil {
		task.DueOn = dates.Day(*dueOn)
	}
	if scheduledAt != nil {
		if err := record.SetSchedule(task, *scheduledAt, zone); err != nil {
			return err
		}
	}
	hasDate := scheduledAt != nil || dueOn != nil
	if rule == nil || task.Repeat != nil && task.Repeat.Text == *rule && !hasDate {
		return nil
	}
	begin := repeat.Begin
	if !hasDate {
		begin = repeat.Replace
	}
	series, schedule, err := begin(*rule, record.DatesOf(*task), zone, time.Now())
	task.Repeat = &series
	record.PutDates(task, schedule)
	return err
}

// moveSeries makes all of a task's later occurrences follow the day and time that it has.
func moveSeries(task *db.Task) error {
	if task.Repeat == nil {
		return nil
	}
	series, err := task.Repeat.MoveTo(record.DatesOf(*task), time.Now())
	task.Repeat = &series
	return err
}
