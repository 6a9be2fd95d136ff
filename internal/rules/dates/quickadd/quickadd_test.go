package quickadd_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/base/optional"
	"beryl/internal/rules/dates/phrase"
	"beryl/internal/rules/dates/phrase/phrasetest"
	"beryl/internal/rules/dates/quickadd"
)

var wednesdayNoon = phrasetest.Now.Add(12 * time.Hour)

func TestTheTableOfPhrases(t *testing.T) {
	t.Parallel()
	for _, each := range phrasetest.Cases("quick") {
		reading := quickadd.Read(quickadd.Line{Text: "Call Bob " + each.Phrase}, phrasetest.Now)
		task, title := reading.Task, "Call Bob"
		if each.Want == phrasetest.Unread {
			title += " " + each.Phrase
			assert.True(t, reading.Unread != nil || strings.HasSuffix(each.Phrase, " days") && !strings.HasPrefix(each.Phrase, "every"), "nothing is said of %s", each.Phrase)
		}
		assert.Equal(t, []string{title, each.Want}, []string{task.Title, phrasetest.Result(task.ScheduledAt, task.DurationMinutes, task.Repeat)}, each.Phrase)
	}
}

func TestWholeLines(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"call the bank tomorrow 3pm #home":         `{"title": "call the bank", "scheduled_at": "2027-03-11T15:00", "tags": ["home"]}`,
		"#work review at 9:30 on Friday for 1h p1": `{"title": "review", "scheduled_at": "2027-03-12T09:30", "duration_minutes": 60, "priority": 3, "tags": ["work"]}`,
		"stretch 9am":                                `{"title": "stretch", "scheduled_at": "2027-03-11T09:00"}`,
		"taxes next week due 1st March !!":           `{"title": "taxes", "scheduled_at": "2027-03-15", "due_on": "2028-03-01", "priority": 2}`,
		"taxes p1 {Apr 15}":                          `{"title": "taxes", "due_on": "2027-04-15", "priority": 3}`,
		"essay due friday 5pm":                       `{"title": "essay", "due_on": "2027-03-12", "scheduled_at": "2027-03-12T17:00"}`,
		"water the ferns every monday at 9:30 10min": `{"title": "water the ferns", "repeat": "every monday at 9:30", "scheduled_at": "2027-03-15T09:30", "duration_minutes": 10}`,
		"physio every weekday until april 1":         `{"title": "physio", "repeat": "every weekday until 2027-04-01", "scheduled_at": "2027-03-10"}`,
		"write 1h30m":                                `{"title": "write", "duration_minutes": 90}`,
		"write 1.5h":                                 `{"title": "write", "duration_minutes": 90}`,
		"run 400m tonight":                           `{"title": "run 400m", "scheduled_at": "2027-03-10"}`,
		"pay 20 every month":                         `{"title": "pay 20", "repeat": "every month", "scheduled_at": "2027-03-10"}`,
		"call May every week":                        `{"title": "call May", "repeat": "every week", "scheduled_at": "2027-03-10"}`,
		"call Tom 3pm":                               `{"title": "call Tom", "scheduled_at": "2027-03-10T15:00"}`,
		"movie night friday":                         `{"title": "movie night", "scheduled_at": "2027-03-12"}`,
		"book room 12, tomorrow":                     `{"title": "book room 12", "scheduled_at": "2027-03-11"}`,
		"plan the Friday party tomorrow":             `{"title": "plan the Friday party", "scheduled_at": "2027-03-11"}`,
		"buy milk (tomorrow)":                        `{"title": "buy milk", "scheduled_at": "2027-03-11"}`,
		"call friday: 3pm":                           `{"title": "call", "scheduled_at": "2027-03-12T15:00"}`,
		"call at midnight":                           `{"title": "call", "scheduled_at": "2027-03-11T00:00"}`,
		"rent on the 1st of the month":               `{"title": "rent", "scheduled_at": "2027-04-01"}`,
		"review a week tomorrow":                     `{"title": "review", "scheduled_at": "2027-03-18"}`,
		"dinner at Joe's tomorrow":                   `{"title": "dinner at Joe's", "scheduled_at": "2027-03-11"}`,
		"finish this tomorrow":                       `{"title": "finish this", "scheduled_at": "2027-03-11"}`,
		"drop by tomorrow":                           `{"title": "drop by", "scheduled_at": "2027-03-11"}`,
		"bins alternate mondays":                     `{"title": "bins", "repeat": "every 2 weeks on monday", "scheduled_at": "2027-03-15"}`,
		"meds every day at 6 and 18":                 `{"title": "meds", "repeat": "every day at 6:00, 18:00", "scheduled_at": "2027-03-10T18:00"}`,
		"check in tomorrow":                          `{"title": "check in", "scheduled_at": "2027-03-11"}`,
	} {
		got, err := json.Marshal(quickadd.Read(quickadd.Line{Text: line}, wednesdayNoon).Task)
		require.NoError(t, err)
		assert.JSONEq(t, want, string(got), line)
	}
	usual := quickadd.Line{Text: "stretch 9am", UsualDay: new(phrasetest.Now.AddDate(0, 0, 30))}
	assert.Equal(t, "2027-04-09T09:00", *quickadd.Read(usual, wednesdayNoon).Task.ScheduledAt)
	usual.Text = "stretch no date"
	assert.Nil(t, quickadd.Read(usual, wednesdayNoon).Task.ScheduledAt)
}

