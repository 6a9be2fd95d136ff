package repeat

import (
	"time"

	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/phrase"
)

// IsMoved reports whether a task's day or time is no longer the one that its series gave it.
func (s Series) IsMoved(schedule Dates) bool {
	zone, err := dates.Zone(s.Zone)
	if err != nil {
		return false
	}
	at, has := s.placeOf(schedule, zone)
	if !has || s.OnDue {
		return has && !at.Equal(dayOf(s.Slot))
	}
	slot := s.Slot
	if schedule.ScheduledAt != nil { // the clocks may skip it
		slot = dates.Wall(dates.FromWall(slot, zone), zone)
	}
	return !at.Equal(slot) || schedule.ScheduledAt != nil && !s.Timed
}

// MoveTo returns the series with all its occurrences moved as this one has been. Where the text names the old day or time, it is written anew.
func (s Series) MoveTo(schedule Dates, now time.Time) (Series, error) {
	r, _, zone, err := s.load()
	if err != nil || !s.IsMoved(schedule) {
		return s, err
	}
	now = now.In(zone)
	p, err := parse(s.Text, dates.FromWall(s.Start, zone).In(zone))
	if err != nil {
		return s, err
	}
	at, _ := s.placeOf(schedule, zone)
	var clock *phrase.Clock
	if schedule.ScheduledAt != nil {
		clock = new(phrase.ClockOf(at))
	}
	fromThere := s.ruleFrom(dayOf(at), p.options)
	onThatDay, _ := firstOf(fromThere.after(dayOf(at).Add(-time.Second)))
	hasOtherDay := !dayOf(at).Equal(dayOf(s.Slot)) && !dayOf(onThatDay).Equal(dayOf(at)) && s.Workdays <= 1
	hasOtherTime := p.namesTimes() && (clock == nil || *clock != phrase.ClockOf(s.Slot)) || r.isHourly() && clock == nil
	if hasOtherDay || hasOtherTime {
		rule, canMove := optional.Or(phrase.Rule{}, p.said.Repeat), p.said.Repeat != nil && !r.isHourly()
		if canMove && hasOtherTime {
			rule, canMove = rule.MoveTime(phrase.ClockOf(s.Slot), clock)
		}
		if canMove && hasOtherDay {
			rule, canMove = rule.MoveDay(dayOf(s.Slot), dayOf(at))
		}
		if !canMove {
			return s, fault.Invalid("apply_to", "cannot be all, as it is not plain how this repeat would change. Send a new repeat.")
		}
		if until := s.until(); until != nil {
			rule.Until, rule.Lasts = new(dayOf(*until)), phrase.Length{}
		}
		if p, err = parse(rule.String(), now); err != nil {
			return s, err
		}
	}
	if s.OnDue {
		schedule = Dates{DueOn: schedule.DueOn}
	}
	moved, _, err := p.restart(schedule, s.until(), now)
	moved.Number = s.Number
	return moved, err
}
