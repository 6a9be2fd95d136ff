//go:build browser

package web_test

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
)

// session is a person in a browser, and their assistant over MCP.
type session struct {
	apptest.Tab
	assistant *apptest.Client
}

var slow = apptest.Network{Delay: 400 * time.Millisecond}

func signedIn(t *testing.T) session { return signedInTo(t, apptest.Start(t)) }

func signedInTo(t *testing.T, app *apptest.App) session {
	t.Parallel()
	s := session{apptest.NewTab(t), app.NewUser("UTC").ClientWith(apptest.MCP, account.TokenRequest{Name: "Assistant"})}
	s.Open(s.assistant.User.SignInLink())
	s.Fill("Time zone", "UTC")
	s.Fill("Password, of 10 characters or more", apptest.Password+"\r")
	s.Sees("Nothing is planned")
	return s
}

func (s session) visit(path ...any) { s.Open(s.assistant.URL + fmt.Sprint(path...)) }

// shown returns the secret in an open dialog, and closes that.
func (s session) shown() string {
	s.Until(`document.querySelector(":modal pre")`)
	defer s.Press("Close")
	return apptest.Evaluate[string](s.Tab, `document.querySelector(":modal pre").textContent`)
}

func TestInABrowserEveryScreenIsAccessibleAndFits(t *testing.T) {
	s := signedIn(t)
	s.CheckAccessible("an empty day")
	w := fill(s.assistant, "Plan with a rather "+strings.Repeat("long", 12)+" name")
	for _, path := range slices.Concat(lists, w.records(), []string{"/login", "/missing", strings.TrimPrefix(w.User.SignInLink(), w.URL)}) {
		s.visit(path)
		s.CheckAccessible(path)
	}
	s.visit("/settings/devices")
	s.Fill("Name, as Activity will show it", "Phone\r")
	s.Sees("Your token")
	s.CheckAccessible("a new token")
	s.Press("Close")
	s.Type("k", chromedp.ModifierCtrl)
	s.Type("plan")
	s.Sees("All results")
	s.CheckAccessible("the palette")
}

func TestInABrowserAMemberIsInvitedAndAddedToAProject(t *testing.T) {
	s := signedIn(t)
	s.visit("/settings/members")
	s.Fill("The workspace's name", "Allotment\r")
	s.Until(`document.querySelector(".workspace").innerText.trim() === "Allotment"`)
	s.Press("Leave")
	s.Sees("owner")
	s.Until(`document.querySelector(".failed")`)
	s.Press("Editor")
	s.Press("Make a link")

	guest, email := apptest.NewTab(t), "guest-"+s.assistant.User.Email
	guest.Open(s.shown())
	guest.Sees("Join Allotment")
	guest.Fill("Email", email)
	guest.Fill("Password, of 10 characters or more", apptest.Password+"\r")
	guest.Sees("Nothing is planned")

	s.Press("Projects")
	s.Press("New project")
	s.Fill("Name", "Orchard\r")
	s.Sees("Contents")
	s.Fill("Add a task", "prune\r")
	s.Focus("Done: prune")
	s.Press("Settings")
	s.Press("Add member")
	s.Fill("Role of "+email, "Editor")
	s.Press("Set the role")
	s.Until(`document.querySelector("option[value=editor][selected]")`)
	s.Fill("Index of its published notes", "Unlisted")
	s.Press("Save the index")
	s.Sees("/p/")
	s.Press("Archive")
	s.Sees("Archived")

	guest.Press("Projects")
	guest.Press("Orchard")
	guest.Sees("prune", "Archived")
	assert.True(t, apptest.Evaluate[bool](guest, `document.querySelector(".tick").disabled`))
}

