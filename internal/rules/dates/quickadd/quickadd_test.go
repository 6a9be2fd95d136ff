package quickadd_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"beryl/internal/rules/dates/quickadd"
)

func TestParse(t *testing.T) {
	t.Parallel()
	wednesday := time.Date(2027, 3, 10, 12, 0, 0, 0, time.UTC)
	for line, want := range map[string]string{
		"call the bank tomorrow 3pm #home":         `{"title": "call the bank", "scheduled_at": "2027-03-11T15:00", "tags": ["home"]}`,
		"#work review at 9:30 on Friday for 1h p1": `{"title": "review", "scheduled_at": "2027-03-12T09:30", "duration_minutes": 60, "priority": 3, "tags": ["work"]}`,
		"stretch 9am":                                `{"title": "stretch", "scheduled_at": "2027-03-11T09:00"}`,
		"taxes next week due 1st March !!":           `{"title": "taxes", "scheduled_at": "2027-03-15", "due_on": "2028-03-01", "priority": 2}`,
		"water the ferns every monday at 9:30 10min": `{"title": "water the ferns", "repeat": "every monday at 9:30", "duration_minutes": 10}`,
		"renew in 2 weeks":                           `{"title": "renew", "scheduled_at": "2027-03-24"}`,
		"plan the Friday party with every neighbour": `{"title": "plan the Friday party with every neighbour"}`,
		"fix issue #12 in C# by feb 30":              `{"title": "fix issue #12 in C# by feb 30"}`,
		"run 400m tonight":                           `{"title": "run 400m", "scheduled_at": "2027-03-10"}`,
		`read about "Black Friday"`:                  `{"title": "read about \"Black Friday\""}`,
		"tomorrow":                                   `{"title": "tomorrow"}`,
	} {
		got, err := json.Marshal(quickadd.Parse(line, wednesday, nil))
		assert.NoError(t, err)
		assert.JSONEq(t, want, string(got), line)
	}
	assert.Equal(t, "2027-04-09T09:00", *quickadd.Parse("stretch 9am", wednesday, new(wednesday.AddDate(0, 0, 30))).ScheduledAt)
}
