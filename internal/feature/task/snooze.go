package task

import (
	"context"
	"time"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Snooze changes no record, so it is in nobody's history.
func Snooze(ctx context.Context, call *op.Call, in model.TasksSnoozeInput) (model.Done, error) {
	const usualMinutes = 15
	if _, err := record.Tasks.Open(ctx, call, in.ID); err != nil {
		return model.Done{}, err
	}
	later := call.Now.Add(time.Duration(optional.Or(usualMinutes, in.Minutes)) * time.Minute)
	return model.Done{}, record.PutJob(ctx, call, record.SnoozeJob, record.Subject{ID: in.ID}, call.Caller.UserID, later)
}
