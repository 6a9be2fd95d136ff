package web_test

import (
	"net/http"
	"net/url"
	"regexp"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestOnlyAnOwnerManages(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	project, domain := owner.NewProject("p"), owner.User.NewDomain("a")
	editor := owner.User.Colleague(model.RoleEditor).Join(project, model.RoleEditor).Client(apptest.REST)
	token := apptest.Query[uuid.UUID](t, `SELECT t.id FROM tokens t JOIN users u ON u.id = t.user_id WHERE u.email = $1`, owner.User.Email)
	person, before := editor.SignIn(), owner.User.Changes()
	for _, group := range []string{owner.Workspace, project.String()} {
		for path, form := range map[string]url.Values{
			"/members/set":        {"group": {group}, "email": {editor.User.Email}, "role": {"owner"}},
			"/members/remove":     {"group": {group}, "email": {owner.User.Email}},
			"/settings/invite":    {"role": {"owner"}},
			"/settings/workspace": {"name": {"mine"}},
			"/settings/revoke":    {"id": {token.String()}},
			"/domains/add":        {"host": {"b.example"}},
			"/domains/remove":     {"host": {domain.Host}},
		} {
			assert.Contains(t, []int{http.StatusForbidden, http.StatusNotFound}, person.Post(owner.URL+path, form).Status, path)
		}
	}
	assert.Equal(t, before, owner.User.Changes())
}

func TestAnInvitationAdmitsOnePersonAndTakesNoAccountOver(t *testing.T) {
	t.Parallel()
	owner, other := apptest.Owner(t, apptest.REST), apptest.Owner(t, apptest.REST)
	link := regexp.MustCompile(`http://[^<"]+/welcome/\w+`).FindString(string(owner.SignIn().Post(owner.URL+"/settings/invite", url.Values{"role": {"viewer"}}).Body))
	assert.Contains(t, string(owner.Visitor().Post(link, credentials(other.User.Email, "a stolen account")).Body), "Enter its password")

	joiner := other.SignIn()
	assert.Equal(t, http.StatusSeeOther, joiner.Post(link, nil).Status)
	assert.Contains(t, joiner.Read(owner.URL+"/settings/members"), owner.User.Email)
	assert.Equal(t, http.StatusForbidden, joiner.Post(owner.URL+"/do/notes_create", url.Values{"title": {"x"}}).Status)
	assert.Equal(t, http.StatusNotFound, owner.Visitor().Post(link, credentials("late-"+other.User.Email, apptest.Password)).Status)
}

func TestANewEmailOrPasswordTakesTheCurrentOne(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	person, second := client.SignIn(), client.Visitor()
	second.Post(client.URL+"/login", credentials(client.User.Email, apptest.Password))
	for _, form := range []url.Values{credentials("new-"+client.User.Email, ""), credentials(client.User.Email, "a new long password")} {
		assert.Equal(t, http.StatusForbidden, person.Post(client.URL+"/settings/profile", form).Status)
	}
	form := credentials(client.User.Email, "a new long password")
	form.Set("current", apptest.Password)
	assert.Equal(t, http.StatusOK, person.Post(client.URL+"/settings/profile", form).Status)
	person.Read(client.URL)
	assert.Equal(t, http.StatusSeeOther, second.Get(client.URL).Status)
}

func TestAMembersOwnProjectsDoNotKeepThemIn(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	leaver := owner.User.Colleague(model.RoleEditor).Client(apptest.REST)
	private, shared := leaver.NewProject("private"), leaver.NewProject("shared")
	heir := owner.User.Colleague(model.RoleEditor).Join(shared, model.RoleEditor).Client(apptest.REST)

	assert.Equal(t, http.StatusOK, owner.SignIn().Post(owner.URL+"/members/remove", url.Values{"group": {owner.Workspace}, "email": {leaver.User.Email}}).Status)
	leaver.Refuses(model.ErrorCodeUnknownWorkspace, "", "notes_list", nil)
	heir.Change("update_project", args{"project_id": shared, "project_name": "theirs"})
	assert.Zero(t, apptest.Do[model.ProjectList](owner, "get_projects", nil).Count)

	owner.User.Join(private, model.RoleOwner)
	assert.Equal(t, 1, apptest.Do[model.ProjectList](owner, "get_projects", nil).Count, "whoever runs the server can still reach it")
}
