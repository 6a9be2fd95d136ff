package repeat

import (
	"cmp"
	"time"

	"beryl/gen/model"
	"beryl/internal/edit"
	"beryl/internal/when"
)

// Place is what a series holds besides its text.
func (s Series) Place() model.SeriesPlace {
	return model.SeriesPlace{Zone: s.Zone, Start: &s.Start, Slot: &s.Slot, Number: &s.Number, Timed: edit.UnlessZero(s.Timed), OnDue: edit.UnlessZero(s.OnDue)}
}

// Resume is Begin for a series that comes from elsewhere, with as much as is known of its place.
func Resume(text string, dates Dates, place model.SeriesPlace) (Series, Dates, error) {
	zone, err := when.Zone(place.Zone)
	if err != nil {
		return Series{}, dates, err
	}
	var first Dates
	switch onDue := edit.Value(false, place.OnDue); {
	case onDue:
		first.DueOn = cmp.Or(place.Start, dates.DueOn)
	case place.Start == nil:
		return Begin(text, dates, zone, time.Now())
	case edit.Value(false, place.Timed):
		first.ScheduledAt = new(when.FromWall(*place.Start, zone))
	default:
		first.ScheduledOn = place.Start
	}
	series, _, err := Begin(text, first, zone, time.Now())
	series.Slot, series.Number = edit.Value(series.Slot, place.Slot).UTC(), edit.Value(1, place.Number)
	return series, dates, err
}
