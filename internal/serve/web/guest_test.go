package web_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
)

var invitationLink = regexp.MustCompile(`http://[^<"]+/welcome/\w+`)

func invitation(t *testing.T, owner *apptest.Client, path string, form url.Values) string {
	reply := owner.SignIn().Post(owner.URL+path, form)
	require.False(t, reply.Refused, "%s", reply.Body)
	return invitationLink.FindString(string(reply.Body))
}

func TestSharingAProjectShowsNothingElse(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	project, colleague := owner.NewProject("Garden"), owner.User.Colleague(model.RoleEditor)
	diary := owner.Note("notes_create", args{"title": "Diary", "body": "SECRET garden #secret"}).ID
	owner.Change("notes_create", args{"title": time.Now().UTC().Format(time.DateOnly), "body": "SECRET"})
	owner.Change("tasks_create", args{"title": "SECRET", "scheduled_at": "2020-01-01"})
	owner.Change("routines_create", args{"title": "SECRET"})
	owner.Change("notes_delete", args{"id": owner.NewPage(args{"title": "SECRET"}, nil).ID})
	owner.Upload(args{"name": "SECRET.png"}, strings.NewReader("x"))
	plan := owner.Note("notes_create", args{"title": "Plan", "body": "garden ![[Diary]]", "project_id": project}).ID
	domain := owner.User.NewDomain("a").Host

	link, guest, email := invitation(t, owner, "/do/invitation_create", url.Values{"project_id": {project.String()}, "role": {"editor"}}), owner.Visitor(), "guest-"+owner.User.Email
	assert.Contains(t, guest.Read(link), "read and change all that is in the project “Garden”, and see nothing else")
	assert.Equal(t, "/projects/"+project.String(), guest.Post(link, credentials(email, apptest.Password)).Header.Get("Location"))
	assert.Equal(t, []string{"guest"}, apptest.Query[[]string](t, `SELECT array_agg(role::text) FROM memberships WHERE email = $1 AND project_id IS NULL`, email), "no workspace of their own")

	owner.Change("notes_update", args{"id": diary, "title": "SECRET name"})
	for _, path := range []string{
		"/", "/notes", "/tasks?status=planned", "/routines", "/files", "/tags", "/trash", "/activity", "/published", "/search?q=garden", "/projects", "/settings/members",
		"/notes/" + plan.String(), "/notes/" + plan.String() + "/publish", "/projects/" + project.String() + "/settings",
	} {
		assert.NotRegexp(t, "(?i)secret|"+colleague.Email+"|"+domain, guest.Read(owner.URL+path), path)
	}
	exported := guest.Get(owner.URL + "/app/api/v1/export").Body
	vault, err := zip.NewReader(bytes.NewReader(exported), int64(len(exported)))
	require.NoError(t, err)
	notes, err := fs.Glob(vault, "*.*")
	require.NoError(t, err)
	assert.Equal(t, []string{".beryl", "Plan.md"}, notes)

	assert.Equal(t, http.StatusOK, guest.Post(owner.URL+"/do/notes_create", url.Values{"title": {"Theirs"}}).Status)
	assert.Equal(t, &project, apptest.Do[model.NoteList](owner, "notes_list", args{"title": "Theirs"}).Notes[0].ProjectID)
	for path, form := range map[string]url.Values{
		"/do/create_project": {"name": {"Mine"}}, "/do/notes_publish": {"id": {plan.String()}, "confirm": {"true"}}, "/do/notes_update": {"id": {plan.String()}, "project_id": {""}}, "/do/invitation_create": {"project_id": {project.String()}, "role": {"viewer"}},
	} {
		assert.Equal(t, http.StatusForbidden, guest.Post(owner.URL+path, form).Status, path)
	}
}

func TestAGuestWithNoProjectOrAViewersRoleChangesNothing(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	owner.Change("notes_create", args{"title": "Diary"})
	guest := owner.User.Colleague(model.RoleGuest).Client(apptest.MCP)
	for range 2 {
		assert.Zero(t, apptest.Do[model.NoteList](guest, "notes_list", nil).Count)
		guest.Refuses(model.ErrorCodeForbidden, "", "notes_create", args{"title": "n"})
		if apptest.Do[model.ProjectSummaryList](guest, "get_projects", nil).Count == 0 {
			guest.User.Join(owner.NewProject("Garden"), model.RoleViewer)
		}
	}
}

func TestEveryInvitationStartsAtTheLeast(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	person := owner.SignIn()
	assert.Regexp(t, `value="guest" checked.*Will see nothing but.*value="viewer">.*daily notes and the inbox`, person.Read(owner.URL+"/settings/members"))
	assert.Contains(t, person.Read(owner.URL+"/projects/"+owner.NewProject("p").String()+"/settings"), `value="viewer" checked`)
}

