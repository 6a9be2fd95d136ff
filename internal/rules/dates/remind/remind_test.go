package remind

import (
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/assert/v2"
	"github.com/stretchr/testify/require"

	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/repeat"
)

func TestRemindersKeepToTheUsersClocks(t *testing.T) {
	t.Parallel()
	zone, _ := dates.Zone("Europe/Berlin")
	timed, allDay := repeat.Dates{ScheduledAt: new(time.Date(2031, time.March, 30, 10, 0, 0, 0, zone))}, repeat.Dates{DueOn: dates.Day("2031-03-30")} // the clocks go forward
	for _, each := range []struct {
		texts string
		task  repeat.Dates
		want  string
	}{
		{"", timed, "30 09:50"}, {"", allDay, ""}, {"none", timed, ""}, {"90 minutes before,1h30m,0m", timed, "30 08:30,30 10:00"}, {"1d,24h", timed, "29 09:00,29 10:00"},
		{"1 week,7:30am", allDay, "23 09:00,30 07:30"}, {"30m,2031-03-01T08:00", repeat.Dates{}, "01 08:00"},
	} {
		stored, err := Tidy(strings.FieldsFunc(each.texts, func(r rune) bool { return r == ',' }), zone)
		require.NoError(t, err)
		var got []string
		for _, at := range Times(stored, "10m", each.task, zone) {
			got = append(got, at.In(zone).Format("02 15:04"))
		}
		assert.Equal(t, each.want, strings.Join(got, ","), each.texts)
	}
	for _, text := range []string{"30", "soon", "-5m", "25:00", "2031-03-30T02:30"} {
		_, err := Tidy([]string{text}, zone)
		assert.Error(t, err, text)
	}
}
