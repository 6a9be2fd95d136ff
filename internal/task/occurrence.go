package task

import (
	"context"
	"time"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/when"
)

// Occurrences returns the repeats that will fall on a day, and have no task yet. A rule that counts
// from completion has none, since nobody knows when that will be.
func Occurrences(ctx context.Context, call *op.Call, day time.Time) ([]model.Occurrence, error) {
	zone, found := call.Caller.Zone, []model.Occurrence{}
	start, end := when.Span(day, zone)
	if end.Before(time.Now()) {
		return found, nil
	}
	tasks, err := call.DB.ListRepeatingTasks(ctx)
	if err != nil {
		return nil, err
	}
	for _, task := range tasks {
		for series := *task.Repeat; !series.WhenDone; {
			next, dates, goesOn, err := series.Next(datesOf(task), start.AddDate(0, 0, -2)) // the rule's zone may be behind the reader's
			if err != nil {
				return nil, err
			}
			series = next
			putDates(&task, dates)
			on := when.DayOf(next.Slot, time.UTC)
			if dates.ScheduledAt != nil && !next.OnDue {
				on = when.DayOf(*dates.ScheduledAt, zone)
			}
			if !goesOn || on.After(day) {
				break
			} else if on.Equal(day) {
				found = append(found, model.Occurrence{
					OpenTaskID: task.ID, Title: task.Title, DurationMinutes: task.DurationMinutes,
					ScheduledAt: formatSchedule(task, zone), DueOn: when.FormatDay(task.DueOn),
				})
			}
		}
	}
	return found, nil
}
