package repeat

import (
	"time"

	"beryl/internal/base/fault"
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
	zone, err := dates.Zone(s.Zone)
	if err != nil || !s.IsMoved(schedule) {
		return s, err
	}
	at, _ := s.placeOf(schedule, zone)
	text, err := s.textFor(at, schedule.ScheduledAt != nil, zone)
	if err != nil {
		return s, err
	}
	p, err := parse(text, dates.FromWall(s.Start, zone).In(zone))
	if err != nil {
		return s, err
	} else if s.OnDue {
		schedule = Dates{DueOn: schedule.DueOn}
	}
	moved, _, err := p.restart(schedule, s.until(), now.In(zone))
	if moved.Number = s.Number; dayOf(at).Equal(dayOf(s.Slot)) { // a series from the 31st may be on the 28th just now
		moved.Start = phrase.ClockOf(at).On(dayOf(s.Start))
	}
	return moved, err
}

// textFor returns a repeat that has a wall time where this one has its slot.
func (s Series) textFor(at time.Time, isTimed bool, zone *time.Location) (string, error) {
	p, err := parse(s.Text, dates.FromWall(s.Start, zone).In(zone))
	if err != nil {
		return "", err
	}
	fromThatDay := s.ruleFrom(dayOf(at), p.options)
	first, _ := firstOf(fromThatDay.after(dayOf(at).Add(-time.Second)))
	lacksDay := !dayOf(at).Equal(dayOf(s.Slot)) && !dayOf(first).Equal(dayOf(at))
	lacksTime := p.namesTimes() && phrase.ClockOf(at) != phrase.ClockOf(s.Slot) || !isTimed && (p.namesTimes() || fromThatDay.isHourly())
	if !lacksDay && !lacksTime {
		return s.Text, nil
	}
	unclear := fault.Invalid("apply_to", "cannot be all, as it is not plain how this repeat would change. Send a new repeat.")
	if p.said.Repeat == nil || fromThatDay.isHourly() {
		return "", unclear
	}
	rule, hasTime, hasDay := *p.said.Repeat, true, true
	if lacksTime && isTimed {
		rule, hasTime = rule.MoveTime(phrase.ClockOf(s.Slot), new(phrase.ClockOf(at)))
	} else if lacksTime {
		rule, hasTime = rule.MoveTime(0, nil)
	}
	if lacksDay {
		rule, hasDay = rule.MoveDay(dayOf(s.Slot), dayOf(at))
	}
	if !hasTime || !hasDay {
		return "", unclear
	} else if until := s.until(); until != nil {
		rule.Until, rule.Lasts = new(dayOf(*until)), phrase.Length{}
	}
	return rule.String(), nil
}
