package view

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"beryl/internal/rules/markdown"
)

const (
	halfYear = 183 * 24 * time.Hour

	clockLayout = "15:04"
	// fieldLayout is that of a datetime-local input.
	fieldLayout = "2006-01-02T15:04"
)

// text is blank for what is missing.
func text[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func capitalise[Text ~string](phrase Text) string {
	first := min(1, len(phrase))
	if first > 0 && phrase[0] > '~' {
		return string(phrase)
	}
	return strings.ToUpper(string(phrase[:first])) + string(phrase[first:])
}

func today(ctx context.Context) string { return frame(ctx).Now.Format(time.DateOnly) }

// dateOf takes any year, as a time near the limits can fall outside them in another zone.
func dateOf(day string) time.Time {
	date, _ := time.Parse(time.DateOnly, day)
	return date
}

func addDays(day string, days int) string {
	return dateOf(day).AddDate(0, 0, days).Format(time.DateOnly)
}

func nextMonday(ctx context.Context) string {
	return addDays(today(ctx), 7-(int(frame(ctx).Now.Weekday())+6)%7)
}

func dayName(ctx context.Context, day string) string {
	switch day {
	case today(ctx):
		return "Today"
	case addDays(today(ctx), 1):
		return "Tomorrow"
	case addDays(today(ctx), -1):
		return "Yesterday"
	}
	if date := dateOf(day); date.Sub(frame(ctx).Now).Abs() > halfYear {
		return date.Format("2 Jan 2006")
	}
	return dateOf(day).Format("Mon 2 Jan")
}

// splitSchedule parts a task's scheduled_at into its day, and its time if it has one.
func splitSchedule(scheduled *string) (day, clock string) {
	day, clock, _ = strings.Cut(text(scheduled), "T")
	return day, clock[:min(len(clock), len(clockLayout))]
}

func scheduleName(ctx context.Context, scheduled *string) string {
	day, clock := splitSchedule(scheduled)
	return strings.TrimSpace(dayName(ctx, day) + " " + clock)
}

func moment(ctx context.Context, instant time.Time) string {
	return scheduleName(ctx, new(instant.In(me(ctx).Zone).Format(fieldLayout)))
}

// completion leaves out midnight, which stands for a day with no time, as in a note's line.
func completion(ctx context.Context, instant time.Time) string {
	return strings.TrimSuffix(moment(ctx, instant), " 00:00")
}

func momentField(instant *time.Time) string {
	if instant == nil {
		return ""
	}
	return instant.Format(fieldLayout)
}

func minutes(total int) string {
	switch {
	case total < 60:
		return fmt.Sprintf("%d min", total)
	case total%minutesInDay == 0:
		return count(total/minutesInDay, "day")
	case total%60 == 0:
		return fmt.Sprintf("%d h", total/60)
	default:
		return fmt.Sprintf("%d h %d min", total/60, total%60)
	}
}

func size(bytes int) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%d KiB", (bytes+1023)>>10)
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}

// OwnTags are those of a record's tags that are not written in its text.
func OwnTags(tags []string, body string) []string {
	written := markdown.Scan(body).Tags
	return slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return slices.Contains(written, tag) })
}

func reminderNames(ctx context.Context, reminders []string) string {
	names := slices.Clone(reminders)
	for i, each := range names {
		if strings.Contains(each, "T") {
			names[i] = scheduleName(ctx, &each)
		}
	}
	return strings.Join(names, ", ")
}
