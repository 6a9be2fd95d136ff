// Package remind reads a task's reminders, and works out when they are due.
//
// One is a lead time such as 1h30m, a time of day such as 09:00, or an instant, which is stored in UTC.
package remind

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"beryl/internal/base/fault"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/phrase"
	"beryl/internal/rules/dates/repeat"
)

// None stands for no reminder, not even the user's usual one.
const None = "none"

// clockLayout is that of a time of day, and morning is the one from which a lead counts for a task that has only a day.
const clockLayout, morning = "15:04", phrase.Clock(9 * 60)

var (
	leadForm = regexp.MustCompile(`^(?:(\d{1,3}) ?(w|weeks?) ?)?(?:(\d{1,3}) ?(d|days?) ?)?(?:(\d{1,4}) ?(h|hrs?|hours?) ?)?(?:(\d{1,5}) ?(m|mins?|minutes?) ?)?$`)
	clocks   = []string{clockLayout, "3:04pm", "3pm"}
)

// lead is how long before a task something is. Days are those of the calendar, so that 1d keeps the time of day.
type lead struct{ days, minutes int }

func leadOf(text string) (lead, bool) {
	found := leadForm.FindStringSubmatch(text)
	if found == nil || text == "" {
		return lead{}, false
	}
	number := func(group int) int { n, _ := strconv.Atoi(found[2*group+1]); return n }
	return lead{7*number(0) + number(1), 60*number(2) + number(3)}, true
}

func (l lead) String() (text string) {
	for _, part := range []struct {
		count int
		unit  string
	}{{l.days, "d"}, {l.minutes / 60, "h"}, {l.minutes % 60, "m"}} {
		if part.count > 0 {
			text += strconv.Itoa(part.count) + part.unit
		}
	}
	return cmp.Or(text, "0m")
}

// Lead returns a lead time as it is stored, or false for any other text.
func Lead(text string) (string, bool) {
	found, isLead := leadOf(strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), " before"))
	return found.String(), isLead
}

// Clock returns a time of day as it is stored, or false for any other text.
func Clock(text string) (string, bool) {
	for _, layout := range clocks {
		if at, err := time.Parse(layout, strings.ToLower(strings.ReplaceAll(text, " ", ""))); err == nil {
			return at.Format(clockLayout), true
		}
	}
	return "", false
}

// Tidy returns reminders as they are stored, each once. It is never nil.
func Tidy(texts []string, zone *time.Location) ([]string, error) {
	tidy := []string{}
	for _, text := range texts {
		text = strings.TrimSpace(text)
		stored, isRead := Lead(text)
		if !isRead {
			stored, isRead = Clock(text)
		}
		if instant, err := dates.Instant("reminders", text, zone); !isRead && err == nil {
			stored = instant.UTC().Format(time.RFC3339)
		} else if strings.EqualFold(text, None) && len(texts) == 1 {
			stored = None
		} else if !isRead {
			return nil, fault.Invalid("reminders", "cannot hold %s. Send a lead time such as 30m, 2h or 1d, a time such as 09:00 or 2027-03-01T09:00, or none alone.", fault.Excerpt(text))
		}
		if !slices.Contains(tidy, stored) {
			tidy = append(tidy, stored)
		}
	}
	return tidy, nil
}

// Local returns stored reminders with their instants in a zone.
func Local(stored []string, zone *time.Location) []string {
	return eachInstant(stored, func(instant time.Time) time.Time { return instant.In(zone) })
}

// Later returns stored reminders with their instants some days later.
func Later(stored []string, zone *time.Location, days int) []string {
	return eachInstant(stored, func(instant time.Time) time.Time { return instant.In(zone).AddDate(0, 0, days).UTC() })
}

func eachInstant(stored []string, change func(time.Time) time.Time) (changed []string) {
	for _, text := range stored {
		if instant, err := time.Parse(time.RFC3339, text); err == nil {
			text = change(instant).Format(time.RFC3339)
		}
		changed = append(changed, text)
	}
	return changed
}

// FromNow gives the reminders of a task without a date their instants: a lead counts from now, and a time of day is the next such.
func FromNow(stored []string, task repeat.Dates, now time.Time, zone *time.Location) []string {
	fixed := slices.Clone(stored)
	for i, text := range stored {
		_, at := Around(Daily(text, zone, now), now, now)
		if after, isLead := leadOf(text); isLead {
			at = now.In(zone).AddDate(0, 0, after.days).Add(time.Duration(after.minutes) * time.Minute)
		} else if _, isClock := Clock(text); !isClock {
			continue
		}
		if task == (repeat.Dates{}) {
			fixed[i] = at.UTC().Format(time.RFC3339)
		}
	}
	return fixed
}

// Times returns when a task's reminders are due, in order. usual is for a task that has a time and none.
// A lead or a time of day is never due for a task without a date.
func Times(stored []string, usual string, task repeat.Dates, zone *time.Location) (times []time.Time) {
	if len(stored) == 0 && task.ScheduledAt != nil {
		stored = []string{usual}
	}
	start := task.ScheduledAt
	if day := cmp.Or(task.ScheduledOn, task.DueOn); start == nil && day != nil {
		start = new(dates.FromWall(morning.On(*day), zone))
	}
	for _, text := range stored {
		if instant, err := time.Parse(time.RFC3339, text); err == nil {
			times = append(times, instant)
		} else if start == nil {
			continue
		} else if clock, err := time.Parse(clockLayout, text); err == nil {
			times = append(times, dates.FromWall(phrase.ClockOf(clock).On(dates.DayOf(*start, zone)), zone))
		} else if before, isLead := leadOf(text); isLead {
			at := *start
			if before.days > 0 {
				at = dates.FromWall(dates.Wall(at, zone).AddDate(0, 0, -before.days), zone)
			}
			times = append(times, at.Add(-time.Duration(before.minutes)*time.Minute))
		}
	}
	slices.SortFunc(times, time.Time.Compare)
	return slices.CompactFunc(times, time.Time.Equal)
}

// Daily returns the times at which a zone's clocks show a time of day, from yesterday to tomorrow.
func Daily(clock string, zone *time.Location, now time.Time) (times []time.Time) {
	for _, days := range []int{-1, 0, 1} {
		times = append(times, Times([]string{clock}, "", repeat.Dates{ScheduledOn: new(dates.DayOf(now, zone).AddDate(0, 0, days))}, zone)...)
	}
	return times
}

// Around returns the last of some times that has come since an earlier moment, and the next that is to come. Either may be zero.
func Around(times []time.Time, since, now time.Time) (due, next time.Time) {
	for _, at := range times {
		if at.After(now) {
			return due, at
		} else if at.After(since) {
			due = at
		}
	}
	return due, next
}
