package agenda_test

import (
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

func TestAFeedShowsAUsersScheduledTasksUntilItIsRevoked(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	user := app.NewUser("Asia/Tokyo")
	client, colleague := user.Client(apptest.REST), user.Colleague(model.RoleEditor).Client(apptest.REST)
	title := "a, b; \\n\r\nEND:VEVENT " + strings.Repeat("会議", 40)
	timed := client.Task("tasks_create", args{"title": title, "notes": "secret", "scheduled_at": "2027-03-01T09:30", "duration_minutes": 45})
	allDay := client.Task("tasks_create", args{"title": "all day", "scheduled_at": "2027-03-02"})
	client.Task("tasks_create", args{"title": "secret"})
	client.Change("tasks_delete", args{"id": client.Task("tasks_create", args{"title": "secret", "scheduled_at": "2027-03-01"}).ID})
	colleague.Task("tasks_create", args{"title": "secret", "scheduled_at": "2027-03-01", "project_id": colleague.NewProject("theirs")})

	var secret string
	app.Administer(func(admin *op.Admin) (err error) {
		secret, err = account.CreateFeed(t.Context(), admin, account.TokenRequest{Email: user.Email, Name: "Mine"})
		return err
	})
	address := app.URL + "/calendar/" + secret + ".ics"
	feed := client.Visitor().Read(address)
	assert.NotContains(t, feed, "secret")
	for line := range strings.Lines(feed) {
		assert.True(t, len(line) <= 77 && strings.HasSuffix(line, "\r\n") && utf8.ValidString(line), "%q", line)
	}
	unfolded := strings.ReplaceAll(feed, "\r\n ", "")
	assert.Contains(t, unfolded, `SUMMARY:a\, b\; \\n END:VEVENT 会議`)
	assert.Regexp(t, `(?s)UID:`+allDay.ID.String()+`.*DTSTART;VALUE=DATE:20270302\r\nDTEND;VALUE=DATE:20270303.*`+
		`UID:`+timed.ID.String()+`.*DTSTART:20270301T003000Z\r\nDTEND:20270301T011500Z`, unfolded)

	asToken := apptest.NewClient(t, apptest.REST, app.URL, secret, "")
	asToken.User = user
	asToken.Refuses(model.ErrorCodeUnauthorized, "", "tasks_list", nil)
	assert.Equal(t, http.StatusNotFound, client.Visitor().Get(app.URL+"/calendar/"+client.Token+".ics").Status)
	asToken.Revoke()
	assert.Equal(t, http.StatusNotFound, client.Visitor().Get(address).Status)
}
