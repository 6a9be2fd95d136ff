//go:build browser

package interop_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestIcalendarReadsTheFeedsTimesAndAlarms(t *testing.T) {
	t.Parallel()
	user := apptest.Start(t).NewUser("Europe/Berlin")
	client, person := user.Client(apptest.REST), user.Client(apptest.Login)
	client.Change("tasks_batch", apptest.Args{"create": []apptest.Args{
		{"title": "Call; Ann, Bo", "scheduled_at": "2031-03-01T09:30", "due_on": "2031-03-03", "reminders": []string{"1h", "1d"}},
		{"title": "Taxes", "due_on": "2031-05-31", "reminders": []string{"1d", "18:00"}},
		{"title": "Run", "scheduled_at": "2031-03-24T07:00", "repeat": "every week"},
	}})
	feed := apptest.Do[model.NewCalendar](person, "calendar_create", apptest.Args{"name": "Phone"})
	read := func() (events []string) {
		require.NoError(t, json.Unmarshal([]byte(start(t, python, "events.py", feed.URL, "Europe/Berlin").next("[")), &events))
		return events
	}
	scheduled := []string{"Call; Ann, Bo | 03-01 09:30 | 02-28 09:30 | 03-01 08:30", "Run | 03-24 07:00 | 03-24 06:50"}
	all := append([]string{"Due: Call; Ann, Bo | 03-03 00:00", "Due: Taxes | 05-31 00:00 | 05-30 09:00 | 05-31 18:00", "Run | 03-31 07:00 | 03-31 06:50"}, scheduled...)
	assert.ElementsMatch(t, all, read())

	id := apptest.Do[model.DeviceList](person, "token_list", nil).Calendars[0].ID
	apptest.Query[bool](t, `UPDATE tokens SET shows_all = false WHERE id = $1 RETURNING true`, id)
	assert.ElementsMatch(t, scheduled, read(), "a feed of an earlier release")
	person.Call("calendar_widen", apptest.Args{"id": id})
	assert.ElementsMatch(t, all, read())
	assert.Contains(t, client.Visitor().Read(client.URL+"/robots.txt"), "Allow: /calendar/")
}
