package web_test

import (
	"net/http"
	"net/url"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestAnInvitationAdmitsOnePersonAndTakesNoAccountOver(t *testing.T) {
	t.Parallel()
	owner, other := apptest.Owner(t, apptest.REST), apptest.Owner(t, apptest.REST)
	link := regexp.MustCompile(`http://[^<"]+/welcome/\w+`).FindString(string(owner.SignIn().Post(owner.URL+"/do/invitation_create", url.Values{"role": {"viewer"}}).Body))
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
		assert.Equal(t, http.StatusForbidden, person.Post(client.URL+"/do/user_set", form).Status)
	}
	form := credentials(client.User.Email, "a new long password")
	form.Set("current_password", apptest.Password)
	assert.Equal(t, http.StatusOK, person.Post(client.URL+"/do/user_set", form).Status)
	person.Read(client.URL)
	assert.Equal(t, http.StatusSeeOther, second.Get(client.URL).Status)
}

func TestAMembersOwnProjectsDoNotKeepThemIn(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	leaver := owner.User.Colleague(model.RoleEditor).Client(apptest.REST)
	private, shared := leaver.NewProject("private"), leaver.NewProject("shared")
	heir := owner.User.Colleague(model.RoleEditor).Join(shared, model.RoleEditor).Client(apptest.REST)

	assert.Equal(t, http.StatusOK, owner.SignIn().Post(owner.URL+"/do/member_remove", url.Values{"email": {leaver.User.Email}}).Status)
	leaver.Refuses(model.ErrorCodeUnknownWorkspace, "", "notes_list", nil)
	heir.Change("update_project", args{"project_id": shared, "project_name": "theirs"})
	assert.Zero(t, apptest.Do[model.ProjectList](owner, "get_projects", nil).Count)

	owner.User.Join(private, model.RoleOwner)
	assert.Equal(t, 1, apptest.Do[model.ProjectList](owner, "get_projects", nil).Count, "whoever runs the server can still reach it")
}
