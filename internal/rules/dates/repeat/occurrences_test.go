package repeat_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/teambition/rrule-go"

	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/repeat"
)

// The library, played from the rule's start, is the judge of a series that is entered years later.
func TestALaterDayHasWhatAReplayGives(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for _, shape := range []string{
		"HOURLY", "HOURLY;BYMINUTE=15", "DAILY", "DAILY;BYHOUR=6,18;BYMINUTE=0,30", "DAILY;BYDAY=MO,FR;BYMONTH=2,3", "WEEKLY", "WEEKLY;BYDAY=SU,TU;WKST=SU;BYHOUR=8,9",
		"WEEKLY;BYDAY=MO,WE,SA;BYSETPOS=-1", "MONTHLY", "MONTHLY;BYDAY=-1FR,2MO", "MONTHLY;BYDAY=MO,TU;BYHOUR=1,2;BYSETPOS=2,-3", "YEARLY", "YEARLY;BYMONTH=3,10",
		"YEARLY;BYWEEKNO=1,53;BYDAY=TH", "YEARLY;BYYEARDAY=-1,100",
	} {
		for range 12 {
			text := fmt.Sprintf("FREQ=%s;INTERVAL=%d;COUNT=%d", shape, 1+random.IntN(5), 2+random.IntN(60))
			series, schedule, err := repeat.Begin(text, repeat.Dates{}, time.UTC, time.Date(2024, 1, 27+random.IntN(40), random.IntN(24), 0, 0, 0, time.UTC))
			require.NoError(t, err, text)
			option, err := rrule.StrToROption(series.Rule)
			require.NoError(t, err)
			most := option.Count
			option.Dtstart, option.Count, option.Until = series.Start, most+3, dates.Latest
			replayed, err := rrule.NewRRule(*option)
			require.NoError(t, err)
			all := replayed.All()
			if !all[0].Equal(series.Start) { // the start is the first occurrence, on the rule or not
				all = append([]time.Time{series.Start}, all...)
			}

			for _, at := range []int{1 + random.IntN(most-1), most - 1, most} {
				day, want := dates.DayOf(all[at], time.UTC), 0
				for _, slot := range all[1:most] {
					if dates.DayOf(slot, time.UTC).Equal(day) {
						want++
					}
				}
				found, err := series.On(day, time.UTC, schedule, series.Start)
				require.NoError(t, err)
				assert.Len(t, found, want, "%s from %v on %v", text, series.Start, day)

				doneAt := all[at]
				if series.Timed {
					doneAt = doneAt.Add(-time.Second)
				}
				next, _, goesOn, err := series.Next(schedule, doneAt)
				require.NoError(t, err)
				if assert.Equal(t, at < most, goesOn, text) && goesOn {
					assert.Equal(t, []any{all[at], at + 1}, []any{next.Slot, next.Number}, "%s from %v", text, series.Start)
				}
			}
		}
	}
}

// A replay of any of these would outlast the test run.
func TestAnOldRuleWithAVastCountIsNotReplayed(t *testing.T) {
	t.Parallel()
	start, day := time.Date(1900, 1, 1, 0, 0, 0, 0, time.UTC), *dates.Day("9000-06-01")
	for text, want := range map[string]int{
		"FREQ=HOURLY;COUNT=2000000000": 24, "FREQ=HOURLY;COUNT=60000000": 0, "FREQ=DAILY;BYHOUR=1,2,3;COUNT=2000000000": 3, "FREQ=DAILY": 1,
	} {
		series, schedule, err := repeat.Begin(text, repeat.Dates{ScheduledAt: &start}, time.UTC, start)
		require.NoError(t, err)
		for range 1000 {
			found, err := series.On(day, time.UTC, schedule, series.Start)
			require.NoError(t, err)
			require.Len(t, found, want, text)
		}
	}
}
