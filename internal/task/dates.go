package task

import (
	"time"

	"beryl/gen/db"
	"beryl/internal/history"
	"beryl/internal/repeat"
	"beryl/internal/when"
)

// setDates applies the due_on, scheduled_at and repeat arguments that were sent. A rule that is sent
// again unchanged starts afresh only beside a date, so that is how a whole series is moved.
func setDates(task *db.Task, dueOn, scheduledAt, rule *string, zone *time.Location) error {
	if dueOn != nil {
		task.DueOn = when.Day(*dueOn)
	}
	if scheduledAt != nil {
		if err := setSchedule(task, *scheduledAt, zone); err != nil {
			return err
		}
	}
	if rule == nil || task.Repeat != nil && task.Repeat.Text == *rule && scheduledAt == nil && dueOn == nil {
		return nil
	}
	series, dates, err := repeat.Begin(*rule, datesOf(*task), zone, time.Now())
	task.Repeat = &series
	putDates(task, dates)
	return err
}

func setSchedule(task *db.Task, text string, zone *time.Location) error {
	if task.ScheduledOn, task.ScheduledAt = when.Day(text), nil; task.ScheduledOn != nil {
		return nil
	}
	instant, err := when.Instant("scheduled_at", text, zone)
	task.ScheduledAt = &instant
	return err
}

func datesOf(task db.Task) repeat.Dates {
	return repeat.Dates{ScheduledAt: task.ScheduledAt, ScheduledOn: task.ScheduledOn, DueOn: task.DueOn}
}

func putDates(task *db.Task, dates repeat.Dates) {
	task.ScheduledAt, task.ScheduledOn, task.DueOn = dates.ScheduledAt, dates.ScheduledOn, dates.DueOn
}

func spellDue(task *db.Task) history.Spelt {
	return history.Spelt{
		Get: func() *string { return when.FormatDay(task.DueOn) },
		Set: func(text *string) {
			if task.DueOn = nil; text != nil {
				task.DueOn = when.Day(*text)
			}
		},
	}
}

func spellSchedule(task *db.Task) history.Spelt {
	return history.Spelt{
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
		return when.FormatDay(task.ScheduledOn)
	}
	return new(task.ScheduledAt.In(zone).Format(time.RFC3339Nano))
}
