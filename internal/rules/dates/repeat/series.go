// Package repeat works out when a repeating task comes round again.
//
// A rule runs on the wall clock, held as a time in UTC, so that 09:00 stays 09:00 when the clocks change.
package repeat

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"beryl/internal/rules/dates"
)

const secondsInHour, secondsInDay = 60 * 60, 24 * 60 * 60

// Series is a repeating task's rule, and the place of one occurrence in it.
type Series struct {
	Text string `json:"text"`
	// Rule is Text as RRULEs, one to a line, with UNTIL on the wall clock.
	Rule string `json:"rule"`
	// Zone is that of the user who set the rule, so that it does not shift with who completes the task.
	Zone string `json:"zone"`
	// Start is the first occurrence and Slot is this one, whatever it has been rescheduled to.
	Start  time.Time `json:"start"`
	Slot   time.Time `json:"slot"`
	Number int       `json:"number"`

	Timed    bool `json:"timed,omitzero"`
	WhenDone bool `json:"when_done,omitzero"`
	// Clamps makes the 31st the last day of a shorter month. An RRULE would skip that month.
	Clamps bool `json:"clamps,omitzero"`
	// OnDue is for a task that has a deadline and no schedule. The rule then gives its deadlines.
	OnDue bool `json:"on_due,omitzero"`
	// Workdays is above 1 if only every so many of the rule's days count, which no RRULE can say.
	Workdays int `json:"workdays,omitzero"`
}

// RRule returns the rule for people to read. Its UNTIL is in the series' zone, not in UTC.
func (s Series) RRule() string {
	if s.Workdays > 1 {
		s.Rule = strings.ReplaceAll(s.Rule, "FREQ=WEEKLY", fmt.Sprint("FREQ=WEEKLY;X-EVERY-NTH=", s.Workdays))
	}
	return untilForm.ReplaceAllStringFunc(s.Rule, func(until string) string { return strings.TrimSuffix(until, "Z") })
}

// Dates are a task's. Days are midnights in UTC.
type Dates struct{ ScheduledAt, ScheduledOn, DueOn *time.Time }

// load returns the series' rule, its COUNT or 0, and its zone.
func (s Series) load() (rule, int, *time.Location, error) {
	zone, err := dates.Zone(s.Zone)
	if err != nil {
		return rule{}, 0, nil, err
	}
	var options []rrule.ROption
	for line := range strings.SplitSeq(s.Rule, "\n") {
		option, err := rrule.StrToROption(line)
		if err != nil {
			return rule{}, 0, nil, err
		}
		options = append(options, *option)
	}
	return s.ruleFrom(s.Start, options), options[0].Count, zone, nil
}

// floor is the time that the next occurrence must be past: the slot, any later day that the task was moved to, and wall.
func (s Series) floor(r rule, schedule Dates, wall time.Time, zone *time.Location) time.Time {
	moved, _ := s.placeOf(schedule, zone)
	return slices.MaxFunc([]time.Time{r.spent(s.Slot), r.spent(moved), wall}, time.Time.Compare)
}

// Next returns the occurrence that follows one which was completed now, if the series goes on.
func (s Series) Next(schedule Dates, now time.Time) (next Series, nextDates Dates, goesOn bool, err error) {
	r, most, zone, err := s.load()
	if err != nil {
		return s, schedule, false, err
	}
	wall := dates.Wall(now, zone)
	floor := s.floor(r, schedule, r.missed(wall), zone)
	if s.WhenDone {
		restarted := s
		if restarted.Start = dayOf(wall).Add(s.Start.Sub(dayOf(s.Start))); r.isHourly() {
			restarted.Start = wall.Truncate(time.Minute)
		}
		r, _, _, _ = restarted.load() // as it did above
		floor = r.spent(wall)
	}

	next = s
	next.Slot, goesOn = firstOf(r.after(floor))
	if next.Number++; most > 0 && !s.WhenDone { // the occurrences that were skipped count too
		next.Number += r.count(r.spent(s.Slot), floor, most-s.Number)
	}
	if !goesOn || most > 0 && next.Number > most {
		return s, schedule, false, nil
	}
	return next, next.datesAt(schedule, next.DaysSince(s), zone), true, nil
}

// On returns the dates of the later occurrences that fall on a day and can still come, for a reader in a zone. A rule
// that counts from completion has none, since nobody knows when that will be.
func (s Series) On(day time.Time, reader *time.Location, schedule Dates, now time.Time) (found []Dates, err error) {
	r, most, zone, err := s.load()
	if err != nil || s.WhenDone {
		return nil, err
	}
	// No two zones are two days apart.
	from := slices.MaxFunc([]time.Time{day.AddDate(0, 0, -2), r.missed(dates.Wall(now, zone))}, time.Time.Compare)
	floor, end := s.floor(r, schedule, from, zone), day.AddDate(0, 0, 3)
	left := most - s.Number
	if days := int((end.Unix()-s.Slot.Unix())/secondsInDay) + 2; most == 0 || left >= days*r.timesInDay() {
		left = math.MaxInt // it cannot run out by then, so nothing has to be counted
	} else {
		left -= r.count(r.spent(s.Slot), floor, left)
	}

	for slot := range r.after(floor) {
		if left--; left < 0 || slot.After(end) {
			break
		}
		later, on := s, dayOf(slot)
		later.Slot = slot
		if s.Timed && !s.OnDue {
			on = dates.DayOf(dates.FromWall(slot, zone), reader)
		}
		if on.Equal(day) {
			found = append(found, later.datesAt(schedule, later.DaysSince(s), zone))
		}
	}
	return found, nil
}

// placeOf returns the date of a task that the rule governs.
func (s Series) placeOf(schedule Dates, zone *time.Location) (wall time.Time, has bool) {
	switch {
	case s.OnDue && schedule.DueOn != nil:
		return *schedule.DueOn, true
	case schedule.ScheduledAt != nil:
		return dates.Wall(*schedule.ScheduledAt, zone).Truncate(time.Second), true
	case schedule.ScheduledOn != nil:
		return *schedule.ScheduledOn, true
	default:
		return time.Time{}, false
	}
}

// datesAt puts a task in the slot, and moves its other date by some days.
func (s Series) datesAt(earlier Dates, days int, zone *time.Location) Dates {
	schedule := earlier.Later(days, zone)
	switch {
	case s.OnDue:
		schedule.DueOn = new(dayOf(s.Slot))
	case s.Timed:
		schedule.ScheduledAt, schedule.ScheduledOn = new(dates.FromWall(s.Slot, zone)), nil
	default:
		schedule.ScheduledAt, schedule.ScheduledOn = nil, new(dayOf(s.Slot))
	}
	return schedule
}

// Later moves dates by some days, and keeps the time on a zone's clocks.
func (d Dates) Later(days int, zone *time.Location) Dates {
	if d.ScheduledAt != nil {
		d.ScheduledAt = new(dates.FromWall(dates.Wall(*d.ScheduledAt, zone).AddDate(0, 0, days), zone))
	}
	for _, day := range []**time.Time{&d.ScheduledOn, &d.DueOn} {
		if *day != nil {
			*day = new((*day).AddDate(0, 0, days))
		}
	}
	return d
}

// DaysSince returns how many days this occurrence comes after an earlier one.
func (s Series) DaysSince(earlier Series) int {
	return int((dayOf(s.Slot).Unix() - dayOf(earlier.Slot).Unix()) / secondsInDay)
}

func dayOf(wall time.Time) time.Time { return dates.DayOf(wall, time.UTC) }