func TestWhatARemovedMemberHadDoesNotComeBackWithThem(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	email, member := "member-"+owner.User.Email, owner.Visitor()
	member.Post(invitation(t, owner, "/do/invitation_create", url.Values{"role": {"editor"}}), credentials(email, apptest.Password))
	user := owner.User
	user.Email = email
	everywhere, here := user.Client(apptest.REST), user.ClientWith(apptest.REST, account.TokenRequest{Workspace: &user.Workspace})
	feed := regexp.MustCompile(`http://[^<"]+\.ics`).FindString(string(member.Post(owner.URL+"/do/calendar_create", url.Values{"name": {"Phone"}}).Body))
	owner.Visitor().Read(feed)
	own, shared := here.NewProject("Own"), owner.NewProject("Shared")
	user.Join(shared, model.RoleEditor)
	index := apptest.Do[model.Project](here, "update_project", args{"project_id": own, "visibility": "public"}).PublicURL
	unattended, attended := here.NewPage(args{"title": "a", "project_id": own}, nil), here.NewPage(args{"title": "b", "project_id": shared}, nil)
	owner.User.Colleague(model.RoleGuest).Join(own, model.RoleEditor)

	require.Equal(t, http.StatusOK, owner.SignIn().Post(owner.URL+"/do/member_remove", url.Values{"email": {email}}).Status)
	assert.Contains(t, string(owner.Visitor().Post(owner.URL+"/login", credentials(email, apptest.Password)).Body), "open an invitation")
	require.Equal(t, http.StatusSeeOther, member.Post(invitation(t, owner, "/do/invitation_create", url.Values{"role": {"owner"}}), credentials(email, apptest.Password)).Status)
	member.Read(owner.URL + "/notes")
	for _, token := range []*apptest.Client{everywhere, here} {
		token.Refuses(model.ErrorCodeUnauthorized, "", "notes_list", nil)
	}
	for _, gone := range []string{feed, unattended.URL, *index} {
		assert.Equal(t, http.StatusNotFound, owner.Visitor().Get(gone).Status, gone)
	}
	owner.Visitor().Read(attended.URL)
}

func TestNorDoesAProjectOrAPageThatNobodyCanTakeDown(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	project := owner.NewProject("p")
	owner.Change("notes_create", args{"title": "n", "project_id": project})
	member := owner.User.Colleague(model.RoleEditor).Join(project, model.RoleViewer)
	narrowed, wide := member.ClientWith(apptest.REST, account.TokenRequest{Projects: []uuid.UUID{project}}), member.Client(apptest.REST)
	owner.SignIn().Post(owner.URL+"/do/member_remove", url.Values{"project_id": {project.String()}, "email": {member.Email}})
	member.Join(project, model.RoleOwner)
	assert.Zero(t, apptest.Do[model.NoteList](narrowed, "notes_list", nil).Count)

	page := wide.NewPage(args{"title": "a", "project_id": wide.NewProject("Own")}, nil)
	member.Join(owner.User.Workspace, model.RoleViewer)
	assert.Equal(t, http.StatusNotFound, owner.Visitor().Get(page.URL).Status)
}

func TestAGuestsTokensDoNotComeBackToAProject(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	project := owner.NewProject("Garden")
	note := owner.Note("notes_create", args{"title": "Plan", "project_id": project}).ID
	guest := owner.User.Colleague(model.RoleGuest).Join(project, model.RoleOwner)
	old := guest.Client(apptest.REST)
	assert.True(t, old.SignIn().Post(owner.URL+"/do/member_remove", url.Values{"project_id": {project.String()}, "email": {owner.User.Email}}).Refused, "a guest puts nobody out")
	require.False(t, owner.SignIn().Post(owner.URL+"/do/member_remove", url.Values{"project_id": {project.String()}, "email": {guest.Email}}).Refused)

	guest.Join(project, model.RoleEditor)
	old.Refuses(model.ErrorCodeNotFound, "id", "notes_get", args{"id": note})
	assert.Equal(t, "Plan", guest.Client(apptest.REST).Note("notes_get", args{"id": note}).Title)
}

func TestAGuestsLinkDoesNotGetAPrivateFilePublished(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	project := owner.NewProject("Garden")
	owner.Upload(args{"name": "passport.txt"}, strings.NewReader("x"))
	page := owner.NewPage(args{"title": "Plan", "project_id": project}, nil).ID
	guest := owner.User.Colleague(model.RoleGuest).Join(project, model.RoleEditor).Client(apptest.REST)
	guest.Change("notes_update", args{"id": page, "body": "[ ](passport.txt)"})

	assert.Contains(t, apptest.Refusal(t, owner.Call("notes_publish", args{"id": page})).Message, "passport.txt")
	assert.Contains(t, owner.SignIn().Read(owner.URL+"/notes/"+page.String()+"/publish"), "cannot see: passport.txt")
	owner.Change("notes_publish", args{"id": page, "confirm": true})
	assert.False(t, owner.Call("notes_publish", args{"id": page}).Refused, "it is asked once")
}
