package task

import (
	"time"

	"beryl/gen/db"
	"beryl/internal/when"
)

// setDates applies the due_on and scheduled_at arguments that were sent.
func setDates(task *db.Task, dueOn, scheduledAt *string, zone *time.Location) error {
	if dueOn != nil {
		task.DueOn = when.Day(*dueOn)
	}
	if scheduledAt == nil {
		return nil
	}
	if task.ScheduledOn, task.ScheduledAt = when.Day(*scheduledAt), nil; task.ScheduledOn != nil {
		return nil
	}
	instant, err := when.Instant("scheduled_at", *scheduledAt, zone)
	task.ScheduledAt = &instant
	return err
}

// formatSchedule returns scheduled_at as callers know it: a time in a zone, or a bare date for all day.
func formatSchedule(task db.Task, zone *time.Location) *string {
	if task.ScheduledAt == nil {
		return when.FormatDay(task.ScheduledOn)
	}
	return new(task.ScheduledAt.In(zone).Format(time.RFC3339Nano))
}
