package repeat_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"beryl/gen/limit"
	"beryl/internal/base/fault"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/repeat"
)

// FuzzRepeat follows any rule that is accepted, which must move forward and survive an export.
func FuzzRepeat(f *testing.F) {
	for _, rule := range []string{
		"every 2 weeks on mon-wed and fri at 9:30pm until 2031-06-01", "every! last weekday of march for 3 times", "every month when done",
		"FREQ=MONTHLY;BYDAY=-1FR,2MO;BYSETPOS=1;COUNT=4;BYHOUR=2", "FREQ=YEARLY;BYWEEKNO=53;BYYEARDAY=-1;INTERVAL=2", "every 3 hours",
	} {
		f.Add(rule, uint16(30))
	}
	zone, err := dates.Zone("Australia/Sydney")
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, rule string, day uint16) {
		if len(rule) > limit.Title.Max {
			t.Skip("no argument holds this")
		}
		now := time.Date(2027, time.January, int(day), 12, 0, 0, 0, zone)
		series, schedule, err := repeat.Begin(rule, repeat.Dates{}, zone, now)
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		for range 3 {
			next, nextDates, goesOn, err := series.Next(schedule, dates.FromWall(series.Slot, zone))
			if require.NoError(t, err); !goesOn {
				return
			}
			require.True(t, next.Slot.After(series.Slot), "%v follows %v", next.Slot, series.Slot)
			series, schedule = next, nextDates
			resumed, _, err := repeat.Resume(rule, schedule, series.Place())
			require.NoError(t, err)
			require.Equal(t, []any{series.Rule, series.Slot, series.Start}, []any{resumed.Rule, resumed.Slot, resumed.Start})
		}
	})
}
