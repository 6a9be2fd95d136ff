package repeat_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/repeat"
)

const layout = "2006-01-02T15:04"

// occurrences completes a task on time again and again, in Lisbon, starting on Wednesday 2027-03-10 at noon.
func occurrences(t *testing.T, rule, scheduled string, count int) (listed []string) {
	zone, err := dates.Zone("Europe/Lisbon")
	require.NoError(t, err)
	now, schedule := time.Date(2027, 3, 10, 12, 0, 0, 0, zone), repeat.Dates{ScheduledOn: dates.Day(scheduled)}
	if at, err := time.ParseInLocation(layout, scheduled, zone); err == nil {
		schedule.ScheduledAt = &at
	}
	series, schedule, err := repeat.Begin(rule, schedule, zone, now)
	require.NoError(t, err, rule)
	for goesOn := true; goesOn && len(listed) < count; {
		if schedule.ScheduledAt != nil {
			now, listed = *schedule.ScheduledAt, append(listed, schedule.ScheduledAt.In(zone).Format(layout)[2:])
		} else {
			now, listed = *schedule.ScheduledOn, append(listed, schedule.ScheduledOn.Format(time.DateOnly)[2:])
		}
		series, schedule, goesOn, err = series.Next(schedule, now)
		require.NoError(t, err)
	}
	return listed
}

func TestRules(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ rule, scheduled, want string }{
		{"every monday at 9:30", "", "27-03-15T09:30 27-03-22T09:30 27-03-29T09:30"},
		{"Every Mon, Weds & Fri", "", "27-03-10 27-03-12 27-03-15"},
		{"every tues and thurs at 7 p.m.", "", "27-03-11T19:00 27-03-16T19:00 27-03-18T19:00"},
		{"every 3rd friday", "", "27-03-19 27-04-16 27-05-21"},
		{"the first and last monday of every month", "", "27-03-29 27-04-05 27-04-26"},
		{"every other monday", "", "27-03-15 27-03-29 27-04-12"},
		{"every 2 weeks", "2027-03-11T08:00", "27-03-11T08:00 27-03-25T08:00 27-04-08T08:00"},
		{"every 2nd day", "", "27-03-10 27-03-12 27-03-14"},
		{"every weekday at 9", "", "27-03-11T09:00 27-03-12T09:00 27-03-15T09:00"},
		{"daily at 9am and 5pm", "", "27-03-10T17:00 27-03-11T09:00 27-03-11T17:00"},
		{"every 8 hours", "", "27-03-10T13:00 27-03-10T21:00 27-03-11T05:00"},
		{"every day at 1:30", "2027-03-27T01:30", "27-03-27T01:30 27-03-28T02:30 27-03-29T01:30"},
		{"every month", "2027-03-31", "27-03-31 27-04-30 27-05-31"},
		{"every month on the 31st", "", "27-03-31 27-05-31 27-07-31"},
		{"every last day", "", "27-03-31 27-04-30 27-05-31"},
		{"the 15th of every month", "", "27-03-15 27-04-15 27-05-15"},
		{"every 3 months on the last workday", "", "27-03-31 27-06-30 27-09-30"},
		{"every 1 march", "", "28-03-01 29-03-01 30-03-01"},
		{"yearly", "2028-02-29", "28-02-29 29-02-28 30-02-28"},
		{"every monday", "2027-03-17T10:00", "27-03-17T10:00 27-03-22T10:00 27-03-29T10:00"},
		{"every monday at 9:30", "2027-03-15", "27-03-15 27-03-22T09:30 27-03-29T09:30"},
		{"every day for 2 days", "", "27-03-10 27-03-11"},
		{"every monday for 2 weeks", "", "27-03-15 27-03-22"},
		{"every third month", "", "27-03-10 27-06-10 27-09-10"},
		{"once a month", "", "27-03-10 27-04-10 27-05-10"},
		{"Thu-Sat 9:00", "", "27-03-11T09:00 27-03-12T09:00 27-03-13T09:00"},
		{"every day except thursday", "", "27-03-10 27-03-12 27-03-13"},
		{"every morning", "", "27-03-11T09:00 27-03-12T09:00 27-03-13T09:00"},
		{"tues/thurs evening at 7", "", "27-03-11T19:00 27-03-16T19:00 27-03-18T19:00"},
		{"last business day of the month", "", "27-03-31 27-04-30 27-05-31"},
		{"every day for 2 times", "", "27-03-10 27-03-11"},
		{"every day at noon until 2027-03-11", "", "27-03-10T12:00 27-03-11T12:00"},
		{"RRULE:FREQ=WEEKLY;BYDAY=MO,TH;COUNT=2;", "", "27-03-11 27-03-15"},
		{"freq=monthly", "2027-03-31", "27-03-31 27-05-31 27-07-31"},
		{"FREQ=DAILY;UNTIL=20270602T080000Z", "2027-06-01T09:00", "27-06-01T09:00 27-06-02T09:00"},
	} {
		assert.Equal(t, strings.Fields(test.want), occurrences(t, test.rule, test.scheduled, 3), test.rule)
	}
}

