package task

import (
	"time"

	"beryl/gen/db"
	"beryl/internal/op/history"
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
		if err := setSchedule(task, *scheduledAt, zone); err != nil {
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

func setSchedule(task *db.Task, text string, zone *time.Location) error {
	if task.ScheduledOn, task.ScheduledAt = dates.Day(text), nil; task.ScheduledOn != nil {
		return nil
	}
	instant, err := dates.Instant("scheduled_at", text, zone)
	task.ScheduledAt = &instant
	return err
}

func datesOf(task db.Task) repeat.Dates {
	return repeat.Dates{ScheduledAt: task.ScheduledAt, ScheduledOn: task.ScheduledOn, DueOn: task.DueOn}
}

func putDates(task *db.Task, schedule repeat.Dates) {
	task.ScheduledAt, task.ScheduledOn, task.DueOn = schedule.ScheduledAt, schedule.ScheduledOn, schedule.DueOn
}

func spellDue(task *db.Task) history.Formatted {
	return history.Formatted{
		Get: func() *string { return dates.FormatDay(task.DueOn) },
		Set: func(text *string) {
			if task.DueOn = nil; text != nil {
				task.DueOn = dates.Day(*text)
			}
		},
	}
}

func spellSchedule(task *db.Task) history.Formatted {
	return history.Formatted{
		Get: func() *string { return formatSchedule(*task, time.UTC) },
		Set: func(text *string) {
			if task.ScheduledOn, task.ScheduledAt = nil, nil; text != nil {
				_ = setSchedule(task, *text, time.UTC) // Get spelt it
			}
		},
	}
}

// formatSchedule returns scheduled_at as callers know it: a time in a zone, or a bare date for all day.
func formatSchedule(task db.Task, zone *time.Location) *string {
	if task.ScheduledAt == nil {
		return dates.FormatDay(task.ScheduledOn)
	}
	return new(task.ScheduledAt.In(zone).Format(time.RFC3339Nano))
}
