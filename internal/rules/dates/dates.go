// Package dates reads dates and times as people and models write them.
package dates

import (
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // zones must not depend on the host

	"beryl/internal/base/fault"
)

// FirstYear and LastYear bound the dates that Beryl takes.
const (
	FirstYear = 1900
	LastYear  = 9998
)

var zones sync.Map

// Zone loads a time zone by its IANA name.
func Zone(name string) (*time.Location, error) {
	if zone, loaded := zones.Load(name); loaded {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, fault.Refusal("%q is not a time zone; use a name such as Europe/Lisbon", name)
	}
	zones.Store(name, zone)
	return zone, nil
}

var (
	clockLayouts  = []string{"2006-01-02T15:04:05", "2006-01-02T15:04", "20060102T150405", "20060102T1504"}
	offsetLayouts = []string{"Z07:00", "Z0700", "Z07"}
)

// Instant reads an ISO 8601 date and time. One without an offset is in the given zone.
func Instant(field, text string, zone *time.Location) (time.Time, error) {
	tidy := strings.Replace(strings.ToUpper(strings.TrimSpace(text)), " ", "T", 1)
	for _, layout := range clockLayouts {
		for _, offset := range offsetLayouts {
			if instant, err := time.Parse(layout+offset, tidy); err == nil {
				return inRange(field, instant)
			}
		}
		wall, err := time.Parse(layout, tidy)
		if err != nil {
			continue
		}
		instant, exists := onClock(wall, zone)
		if !exists {
			return time.Time{}, fault.Invalid(field,
				"is %s, which the clocks skip in %s. Choose another time, or add an offset.", fault.Excerpt(text), zone)
		}
		return inRange(field, instant)
	}
	return time.Time{}, fault.Invalid(field,
		"cannot be %s. Send a real ISO 8601 date and time, both, such as 2027-03-01T09:30 or 2027-03-01T09:30:00+01:00.",
		fault.Excerpt(text))
}

// Moment is Instant that also takes a bare date, for the start of that day. fallback stands in for nil.
func Moment(field string, text *string, zone *time.Location, fallback time.Time) (time.Time, error) {
	if text == nil {
		return fallback, nil
	} else if day := Day(*text); day != nil {
		return startOf(*day, zone), nil
	}
	return Instant(field, *text, zone)
}

// Earliest and Latest come before and after every time that Beryl holds.
var (
	Earliest = time.Date(FirstYear-1, time.January, 1, 0, 0, 0, 0, time.UTC)
	Latest   = time.Date(LastYear+1, time.December, 30, 0, 0, 0, 0, time.UTC)
)

// inRange keeps to years that every offset writes in RFC 3339, and to the database's precision.
func inRange(field string, instant time.Time) (time.Time, error) {
	if instant.Year() < FirstYear || instant.Year() > LastYear {
		return time.Time{}, fault.Invalid(field, "is out of range. Send a year from %d to %d.", FirstYear, LastYear)
	}
	return instant.Truncate(time.Microsecond), nil
}

// onClock returns when a zone's clocks show the time that wall shows, and whether they ever do.
func onClock(wall time.Time, zone *time.Location) (time.Time, bool) {
	instant := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), wall.Nanosecond(), zone)
	return instant, instant.Format(time.DateTime) == wall.Format(time.DateTime)
}

// Wall returns what a zone's clocks show at an instant, as a time in UTC.
func Wall(instant time.Time, zone *time.Location) time.Time {
	_, offset := instant.In(zone).Zone()
	return instant.UTC().Add(time.Duration(offset) * time.Second)
}

// FromWall is the reverse of Wall. As in RFC 5545, a time that the clocks skip is read by the
// offset before the gap, and one that they show twice is the first.
func FromWall(wall time.Time, zone *time.Location) time.Time {
	_, offsetBefore := wall.AddDate(0, 0, -1).In(zone).Zone()
	early := wall.Add(-time.Duration(offsetBefore) * time.Second)
	if instant, exists := onClock(wall, zone); exists && !Wall(early, zone).Equal(wall) {
		return instant
	}
	return early.In(zone)
}

// DayOf returns the day that it is in a zone at an instant.
func DayOf(instant time.Time, zone *time.Location) time.Time {
	year, month, day := instant.In(zone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

// Day reads YYYY-MM-DD as midnight in UTC, the form in which days are stored. It is nil for any other
// text, and for a year that can only be a slip.
func Day(text string) *time.Time {
	day, err := time.Parse(time.DateOnly, strings.TrimSpace(text))
	if err != nil || day.Year() < FirstYear || day.Year() > LastYear {
		return nil
	}
	return &day
}

// FormatDay is the reverse of Day.
func FormatDay(day *time.Time) *string {
	if day == nil {
		return nil
	}
	return new(day.Format(time.DateOnly))
}

// Span returns when a day starts in a zone, and when the next one does.
func Span(day time.Time, zone *time.Location) (start, end time.Time) {
	return startOf(day, zone), startOf(day.AddDate(0, 0, 1), zone)
}

func startOf(day time.Time, zone *time.Location) time.Time {
	start, exists := onClock(day, zone)
	if !exists && start.Day() != day.Day() { // the clocks skip midnight, and this is the evening before
		_, start = start.ZoneBounds()
	}
	return start
}
