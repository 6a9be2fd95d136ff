package task

import (
	"time"

	"beryl/gen/db"
	"beryl/internal/record"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/repeat"
)

// setDates applies the due_on, scheduled_at and repeat arguments that were sent. A rule that is sent
// again unchanged starts afresh only beside a date, so that is how a whole series is moved.
func setDates(task *db.Task, dueOn, scheduledAt, rule *string, zone *time.Location) error {
	if dueOn != nil {
		task.DueOn = dates.Day(*dueOn)
	}
	if scheduledAt != nil {
		if err := record.SetSchedule(task, *scheduledAt, zone); err != nil {
			return err
		}
	}
	if rule == nil || task.Repeat != nil && task.Repeat.Text == *rule && scheduledAt == nil && dueOn == nil {
		return nil
	}
	series, schedule, err := repeat.Begin(*rule, datesOf(*task), zone, time.Now())
	task.Repeat = &series
	putDates(task, schedule)
	return err
}

func datesOf(task db.Task) repeat.Dates {
	return repeat.Dates{ScheduledAt: task.ScheduledAt, ScheduledOn: task.ScheduledOn, DueOn: task.DueOn}
}

func putDates(task *db.Task, schedule repeat.Dates) {
	task.ScheduledAt, task.ScheduledOn, task.DueOn = schedule.ScheduledAt, schedule.ScheduledOn, schedule.DueOn
}
