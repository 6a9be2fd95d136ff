// Package repeat works out when a repeating task comes round again.
//
// A rule runs on the wall clock, held as a time in UTC, so that 09:00 stays 09:00 when the clocks change.
package repeat

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"beryl/internal/base/fault"
	"beryl/internal/rules/dates"
)

const secondsInHour, secondsInDay = 60 * 60, 24 * 60 * 60

// Series is a repeating task's rule, and the place of one occurrence in it.
type Series struct {
	Text string `json:"text"`
	// Rule is Text as an RRULE, with UNTIL on the wall clock.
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

	lasts span // until Begin has made an UNTIL of it
}

// RRule returns the rule for people to read. Its UNTIL is in the series' zone, not in UTC.
func (s Series) RRule() string {
	return untilForm.ReplaceAllStringFunc(s.Rule, func(until string) string { return strings.TrimSuffix(until, "Z") })
}

// Dates are a task's. Days are midnights in UTC.
type Dates struct{ ScheduledAt, ScheduledOn, DueOn *time.Time }

// Begin starts a series at a task's dates. A task that has none is given the rule's first occurrence.
func Begin(text string, schedule Dates, zone *time.Location, now time.Time) (Series, Dates, error) {
	series, option, err := parse(text, zone)
	if err != nil {
		return series, schedule, err
	}
	series.Zone, series.Number = zone.String(), 1
	series.Timed = schedule.ScheduledAt != nil || option.Byhour != nil || option.Freq == rrule.HOURLY
	series.OnDue = !series.Timed && schedule.ScheduledOn == nil && schedule.DueOn != nil
	if start, has := series.placeOf(schedule, zone); has {
		series.startAt(start, option)
		option.Until = time.Time{} // a last occurrence is fine, and a rule with none is not
		_, err = series.first(option, start, start)
		return series, schedule, err
	}
	from := dates.DayOf(now, zone)
	if option.Freq == rrule.HOURLY {
		from = dates.Wall(now, zone).Truncate(time.Hour).Add(time.Hour)
	}
	earliest := from
	if series.Timed {
		earliest = dates.Wall(now, zone)
	}
	soonest := option
	soonest.Interval = 1 // "every other monday" starts on the coming one
	start, err := series.first(soonest, from, earliest.Add(-time.Second))
	if err != nil {
		return series, schedule, err
	}
	series.startAt(start, option)
	return series, series.datesAt(Dates{DueOn: schedule.DueOn}, 0, zone), nil
}

func (s Series) first(option rrule.ROption, start, floor time.Time) (time.Time, error) {
	slot, found := s.ruleFrom(start, option).firstAfter(floor)
	if !found {
		return slot, fault.Invalid("repeat", "never comes round. Check its days, its months and its end.")
	}
	return slot, nil
}

func (s *Series) startAt(start time.Time, option rrule.ROption) {
	if s.lasts != (span{}) {
		option.Until = endOfDay(start.AddDate(s.lasts.years, s.lasts.months, s.lasts.days-1))
	}
	s.Start, s.Slot, s.Rule = start, start, option.RRuleString()
}

// load returns the series' rule, its COUNT or 0, and its zone.
func (s Series) load() (rule, int, *time.Location, error) {
	zone, err := dates.Zone(s.Zone)
	if err != nil {
		return rule{}, 0, nil, err
	}
	option, err := rrule.StrToROption(s.Rule)
	if err != nil {
		return rule{}, 0, nil, err
	}
	return s.ruleFrom(s.Start, *option), option.Count, zone, nil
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
	floor := s.floor(r, schedule, wall, zone)
	if s.WhenDone {
		restarted := s
		if restarted.Start = dayOf(wall).Add(s.Start.Sub(dayOf(s.Start))); r.Freq == rrule.HOURLY {
			restarted.Start = wall.Truncate(time.Minute)
		}
		r, _, _, _ = restarted.load() // as it did above
		floor = r.spent(wall)
	}

	next = s
	next.Slot, goesOn = r.firstAfter(floor)
	if next.Number++; most > 0 && !s.WhenDone { // the occurrences that were skipped count too
		next.Number += r.count(r.spent(s.Slot), floor, most-s.Number)
	}
	if !goesOn || most > 0 && next.Number > most {
		return s, schedule, false, nil
	}
	return next, next.datesAt(schedule, next.DaysSince(s), zone), true, nil
}

// On returns the dates of the later occurrences that fall on a day, for a reader in a zone. A rule
// that counts from completion has none, since nobody knows when that will be.
func (s Series) On(day time.Time, reader *time.Location, schedule Dates) (found []Dates, err error) {
	r, most, zone, err := s.load()
	if err != nil || s.WhenDone {
		return nil, err
	}
	// No two zones are two days apart.
	floor, end := s.floor(r, schedule, day.AddDate(0, 0, -2), zone), day.AddDate(0, 0, 3)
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
