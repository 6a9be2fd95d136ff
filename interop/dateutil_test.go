//go:build browser

package interop_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/repeat"
)

// randomRepeat is English, or an RRULE, at an hour at which clocks change.
func randomRepeat(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	weekday, nth := pick("mon", "tue", "wed", "thu", "fri", "sat", "sun"), pick("1st", "2nd", "4th", "last", "2nd last")
	every, at := fmt.Sprint("every ", 1+random.IntN(4)), fmt.Sprintf(" at %d:%s", random.IntN(4), pick("00", "30"))
	return pick(
		every+" days"+at, every+" weeks on sun, "+weekday+at, every+" months on the "+nth+" "+weekday+at, every+" months on the "+nth+" workday"+at,
		every+" months on the "+pick("1st", "28th", "31st", "last")+at, every+" years on the "+nth+" sun of "+pick("mar", "apr", "oct", "nov")+at,
		"every sat at 23:45, sun"+at, "every 28 mar, 31 oct, "+pick("1", "7")+" nov"+at,
		fmt.Sprintf("FREQ=WEEKLY;INTERVAL=%d;WKST=%s;BYDAY=SU,MO;BYHOUR=2", 1+random.IntN(3), pick("SU", "MO")),
		"FREQ=YEARLY;BYWEEKNO="+pick("1", "13", "44")+";BYDAY=SU;BYHOUR=1;BYMINUTE=30", "FREQ=MONTHLY;BYDAY=SA,SU;BYSETPOS=2,-1;BYHOUR=2",
	)
}

func TestRepeatsAgreeWithDateutilAcrossClockChanges(t *testing.T) {
	t.Parallel()
	const count = 40
	judge, random := start(t, python, "occurrences.py"), rand.New(rand.NewPCG(3, 4))
	for range 400 {
		zone, err := dates.Zone([]string{"Europe/Lisbon", "America/New_York", "Australia/Lord_Howe", "America/Santiago"}[random.IntN(4)])
		require.NoError(t, err)
		text := randomRepeat(random)
		series, schedule, err := repeat.Begin(text, repeat.Dates{}, zone, time.Date(2027, 1, 1+random.IntN(365), 12, 0, 0, 0, zone))
		require.NoError(t, err, text)
		require.NoError(t, json.NewEncoder(judge.input).Encode(apptest.Args{"rule": series.Rule, "start": series.Start.Format(time.DateTime), "zone": series.Zone, "count": count}))
		var want, got []int64
		require.NoError(t, json.Unmarshal([]byte(judge.next("[")), &want))
		for goesOn := true; goesOn && len(got) < count; {
			got = append(got, schedule.ScheduledAt.Unix())
			series, schedule, goesOn, err = series.Next(schedule, *schedule.ScheduledAt)
			require.NoError(t, err)
		}
		assert.Equal(t, want, got, "%s from %v in %s", text, series.Start, zone)
	}
}
