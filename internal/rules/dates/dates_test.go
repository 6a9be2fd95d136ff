package dates_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/rules/dates"
)

func zone(t *testing.T, name string) *time.Location {
	loaded, err := dates.Zone(name)
	require.NoError(t, err)
	return loaded
}

func TestInstant(t *testing.T) {
	losAngeles := zone(t, "America/Los_Angeles")
	for text, want := range map[string]string{
		"2027-03-01T23:30:00-08:00":     "2027-03-02T07:30:00Z",
		"2027-03-01T23:30:00.25Z":       "2027-03-01T23:30:00.25Z",
		"2027-03-01t23:30z":             "2027-03-01T23:30:00Z",
		"2027-03-01T23:30+0530":         "2027-03-01T18:00:00Z",
		"2027-03-01T23:30:00+01":        "2027-03-01T22:30:00Z",
		"20270301T233000Z":              "2027-03-01T23:30:00Z",
		"2027-03-01 09:30":              "2027-03-01T17:30:00Z",
		"2027-07-01T09:30:00":           "2027-07-01T16:30:00Z",
		"2027-03-14T02:30:00-08:00":     "2027-03-14T10:30:00Z",
		"2027-03-01T00:00:00.00000049Z": "2027-03-01T00:00:00Z",
	} {
		instant, err := dates.Instant("at", text, losAngeles)
		require.NoError(t, err, text)
		assert.Equal(t, want, instant.UTC().Format(time.RFC3339Nano), text)
	}
	for text, cause := range map[string]string{
		"2027-03-14T02:30": "clocks skip", "2027-02-30T09:00": "ISO 8601", "01/02/2027 09:00": "ISO 8601", "0001-01-01T00:00:00Z": "out of range",
	} {
		_, err := dates.Instant("at", text, losAngeles)
		assert.ErrorContains(t, err, cause, text)
	}
}

func TestADaySpansItsOwnHours(t *testing.T) {
	for _, test := range []struct{ zone, day, start, length string }{
		{"America/Los_Angeles", "2027-03-14", "00:00", "23h0m0s"},
		{"America/Los_Angeles", "2027-11-07", "00:00", "25h0m0s"},
		{"America/Santiago", "2024-09-07", "00:00", "24h0m0s"},
		{"America/Santiago", "2024-09-08", "01:00", "23h0m0s"}, // it had no midnight
		{"Asia/Beirut", "2024-03-31", "01:00", "23h0m0s"},
	} {
		start, end := dates.Span(*dates.Day(test.day), zone(t, test.zone))
		assert.Equal(t, test.day+" "+test.start, start.Format("2006-01-02 15:04"))
		assert.Equal(t, test.length, end.Sub(start).String(), test)
	}
}

func TestOnlyNamedZonesLoad(t *testing.T) {
	for _, name := range []string{"", "Local", "Mars/Olympus", "../etc/passwd"} {
		_, err := dates.Zone(name)
		assert.ErrorContains(t, err, "not a time zone", name)
	}
}
