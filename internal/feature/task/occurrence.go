package task

import (
	"cmp"
	"context"
	"time"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/record"
	"beryl/internal/rules/dates"
)

// Occurrences returns up to so many of the repeats that will fall on a day and have no task yet, and how many there are.
func Occurrences(ctx context.Context, call *op.Call, day time.Time, most int) (found []model.Occurrence, total int, err error) {
	zone := call.Caller.Zone
	found = []model.Occurrence{}
	if _, end := dates.Span(day, zone); end.Before(time.Now()) {
		return found, 0, nil
	}
	tasks, err := call.DB.ListRepeatingTasks(ctx)
	if err != nil {
		return nil, 0, err
	}
	for _, task := range tasks {
		occurrences, err := task.Repeat.On(day, zone, record.DatesOf(task), time.Now())
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, 0, err
		}
		total += len(occurrences)
		for _, schedule := range occurrences[:min(len(occurrences), most-len(found))] {
			record.PutDates(&task, schedule)
			found = append(found, model.Occurrence{
				OpenTaskID: task.ID, Title: task.Title, DurationMinutes: task.DurationMinutes,
				ScheduledAt: record.FormatSchedule(task, zone), DueOn: dates.FormatDay(task.DueOn),
			})
		}
	}
	return found, total, nil
}
