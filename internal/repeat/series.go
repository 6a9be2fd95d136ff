// Package repeat works out when a repeating task comes round again.
//
// A rule runs on the wall clock, held as a time in UTC, so that 09:00 stays 09:00 when the clocks change.
package repeat

import (
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"beryl/internal/fault"
	"beryl/internal/when"
)

const secondsInDay = 24 * 60 * 60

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
func Begin(text string, dates Dates, zone *time.Location, now time.Time) (Series, Dates, error) {
	series, option, err := parse(text, zone)
	if err != nil {
		return series, dates, err
	}
	series.Zone, series.Number = zone.String(), 1
	series.Timed = dates.ScheduledAt != nil || option.Byhour != nil || option.Freq == rrule.HOURLY
	series.OnDue = !series.Timed && dates.ScheduledOn == nil && dates.DueOn != nil
	if start, has := series.placeOf(dates, zone); has {
		series.startAt(start, option)
		option.Count, option.Until = 0, time.Time{} // a last occurrence is fine, and a rule with none is not
		_, _, err = series.after(option, start, start)
		return series, dates, err
	}
	from := when.DayOf(now, zone)
	if option.Freq == rrule.HOURLY {
		from = when.Wall(now, zone).Truncate(time.Hour).Add(time.Hour)
	}
	earliest := from
	if series.Timed {
		earliest = when.Wall(now, zone)
	}
	soonest := option
	soonest.Interval, soonest.Count = 1, 0 // "every other monday" starts on the coming one
	start, _, err := series.after(soonest, from, earliest.Add(-time.Second))
	if err != nil {
		return series, dates, err
	}
	series.startAt(start, option)
	return series, series.datesAt(Dates{DueOn: dates.DueOn}, 0, zone), nil
}

func (s *Series) startAt(start time.Time, option rrule.ROption) {
	if s.lasts != (span{}) {
		option.Until = endOfDay(start.AddDate(s.lasts.years, s.lasts.months, s.lasts.days-1))
	}
	s.Start, s.Slot, s.Rule = start, start, option.RRuleString()
}

// Next returns the occurrence that follows one which was completed now, if the series goes on.
// It is after the slot, after any later day that the task was moved to, and not in the past.
func (s Series) Next(dates Dates, now time.Time) (next Series, nextDates Dates, goesOn bool, err error) {
	zone, err := when.Zone(s.Zone)
	if err != nil {
		return s, dates, false, err
	}
	option, err := rrule.StrToROption(s.Rule)
	if err != nil {
		return s, dates, false, err
	}
	wall, most := when.Wall(now, zone), option.Count
	moved, _ := s.placeOf(dates, zone)
	start, floor := s.Start, slices.MaxFunc([]time.Time{spent(*option, s.Slot), spent(*option, moved), wall}, time.Time.Compare)
	if s.WhenDone {
		start, floor = dayOf(wall).Add(s.Start.Sub(dayOf(s.Start))), spent(*option, wall)
		if option.Freq == rrule.HOURLY {
			start = wall.Truncate(time.Minute)
		}
	}
	if hours := max(1, option.Interval); option.Freq == rrule.HOURLY && most == 0 { // spares counting the hours of years gone by
		start = start.AddDate(0, 0, max(0, int((floor.Unix()-start.Unix())/secondsInDay))/hours*hours)
	}
	option.Count = 0
	slot, passed, err := s.after(*option, start, floor)
	if s.WhenDone {
		passed = 0
	}
	next = s
	next.Slot, next.Number = slot, s.Number+passed+1
	if err != nil || most > 0 && next.Number > most {
		return s, dates, false, nil //nolint:nilerr // the rule was sound when it was set, so it has run out
	}
	return next, next.datesAt(dates, next.DaysSince(s), zone), true, nil
}

// spent returns the last moment that a task in a slot covers. A rule with one time a day gives no day two tasks.
func spent(option rrule.ROption, slot time.Time) time.Time {
	if option.Freq == rrule.HOURLY || len(option.Byhour) > 1 || len(option.Byminute) > 1 {
		return slot
	}
	return endOfDay(slot)
}

// after returns a rule's first occurrence past floor, and how many lie between the slot and that.
func (s Series) after(option rrule.ROption, start, floor time.Time) (slot time.Time, passed int, err error) {
	const shortestMonth = 28
	if option.Dtstart = start; s.Clamps && start.Day() > shortestMonth {
		option.Bysetpos = []int{-1}
		for day := shortestMonth; day <= start.Day(); day++ {
			option.Bymonthday = append(option.Bymonthday, day)
		}
		if option.Freq == rrule.YEARLY {
			option.Bymonth = []int{int(start.Month())}
		}
	}
	rule, err := rrule.NewRRule(option)
	if err != nil {
		return slot, 0, fault.Invalid("repeat", "is not a valid RRULE: %v.", err)
	}
	following := rule.Iterator()
	for slot, more := following(); more && slot.Before(when.Doom.AddDate(-1, 0, 0)); slot, more = following() {
		if slot.After(floor) {
			return slot, passed, nil
		} else if slot.After(spent(option, s.Slot)) {
			passed++
		}
	}
	return slot, 0, fault.Invalid("repeat", "never comes round. Check its days, its months and its end.")
}

// placeOf returns the date of a task that the rule governs.
func (s Series) placeOf(dates Dates, zone *time.Location) (wall time.Time, has bool) {
	switch {
	case s.OnDue && dates.DueOn != nil:
		return *dates.DueOn, true
	case dates.ScheduledAt != nil:
		return when.Wall(*dates.ScheduledAt, zone).Truncate(time.Second), true
	case dates.ScheduledOn != nil:
		return *dates.ScheduledOn, true
	default:
		return time.Time{}, false
	}
}

// datesAt puts a task in the slot, and moves its other date by some days.
func (s Series) datesAt(earlier Dates, days int, zone *time.Location) Dates {
	dates := earlier.Later(days, zone)
	switch {
	case s.OnDue:
		dates.DueOn = new(dayOf(s.Slot))
	case s.Timed:
		dates.ScheduledAt, dates.ScheduledOn = new(when.FromWall(s.Slot, zone)), nil
	default:
		dates.ScheduledAt, dates.ScheduledOn = nil, new(dayOf(s.Slot))
	}
	return dates
}

// Later moves dates by some days, and keeps the time on a zone's clocks.
func (d Dates) Later(days int, zone *time.Location) Dates {
	if d.ScheduledAt != nil {
		d.ScheduledAt = new(when.FromWall(when.Wall(*d.ScheduledAt, zone).AddDate(0, 0, days), zone))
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

func dayOf(wall time.Time) time.Time { return when.DayOf(wall, time.UTC) }
