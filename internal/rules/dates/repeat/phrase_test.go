package repeat_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/phrase/phrasetest"
	"beryl/internal/rules/dates/repeat"
)

func TestTheTableOfPhrases(t *testing.T) {
	t.Parallel()
	require.GreaterOrEqual(t, len(phrasetest.Cases("repeat")), 300)
	for _, each := range phrasetest.Cases("repeat") {
		if each.IsRepeat {
			assert.Equal(t, each.Want, phrasetest.Result(nil, nil, &each.Phrase), each.Phrase)
		}
	}
}

func TestMovingAllOfASeries(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ rule, movedTo, text, want string }{
		{"every weekday", "2027-03-10T08:00", "every weekday", "03-10T08:00 03-11T08:00 03-12T08:00"},
		{"every weekday at 9:30", "2027-03-11T10:30", "every weekday at 10:30", "03-11T10:30 03-12T10:30 03-15T10:30"},
		{"every day at 9", "2027-03-10", "every day", "03-10 03-11 03-12"},
		{"every day at 9 and 17", "2027-03-10T08:15", "every day at 8:15, 17:00", "03-10T08:15 03-10T17:00 03-11T08:15"},
		{"every mon and thu", "2027-03-12", "every monday, friday", "03-12 03-15 03-19"},
		{"every 2 weeks", "2027-03-12", "every 2 weeks", "03-12 03-26 04-09"},
		{"every 15th until may 1", "2027-03-20", "every 20th until 2027-05-01", "03-20 04-20"},
		{"every 3rd friday", "2027-03-18", "every 3rd thursday", "03-18 04-15 05-20"},
		{"every 1 april", "2027-05-02", "every 2nd of may", "05-02 2028-05-02 2029-05-02"},
		{"every 3rd friday", "2027-04-30", "every last friday", "04-30 05-28 06-25"},
		{"every weekday", "2027-03-14", "", ""},
		{"FREQ=WEEKLY", "2027-03-11T07:00", "FREQ=WEEKLY", "03-11T07:00 03-18T07:00 03-25T07:00"},
		{"FREQ=WEEKLY;BYDAY=MO", "2027-03-16", "", ""},
	} {
		series, _, err := repeat.Begin(test.rule, repeat.Dates{}, time.UTC, phrasetest.Now)
		require.NoError(t, err)
		moved := repeat.Dates{ScheduledOn: dates.Day(test.movedTo)}
		if at, err := time.Parse(layout, test.movedTo); err == nil {
			moved.ScheduledAt = &at
		}
		require.True(t, series.IsMoved(moved), test.rule)
		if series, err = series.MoveTo(moved, phrasetest.Now); test.text == "" {
			assert.ErrorContains(t, err, "Send a new repeat")
		} else if assert.NoError(t, err, test.rule) {
			assert.False(t, series.IsMoved(moved), test.rule)
			assert.Equal(t, []string{test.text, test.want}, []string{series.Text, phrasetest.Result(&test.movedTo, nil, &series.Text)})
		}
	}
}

func TestANewTimeForAllKeepsTheEndOfTheMonth(t *testing.T) {
	t.Parallel()
	series, schedule, err := repeat.Begin("every month", repeat.Dates{ScheduledOn: dates.Day("2027-01-31")}, time.UTC, phrasetest.Now)
	require.NoError(t, err)
	series, _, _, err = series.Next(schedule, *schedule.ScheduledOn)
	require.NoError(t, err)
	moved := repeat.Dates{ScheduledAt: new(time.Date(2027, time.February, 28, 10, 0, 0, 0, time.UTC))}
	series, err = series.MoveTo(moved, phrasetest.Now)
	require.NoError(t, err)
	_, schedule, _, err = series.Next(moved, *moved.ScheduledAt)
	require.NoError(t, err)
	assert.Equal(t, "2027-03-31T10:00", schedule.ScheduledAt.Format(layout))
}
