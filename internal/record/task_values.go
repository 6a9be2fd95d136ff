package record

import (
	"cmp"
	"slices"
	"time"

	"beryl/gen/db"
	"beryl/internal/base/optional"
	"beryl/internal/base/textfold"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/repeat"
	"beryl/internal/rules/tag"
	"beryl/internal/rules/taskline"
)

// undated is when a task counts as done if it came ticked and its line does not say when. It is in nobody's week.
var undated = time.Unix(0, 0)

// ValuesOf returns what a line can hold of a task.
func ValuesOf(task db.Task, zone *time.Location) taskline.Values {
	v := taskline.Values{
		Title: task.Title, Tags: task.Tags, Priority: task.Priority, IsDone: task.CompletedAt != nil,
		Due: optional.Or("", dates.FormatDay(task.DueOn)), Scheduled: optional.Or("", dates.FormatDay(task.ScheduledOn)),
	}
	if task.ScheduledAt != nil {
		v.Scheduled, v.Clock = task.ScheduledAt.In(zone).Format(time.DateOnly), task.ScheduledAt.In(zone).Format(taskline.ClockLayout)
	}
	if v.IsDone && task.CompletedAt.After(undated) {
		v.DoneOn = task.CompletedAt.In(zone).Format(time.DateOnly)
	}
	if task.Repeat != nil {
		v.Repeat = taskline.Wording(*task.Repeat)
	}
	return v
}

// LineOf returns a task's line, or the one that it would have.
func LineOf(task db.Task, zone *time.Location) string {
	if task.Line != nil {
		return *task.Line
	}
	values := ValuesOf(task, zone)
	box, _ := taskline.Rewrite("[ ] "+task.Title, taskline.Values{Title: task.Title}, values) // only a new title is refused
	return box
}

// wordingOf returns a line's repeat as ValuesOf would.
func wordingOf(v taskline.Values, zone *time.Location) string {
	if v.Repeat == "" {
		return ""
	}
	series, _ := taskline.SeriesOf(v.Repeat, repeat.Dates{DueOn: dates.Day(v.Due), ScheduledOn: dates.Day(v.Scheduled)}, zone) // the line has been read with it
	return taskline.Wording(series)
}

// takeValues gives a task what has changed in its line. ticked is when it was done, unless the line names another day.
func takeValues(task *db.Task, from, to taskline.Values, zone *time.Location, ticked time.Time) {
	has := ValuesOf(*task, zone)
	if task.Tags = tag.Union(withoutTags(task.Tags, withoutTags(from.Tags, to.Tags)), withoutTags(to.Tags, from.Tags)); from.Title != to.Title {
		task.Title = to.Title
	}
	if from.Priority != to.Priority {
		task.Priority = to.Priority
	}
	if from.Due != to.Due {
		task.DueOn = dates.Day(to.Due)
	}
	if from.Scheduled != to.Scheduled || from.Clock != to.Clock {
		if from.Clock == "" { // the time is the task's own
			to.Clock = cmp.Or(to.Clock, has.Clock)
		}
		task.ScheduledOn, task.ScheduledAt = dates.Day(to.Scheduled), nil
		if wall, err := time.Parse(time.DateOnly+taskline.ClockLayout, to.Scheduled+to.Clock); err == nil {
			task.ScheduledOn, task.ScheduledAt = nil, new(dates.FromWall(wall, zone))
		}
	}
	if from.Repeat != to.Repeat && (has.Repeat == "" || has.Repeat != wordingOf(to, zone)) {
		series, err := taskline.SeriesOf(to.Repeat, DatesOf(*task), zone)
		if task.Repeat = nil; to.Repeat != "" && err == nil {
			task.Repeat = &series
		}
	}
	switch day := dates.Day(to.DoneOn); {
	case from.IsDone == to.IsDone && (from.DoneOn == to.DoneOn || day == nil), has.IsDone && to.IsDone && (day == nil || has.DoneOn == to.DoneOn):
	case !to.IsDone:
		task.CompletedAt = nil
	case day == nil || dates.DayOf(ticked, zone).Equal(*day):
		task.CompletedAt = &ticked
	default:
		task.CompletedAt = new(dates.FromWall(*day, zone))
	}
}

func withoutTags(tags, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(tags), func(name string) bool {
		return slices.ContainsFunc(unwanted, func(other string) bool { return textfold.Case(name) == textfold.Case(other) })
	})
}
