package repeat

import (
	"cmp"
	"time"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
)

// Place is what a series holds besides its text.
func (s Series) Place() model.SeriesPlace {
	return model.SeriesPlace{Zone: s.Zone, Start: &s.Start, Slot: &s.Slot, Until: s.until(), Number: &s.Number, Timed: optional.UnlessZero(s.Timed), OnDue: optional.UnlessZero(s.OnDue)}
}

// Resume is Begin for a series that comes from elsewhere, with as much as is known of its place.
func Resume(text string, schedule Dates, place model.SeriesPlace) (Series, Dates, error) {
	zone, err := dates.Zone(place.Zone)
	if err != nil {
		return Series{}, schedule, err
	}
	now := time.Now().In(zone)
	p, err := parse(text, optional.Or(now, place.Start).In(zone))
	if err != nil {
		return Series{}, schedule, err
	}
	var first Dates
	switch onDue := optional.Or(false, place.OnDue); {
	case onDue:
		first.DueOn = cmp.Or(place.Start, schedule.DueOn)
	case place.Start == nil:
		return p.restart(schedule, place.Until, now)
	case optional.Or(false, place.Timed):
		first.ScheduledAt = new(dates.FromWall(*place.Start, zone))
	default:
		first.ScheduledOn = place.Start
	}
	series, _, err := p.restart(first, place.Until, now)
	series.Slot, series.Number = optional.Or(series.Slot, place.Slot).UTC(), optional.Or(1, place.Number)
	return series, schedule, err
}
