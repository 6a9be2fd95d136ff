package record

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/tree"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/remind"
	"beryl/internal/rules/runplan"
)

// The kinds of jobs that records ask for. Each has a Subject, and its id for a key.
const (
	RemindJob = "remind"
	SnoozeJob = "remind again"
	StepJob   = "announce a step"
)

// Subject is the record that a job is about.
type Subject struct {
	Workspace uuid.UUID `json:"workspace"`
	ID        uuid.UUID `json:"id"`
	// Step is that of a run, counted from 0.
	Step int `json:"step,omitzero"`
}

// PutJob has a job about a record done for a user at a time, in the place of any that it had.
func PutJob(ctx context.Context, call *op.Call, kind string, about Subject, user uuid.UUID, at time.Time) error {
	about.Workspace = call.Caller.WorkspaceID
	args, _ := json.Marshal(about) // it has only ids and numbers
	key := about.ID.String()
	if kind == SnoozeJob { // which is each user's own
		key += user.String()
	}
	return call.Privileged.PutJob(ctx, db.PutJobParams{Kind: kind, Key: key, UserID: &user, Args: args, RunAt: at})
}

// ReminderTimes returns when a task reminds its user.
func ReminderTimes(task db.Task, user db.GetRemindedRow) []time.Time {
	zone, err := dates.Zone(user.Timezone)
	if err != nil || task.CompletedAt != nil || task.DeletedAt != nil {
		return nil
	}
	return remind.Times(task.Reminders, user.UsualReminder, DatesOf(task), zone)
}

// ComingReminderTimes is ReminderTimes for a task that may be left open. So a repeat still reminds of today's occurrence if yesterday's was missed.
func ComingReminderTimes(task db.Task, user db.GetRemindedRow, now time.Time) []time.Time {
	const mostOccurrences = 50
	times := ReminderTimes(task, user)
	if len(times) == 0 {
		return nil
	} else if len(task.Reminders) == 0 && times[0].Before(task.UpdatedAt) { // it was planned too late for the usual lead
		times = append(times, *task.ScheduledAt)
	}
	for n, goesOn := 0, true; n < mostOccurrences && goesOn && !times[len(times)-1].After(now); n++ {
		if task, goesOn = NextOccurrence(task, now); goesOn {
			times = append(times, ReminderTimes(task, user)...)
		}
	}
	slices.SortFunc(times, time.Time.Compare)
	return times
}

func mayRemind(task *db.Task) bool {
	return task != nil && (task.ScheduledAt != nil || len(task.Reminders) > 0)
}

// chooseReminded gives a task to whoever sets its reminders, or else its time. The next of a repeat keeps its user.
func chooseReminded(call *op.Call, before, after *db.Task) {
	was := optional.Or(*after, before)
	if after.Reminders = append([]string{}, after.Reminders...); mayRemind(after) &&
		(after.Reminds == nil || !slices.Equal(was.Reminders, after.Reminders) || len(after.Reminders) == 0 && !optional.Or(time.Time{}, was.ScheduledAt).Equal(*after.ScheduledAt)) {
		after.Reminds = &call.Caller.UserID
	}
}

// planReminder has a job wait for a task's next reminder. One for a task that is done or gone finds nothing to do.
func planReminder(ctx context.Context, call *op.Call, before, after *db.Task) error {
	if chooseReminded(call, before, after); !mayRemind(after) || before != nil && sameDates(*before, *after) && slices.Equal(before.Reminders, after.Reminders) &&
		before.CompletedAt == nil && before.DeletedAt == nil && tree.Same(before.ProjectID, after.ProjectID) {
		return nil
	}
	users := &finishingOf(call).reminded
	user, isKnown := (*users)[*after.Reminds]
	if !isKnown {
		var err error
		if user, err = call.Privileged.GetReminded(ctx, *after.Reminds); err != nil {
			return err
		}
		*users = map[uuid.UUID]db.GetRemindedRow{*after.Reminds: user}
	}
	planned := *after
	planned.UpdatedAt = call.Now
	_, next := remind.Around(ComingReminderTimes(planned, user, call.Now), call.Now, call.Now)
	if next.IsZero() && (!mayRemind(before) || after.CompletedAt != nil || after.DeletedAt != nil) {
		return nil
	}
	// With nothing to come, a job for the old time is run now, and ends.
	return PutJob(ctx, call, RemindJob, Subject{ID: after.ID}, *after.Reminds, cmp.Or(next, call.Now))
}

// planAnnouncement has whoever last moved a run on told when its current step's time is up, if the step asks for that.
func planAnnouncement(ctx context.Context, call *op.Call, _, run *Run) error {
	current := len(run.Outcomes)
	if run.EndedAt != nil || run.DeletedAt != nil || current >= len(run.Steps) || !optional.Or(false, run.Steps[current].Announce) {
		return nil
	}
	steps, _ := runplan.Run{Steps: run.Steps, Outcomes: run.Outcomes, StartedAt: run.StartedAt, FinishBy: run.FinishBy}.Plan(call.Now)
	if step := steps[current]; step.StartsAt != nil && optional.Or(0, step.PlannedMinutes) > 0 {
		return PutJob(ctx, call, StepJob, Subject{ID: run.ID, Step: current}, call.Caller.UserID, step.StartsAt.Add(time.Duration(*step.PlannedMinutes)*time.Minute))
	}
	return nil
}