func TestTheNextOneOfATaskDoneLateOrMoved(t *testing.T) {
	t.Parallel()
	at := func(text string) *time.Time {
		instant, err := time.Parse(layout, "2027-"+text)
		require.NoError(t, err)
		return &instant
	}
	for _, test := range []struct{ rule, movedTo, doneAt, want string }{
		{"weekly", "03-01T09:00", "02-20T10:00", "03-08T09:00"},
		{"weekly", "03-01T09:00", "03-20T10:00", "03-22T09:00"},
		{"weekly", "03-03T15:00", "03-03T16:00", "03-08T09:00"},
		{"weekly", "02-27T15:00", "02-27T16:00", "03-08T09:00"},
		{"daily", "03-04T08:00", "03-01T08:00", "03-05T09:00"},
		{"daily", "03-01T09:00", "03-03T18:00", "03-03T09:00"},
		{"every 2 weeks when done", "03-01T09:00", "03-04T18:00", "03-18T09:00"},
		{"every 5 hours", "03-01T09:00", "03-20T10:00", "03-20T13:00"},
		{"every! month", "03-01T09:00", "03-31T07:00", "04-30T09:00"},
	} {
		series, _, err := repeat.Begin(test.rule, repeat.Dates{ScheduledAt: at("03-01T09:00")}, time.UTC, *at("01-01T00:00"))
		require.NoError(t, err)
		_, schedule, _, err := series.Next(repeat.Dates{ScheduledAt: at(test.movedTo)}, *at(test.doneAt))
		require.NoError(t, err)
		assert.Equal(t, at(test.want), schedule.ScheduledAt, "%v", test)
	}
}

func TestRulesThatAreRefused(t *testing.T) {
	t.Parallel()
	for rule, reason := range map[string]string{
		"now and then": `"then"`, "FREQ=DAILY;COUNT=0": "1 or more", "daily for ever": "for ever",
		"every": "how often", "at 9": "how often", "every 0 days": "days", "every day at 25:00": "25:00", "every 5 minutes": "too frequent", "every friday 13th": "more than one way", "every week on the 3rd": "more than one way", "every feb 30": "never",
		"every 40th": "between", "every 9th monday": "never", "every day until 2020-01-01": "never",
		"FREQ=SECONDLY": "too frequent", "FREQ=HOURLY;INTERVAL=2;BYHOUR=1": "hourly", "FREQ=NEVER": "not a valid", "FREQ=DAILY;INTERVAL=99999999999": "interval",
		"FREQ=YEARLY;BYDAY=53MO;BYMONTH=12": "never", "DTSTART:20270101\nRRULE:FREQ=DAILY": "scheduled_at",
	} {
		_, _, err := repeat.Begin(rule, repeat.Dates{}, time.UTC, time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC))
		assert.ErrorContains(t, err, reason, rule)
	}
}

func TestADailyTaskKeepsItsHourAcrossAClockChange(t *testing.T) {
	t.Parallel()
	sydney, err := dates.Zone("Australia/Sydney")
	require.NoError(t, err)
	nine := time.Date(2027, 10, 2, 9, 0, 0, 0, sydney)
	series, schedule, err := repeat.Begin("every day", repeat.Dates{ScheduledAt: &nine}, sydney, nine)
	require.NoError(t, err)
	_, schedule, _, err = series.Next(schedule, nine.Add(time.Hour))
	require.NoError(t, err)
	assert.Equal(t, "2027-10-03T09:00:00+11:00", schedule.ScheduledAt.Format(time.RFC3339))
}
