package obsidian

import (
	"cmp"
	"strings"
	"time"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/phrase"
	"beryl/internal/rules/dates/repeat"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/taskline"
	"beryl/internal/transfer/importer"
)

// undated is when a task counts as done if its line does not say. It is in nobody's week.
var undated = time.Unix(0, 0)

// lineReader makes a task of one line.
type lineReader struct {
	zone  *time.Location
	task  model.ExportedTask
	start *time.Time
	// closed is when it was done or cancelled, and dueAt a deadline that has a time of day.
	closed, dueAt *time.Time
	// extras have no field in Beryl, and doubts were not understood.
	extras, doubts []string
}

func readTaskLine(line markdown.TaskLine, zone *time.Location) (task model.ExportedTask, doubts []string) {
	r := lineReader{zone: zone}
	read := taskline.Read(line.Text)
	r.task.Title, r.task.Tags = cmp.Or(read.Title, line.Text), read.Tags
	taken := map[taskline.Name]bool{}
	for _, field := range read.Fields {
		if taken[field.Name] && field.Name != taskline.Other || !r.take(field) {
			r.doubts = append(r.doubts, "Not understood: "+field.Text)
		}
		taken[field.Name] = true
	}
	switch line.Mark {
	case "-":
		r.task.Tags = append(r.task.Tags, "cancelled")
		fallthrough
	case "x", "X":
		r.task.CompletedAt = cmp.Or(r.closed, &undated)
	case " ":
	default:
		r.extras = append(r.extras, "Status: `["+line.Mark+"]`")
	}
	r.finishDates()
	r.task.Notes = optional.UnlessZero(importer.Paragraphs(r.extras...))
	return r.task, r.doubts
}

var priorities = map[string]int{"highest": 3, "high": 2, "medium": 1, "normal": 0, "none": 0}

func (r *lineReader) take(field taskline.Field) bool {
	switch field.Name {
	case taskline.Priority:
		level, is := priorities[field.Value]
		if r.task.Priority = optional.UnlessZero(level); !is {
			r.extras = append(r.extras, "Priority: "+field.Value)
		}
	case taskline.Repeat:
		r.task.Repeat = &field.Value
	case taskline.Other:
		r.extras = append(r.extras, field.Text)
	default:
		return r.takeDate(field)
	}
	return true
}

// takeDate takes only a day that means the same whenever it is read.
func (r *lineReader) takeDate(field taskline.Field) bool {
	said, err := phrase.Read(field.Value, phrase.Dialect{HasDays: true}, dates.Earliest) // so that "tomorrow" is long ago
	if err != nil || said.Day == nil || said.Repeat != nil || said.Minutes > 0 || said.GuessesYear || said.Day.Before(undated) {
		return false
	}
	at := dates.FromWall(optional.Or(0, said.Clock).On(*said.Day), r.zone)
	switch field.Name {
	case taskline.Scheduled:
		if r.task.ScheduledAt = dates.FormatDay(said.Day); said.Clock != nil {
			r.task.ScheduledAt = new(at.Format(time.RFC3339))
		}
	case taskline.Due:
		if r.task.DueOn = dates.FormatDay(said.Day); said.Clock != nil {
			r.dueAt = &at
		}
	case taskline.Start:
		r.start = said.Day
	case taskline.Created:
		r.task.CreatedAt = &at
	default:
		r.closed = &at
	}
	return true
}

// finishDates keeps a repeat that Beryl can follow. As in the plugin, it goes by the deadline, or else the scheduled day, or else the start.
func (r *lineReader) finishDates() {
	task := &r.task
	if r.dueAt != nil && task.ScheduledAt == nil {
		task.ScheduledAt = new(r.dueAt.Format(time.RFC3339))
	} else if r.dueAt != nil {
		r.extras = append(r.extras, "Due at "+r.dueAt.Format("15:04"))
	}
	if task.Repeat != nil && task.DueOn == nil && task.ScheduledAt == nil {
		task.ScheduledAt = dates.FormatDay(r.start)
	} else if r.start != nil {
		r.extras = append(r.extras, "Start: "+*dates.FormatDay(r.start))
	}
	if task.Repeat == nil {
		return
	}
	place := model.SeriesPlace{Zone: r.zone.String(), OnDue: optional.UnlessZero(task.DueOn != nil && r.dueAt == nil)}
	day, _, _ := strings.Cut(optional.Or("", task.ScheduledAt), "T")
	if _, _, err := repeat.Resume(*task.Repeat, repeat.Dates{DueOn: dates.Day(optional.Or("", task.DueOn)), ScheduledOn: dates.Day(day)}, place); err != nil || len(*task.Repeat) > limit.Title.Max {
		task.Repeat, r.doubts = nil, append(r.doubts, "Repeats: "+*task.Repeat)
		return
	}
	task.Series = &place
}