func TestTitlesThatStay(t *testing.T) {
	t.Parallel()
	for line, unread := range map[string]string{
		"plan the Friday party with every neighbour": "", `read about "Black Friday"`: "", "call Tom": "", "visit May": "", "join the march": "",
		"buy 12 eggs": "", "read chapter 3": "", "sit in the sun": "", "movie night": "", "do it now": "", "plan halloween": "", "wait a minute": "",
		"Ann's 21st": "", "eat first": "", "buy food for 3 days": "", "update to 2.5": "", "tax return 2026": "", "enjoy the weekend": "", "study for the SAT": "",
		"release 2.1.30": "", "read John 3:16": "3:16", "drill bit 5/16": "5/16", "gym mon wed fri 7am": "mon wed fri 7am", "gym mon & wed": "mon & wed",
		"fri dentist 3pm": "3pm", "on the 15th call mum at 3pm": "at 3pm", "party next weekend with Bob 7pm": "7pm", "pills twice daily": "daily",
		"dentist 12 Jan 27": "12 Jan 27", "report due EOD friday": "due EOD friday", "report late next month": "next month", "gym twice a week": "a week",
		"fix issue #12 in C# by feb 30": "by feb 30", "slides for Monday": "Monday", "call tomorrow about rent 3pm": "3pm", "tidy up before friday": "before friday",
	} {
		reading := quickadd.Read(quickadd.Line{Text: line}, wednesdayNoon)
		got, err := json.Marshal(reading.Task)
		require.NoError(t, err)
		title, _ := json.Marshal(line)
		assert.JSONEq(t, `{"title": `+string(title)+`}`, string(got))
		said, _, _ := strings.Cut(strings.TrimPrefix(optional.Or("", reading.Unread), "“"), "”")
		assert.Equal(t, unread, said, line)
	}
}

func TestWordsThatAreGivenBack(t *testing.T) {
	t.Parallel()
	reading := quickadd.Read(quickadd.Line{Text: "report  monthly #2b p1", Literal: []string{"monthly", "#2b", "gone"}}, wednesdayNoon)
	got, err := json.Marshal(reading)
	require.NoError(t, err)
	assert.JSONEq(t, `{"task": {"title": "report monthly #2b", "priority": 3},
		"stretches": [{"text": "report  monthly #2b "}, {"text": "p1", "field": "priority"}]}`, string(got))
}

// A word that is taken must matter: its field is set, and it belongs to a phrase that the grammar reads whole.
func TestEachWordIsInTheTitleOrInAField(t *testing.T) {
	t.Parallel()
	vocabulary := strings.Fields("call Bob room 12 the a or May #home p1 !! due by { } , é 400m")
	cases := phrasetest.Cases("quick")
	for _, each := range cases {
		vocabulary = append(vocabulary, strings.Fields(each.Phrase)...)
	}
	random := rand.New(rand.NewPCG(16, 1))
	for range 5000 {
		typed := []string{"Do"}
		for range 1 + random.IntN(6) {
			if typed = append(typed, vocabulary[random.IntN(len(vocabulary))]); random.IntN(3) == 0 {
				typed[len(typed)-1] = cases[random.IntN(len(cases))].Phrase
			}
		}
		line := strings.Join(typed, " ")
		reading := quickadd.Read(quickadd.Line{Text: line}, wednesdayNoon)
		encoded, err := json.Marshal(reading.Task)
		require.NoError(t, err)
		var whole string
		var title, dated []string
		for _, stretch := range reading.Stretches {
			if whole += stretch.Text; stretch.Field == nil {
				title = append(title, strings.Fields(stretch.Text)...)
				continue
			}
			require.Contains(t, string(encoded), `"`+*stretch.Field+`":`, "%s: %s gave no %s", line, stretch.Text, *stretch.Field)
			if !slices.Contains([]string{"tags", "priority"}, *stretch.Field) {
				dated = append(dated, stretch.Text)
			}
		}
		require.Equal(t, line, whole)
		require.Equal(t, strings.TrimSuffix(strings.Join(title, " "), ","), reading.Task.Title, line)
		if dated == nil {
			continue
		}
		said, err := phrase.Read(strings.Join(dated, " "), phrase.Dialect{HasDays: true, IsTyped: true}, wednesdayNoon)
		require.NoError(t, err, line)
		if said.Repeat != nil { // what is stored means what was typed
			again, err := phrase.Read(*reading.Task.Repeat, phrase.Dialect{}, wednesdayNoon)
			require.NoError(t, err, line)
			require.Equal(t, said.Repeat.Options(), again.Repeat.Options(), "%s is stored as %s", line, *reading.Task.Repeat)
		}
	}
}