func TestInABrowserASharedProjectMakesAGuestAndEachTabKeepsItsWorkspace(t *testing.T) {
	app := apptest.Start(t)
	s, owner := signedInTo(t, app), app.NewUser("UTC").Client(apptest.REST)
	s.assistant.Note("notes_create", args{"title": "Mine"})
	project := owner.NewProject("Orchard")
	owner.Note("notes_create", args{"title": "Diary"})
	owner.Note("notes_create", args{"title": "Trees", "project_id": project})
	offer := owner.SignIn().Post(app.URL+"/do/invitation_create", url.Values{"project_id": {project.String()}, "role": {"viewer"}})

	s.visit("/settings/transfer")
	second := s.Another()
	second.Open(regexp.MustCompile(`http://[^<]+`).FindString(string(offer.Body)))
	second.Sees("Orchard", "see nothing else")
	second.CheckAccessible("an invitation")
	second.Press("Join as " + s.assistant.User.Email)
	second.Press("Notes")
	second.Sees("Trees")
	second.Lacks("Diary")

	exported := apptest.Evaluate[string](s.Tab, `{
		const form = document.querySelector("form[action$=export]");
		fetch(form.action + "?" + new URLSearchParams(new FormData(form))).then((reply) => reply.text())
	}`)
	assert.Contains(t, exported, "Mine.md")
	assert.NotContains(t, exported, "Trees.md")

	own := strings.TrimSuffix(s.assistant.User.Email, "@localhost") + "'s workspace"
	second.Press(strings.TrimSuffix(owner.User.Email, "@localhost") + "'s workspace")
	second.Press(own)
	second.Sees("Nothing is planned")
	second.Press("Notes")
	second.Sees("Mine")
}

func TestInABrowserADeviceIsMadeUsedUndoneAndRevoked(t *testing.T) {
	s := signedIn(t)
	garden := s.assistant.NewProject("Garden")
	s.visit("/settings")
	s.Fill("Name, as Activity will show it", "Laptop")
	s.Press("Write tasks")
	s.Press("Garden")
	s.Fill("Expires", "In 7 days")
	s.Press("Make the token")
	s.Sees("claude mcp add", "Cursor")
	laptop := apptest.NewClient(t, apptest.MCP, s.assistant.URL, s.shown(), "")
	s.Sees("Never used", "In Garden", "Expires")
	laptop.Refuses(model.ErrorCodeInsufficientScope, "", "tasks_create", args{"title": "x"})
	note := laptop.Note("notes_create", args{"title": "Beds", "body": "beans\n"})
	assert.Equal(t, &garden, note.ProjectID)
	laptop.Note("notes_update", args{"id": note.ID, "body": "peas\n"})
	laptop.Note("notes_create", args{"title": "Paths"})

	s.Press("Activity of Laptop")
	s.Until(`document.querySelector(".diff del")?.innerText.trim() === "beans"`)
	s.Press("Undo")
	s.Sees("“Paths” is in the trash")
	assert.Equal(t, 1, apptest.Do[model.NoteList](laptop, "notes_list", nil).Count)
	s.Fill("Undo all that this device did since", "2020-01-01T00:00")
	s.Press("Review")
	s.Sees("would be put back")
	assert.Equal(t, "peas\n", laptop.Note("notes_get", args{"id": note.ID}).Body)
	s.Press("Undo these changes")
	s.Sees("Undone")
	assert.Zero(t, apptest.Do[model.NoteList](laptop, "notes_list", nil).Count)

	s.visit("/settings/devices")
	assert.NotContains(t, apptest.Evaluate[string](s.Tab, `document.body.innerHTML`), laptop.Token)
	s.Lacks("Never used · Read everything · Write notes")
	s.Press("Revoke Laptop")
	s.Lacks("Laptop")
	laptop.Over(apptest.REST).Refuses(model.ErrorCodeUnauthorized, "", "notes_list", nil)
}

func TestInABrowserTheProfileAndTheCalendarAreSet(t *testing.T) {
	s := signedIn(t)
	s.assistant.Task("tasks_create", args{"title": "Dentist", "scheduled_at": time.Now().Format(time.DateOnly)})
	s.visit("/settings/calendar")
	s.Fill("Name", "Phone\r")
	assert.Contains(t, s.assistant.Visitor().Read(s.shown()), "SUMMARY:Dentist")

	s.Press("Profile")
	s.Fill("Time zone", "Asia/Tokyo\r")
	s.Sees("Saved")
	assert.Equal(t, "Asia/Tokyo", apptest.Do[model.Agenda](s.assistant, "agenda", nil).Timezone)

	s.Press("API")
	s.Sees("/notes/{id}/edit")
	s.Press(strings.TrimSuffix(s.assistant.User.Email, "@localhost") + "'s workspace")
	s.Press("Sign out")
	s.Fill("Email", s.assistant.User.Email)
	s.Fill("Password", "wrong\r")
	s.Sees("is wrong")
	s.Fill("Password", apptest.Password+"\r")
	s.Sees("Today")
}
