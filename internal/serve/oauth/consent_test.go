package oauth_test

import (
	"net/http"
	"net/url"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestConsentMakesADeviceWithWhatWasChosen(t *testing.T) {
	f := begin(t)
	home := f.owner.NewProject("Home")
	other := apptest.Owner(t, apptest.REST)
	shared := other.NewProject("Shared")
	other.Note("notes_create", args{"title": "outside"})
	f.owner.User.Join(other.User.Workspace, model.RoleEditor).Join(shared, model.RoleEditor)

	page := f.person.Read(f.address("scope", "read:notes publish:notes offline_access"))
	assert.Contains(t, page, "Connect Helper?")
	assert.Contains(t, page, "client.example")
	assert.Equal(t, []string{`value="read:notes" checked`}, regexp.MustCompile(`value="\w+:\w+" checked`).FindAllString(page, -1))

	chosen := url.Values{"answer": {"allow"}, "workspace": {other.Workspace}, "project": {home.String(), shared.String()}}
	assert.Equal(t, http.StatusBadRequest, f.person.Post(f.address(), chosen).Status, "no scope is ticked")
	chosen["scope"] = []string{"read:notes", "write:notes"}
	assert.Equal(t, http.StatusForbidden, f.person.Post(f.address(), chosen, "Sec-Fetch-Site", "cross-site").Status)
	back, err := url.Parse(f.person.Post(f.address(), chosen).Header.Get("Location"))
	require.NoError(t, err)
	assert.Equal(t, url.Values{"keep": {"1"}, "state": {"a b&c"}, "iss": {f.owner.URL}, "code": back.Query()["code"]}, back.Query())

	tokens := f.exchange(back.Query().Get("code"))
	assert.Equal(t, "read:notes write:notes", tokens.Scope)
	helper := f.client(tokens)
	assert.Equal(t, &shared, helper.Note("notes_create", args{"title": "inside"}).ProjectID)
	assert.Equal(t, 1, apptest.Do[model.NoteList](helper, "notes_list", nil).Count)
	helper.Refuses(model.ErrorCodeInsufficientScope, "", "tasks_list", nil)

	actor := apptest.Do[model.ChangeList](other, "changes_list", nil).Changes[0].Actor
	assert.Equal(t, "Helper", *actor.Token)
	assert.Contains(t, f.person.Read(f.owner.URL+"/settings/devices"), "Revoke Helper")
	f.person.Post(f.owner.URL+"/do/token_revoke", url.Values{"id": {actor.TokenID.String()}})
	assert.False(t, f.works(tokens))
	assert.Equal(t, "invalid_grant", f.refresh(tokens.RefreshToken).Error)
}

func TestNobodyConsentsToAWorkspaceThatTheyAreNotIn(t *testing.T) {
	f := begin(t)
	reply := f.person.Post(f.address(), url.Values{"answer": {"allow"}, "scope": {"read:notes"}, "workspace": {apptest.Owner(t, apptest.REST).Workspace}})
	assert.Equal(t, http.StatusBadRequest, reply.Status)
	assert.Regexp(t, `^/login\?next=%2Foauth%2Fauthorize`, f.owner.Visitor().Post(f.address(), url.Values{"answer": {"allow"}}).Header.Get("Location"))
}

func TestOnlyARegisteredRedirectIsFollowed(t *testing.T) {
	f := begin(t)
	for _, altered := range []string{
		"", "https://client.example/back", "https://client.example/back?keep=1&more", "https://client.example:444/back?keep=1", "https://CLIENT.example/back?keep=1",
		"http://localhost:2/other", "http://127.0.0.1:1/cb", "http://localhost:1@other.example/cb", "http://localhost:2/cb#x",
	} {
		for _, reply := range []apptest.Reply{f.person.Get(f.address("redirect_uri", altered)), f.person.Post(f.address("redirect_uri", altered), nil)} {
			assert.Equal(t, http.StatusBadRequest, reply.Status, altered)
			assert.NotContains(t, string(reply.Body), "Go back", altered)
		}
	}
	assert.Equal(t, http.StatusBadRequest, f.person.Get(f.address("client_id", "unknown")).Status)
	for _, own := range []string{"http://localhost:54321/cb", "http://localhost/cb", "cursor://app/cb"} {
		assert.Regexp(t, "^"+own+`\?code=`, f.person.Allow(f.address("redirect_uri", own)).String())
	}
}

func TestARefusalGoesBackWithTheIssuer(t *testing.T) {
	f := begin(t)
	for code, change := range map[string][]string{
		"invalid_request":           {"code_challenge_method", "plain"},
		"unsupported_response_type": {"response_type", "token"},
		"invalid_scope":             {"scope", "read:note"},
		"invalid_target":            {"resource", "https://other.example/mcp"},
	} {
		back := f.person.Get(f.address(append(change, "redirect_uri", "http://localhost:1/cb")...)).Header.Get("Location")
		assert.Regexp(t, `^http://localhost:1/cb\?error=`+code+`&.*iss=http.*state=a\+b%26c$`, back)

		shown := f.person.Get(f.address(change...))
		assert.Empty(t, shown.Header.Get("Location"), "another site is not gone to unasked")
		assert.Contains(t, string(shown.Body), "error="+code)
	}
	assert.Equal(t, http.StatusBadRequest, f.person.Get(f.address("code_challenge", "")).Status)
	assert.Regexp(t, `error=access_denied&.*iss=`, f.person.Post(f.address(), url.Values{"answer": {"deny"}}).Header.Get("Location"))
}

func TestAClientThatComesBackStartsFromItsEarlierReach(t *testing.T) {
	f := begin(t)
	home := f.owner.NewProject("Home").String()
	back, err := url.Parse(f.person.Post(f.address(), url.Values{
		"answer": {"allow"}, "workspace": {f.owner.Workspace}, "project": {home}, "scope": {"read:notes"},
	}).Header.Get("Location"))
	require.NoError(t, err)
	f.exchange(back.Query().Get("code"))

	page := f.person.Read(f.address("scope", "read:tasks publish:notes"))
	assert.Equal(t, []string{`value="read:notes" checked`, `value="read:tasks" checked`}, regexp.MustCompile(`value="\w+:\w+" checked`).FindAllString(page, -1))
	assert.Contains(t, page, `value="`+home+`" checked`)
	assert.Contains(t, page, "It also asks to publish")

	f.owner.Change("update_project", args{"project_id": home, "status": "archived"})
	page = f.person.Read(f.address("scope", "read:notes"))
	assert.NotRegexp(t, `value="\w+:\w+" checked`, page)
	assert.Contains(t, page, "the whole workspace")
}

func TestNoSchemeThatOpensAWebPagePassesForAnApp(t *testing.T) {
	f := begin(t)
	for _, address := range []string{"microsoft-edge:https://other.example/cb", "mailto:a@other.example", "googlechromes://other.example", "a.b:https://other.example"} {
		assert.Equal(t, "invalid_redirect_uri", f.register(args{"redirect_uris": []string{address}}).Error, address)
	}
	assert.Empty(t, f.register(args{"redirect_uris": []string{"com.example.app:/cb"}}).Error)
}
