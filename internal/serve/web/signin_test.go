package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/serve/server"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

func credentials(email, password string) url.Values {
	return url.Values{"email": {email}, "password": {password}, "timezone": {"UTC"}}
}

func TestALinkWorksOnceAndEndsOtherLogins(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	earlier, visitor, link := client.SignIn(), client.Visitor(), client.User.SignInLink()
	visitor.Read(link)
	assert.Equal(t, http.StatusBadRequest, visitor.Post(link, credentials(client.User.Email, "short")).Status)

	accepted := visitor.Post(link, credentials(client.User.Email, "another long password"))
	assert.Regexp(t, `^beryl_login=\w+; .*HttpOnly; SameSite=Lax`, accepted.Header.Get("Set-Cookie"))
	visitor.Read(client.URL)
	assert.Equal(t, http.StatusNotFound, client.Visitor().Post(link, credentials(client.User.Email, "a third long password")).Status)
	assert.Equal(t, "/login?next=%2Ftasks", earlier.Get(client.URL+"/tasks").Header.Get("Location"))
	assert.Contains(t, apptest.Query[string](t, `SELECT password_hash FROM users WHERE email = $1`, client.User.Email), "$argon2id$")
}

func TestWrongPasswordsAreLimitedAndTellNothing(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	client.SignIn()
	for _, email := range []string{client.User.Email, "nobody-" + client.User.Email} {
		for range 10 {
			reply := client.Visitor().Post(client.URL+"/login", credentials(email, "wrong"))
			require.Contains(t, string(reply.Body), "The email or the password is wrong")
		}
		assert.Equal(t, http.StatusTooManyRequests, client.Visitor().Post(client.URL+"/login", credentials(strings.ToUpper(email), apptest.Password)).Status)
	}
}

func TestSigningInLeadsOnlyWithinTheApp(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	client.SignIn()
	for next, want := range map[string]string{"/tasks?tag=a": "/tasks?tag=a", "//a.example": "/", `/\a.example`: "/", "/\t/a.example": "/", "https://a.example": "/"} {
		form := credentials(client.User.Email, apptest.Password)
		form.Set("next", next)
		assert.Equal(t, want, client.Visitor().Post(client.URL+"/login", form).Header.Get("Location"))
	}
}

func TestALoginIsNoTokenAndATokenIsNoLogin(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	person := client.SignIn()
	assert.Equal(t, http.StatusUnauthorized, person.Post(client.URL+"/mcp", nil).Status)
	assert.Equal(t, http.StatusUnauthorized, person.Get(client.URL+"/api/v1/notes").Status)

	cookie, err := http.ParseSetCookie(client.Visitor().Post(client.URL+"/login", credentials(client.User.Email, apptest.Password)).Header.Get("Set-Cookie"))
	require.NoError(t, err)
	assert.Equal(t, http.StatusUnauthorized, client.Visitor().Get(client.URL+"/api/v1/notes", "Authorization", "Bearer "+cookie.Value).Status)
	for _, header := range [][]string{{"Cookie", "beryl_login=" + client.Token}, {"Authorization", "Bearer " + client.Token}} {
		assert.Equal(t, http.StatusSeeOther, client.Visitor().Get(client.URL+"/settings/devices", header...).Status)
		assert.Equal(t, http.StatusUnauthorized, client.Visitor().Get(client.URL+"/app/api/v1/notes", header...).Status)
	}

	client.Visitor().Post(client.URL+"/logout", nil, "Cookie", cookie.Name+"="+cookie.Value)
	assert.Equal(t, http.StatusSeeOther, client.Visitor().Get(client.URL, "Cookie", cookie.Name+"="+cookie.Value).Status, "signing out revokes it")
}

func TestAnotherSiteCannotSendAForm(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	person, before := client.SignIn(), client.User.Changes()
	for _, path := range []string{"/do/notes_create", "/app/api/v1/notes?title=x", "/do/token_create", "/login"} {
		for _, header := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "http://other.example"}} {
			assert.Equal(t, http.StatusForbidden, person.Post(client.URL+path, url.Values{"title": {"x"}}, header...).Status, path)
		}
	}
	assert.Equal(t, before, client.User.Changes())
	assert.Equal(t, http.StatusOK, person.Post(client.URL+"/do/notes_create", url.Values{"title": {"x"}}, "Sec-Fetch-Site", "same-origin").Status)
}

func TestOverHTTPSTheCookieIsSecure(t *testing.T) {
	t.Parallel()
	user := apptest.StartWith(t, server.Options{BaseURL: &url.URL{Scheme: "https", Host: "beryl.example"}}).NewUser("UTC")
	reply := user.Client(apptest.REST).Visitor().Post(user.SignInLink(), credentials(user.Email, apptest.Password))
	assert.Regexp(t, `^__Host-beryl_login=.*; Secure`, reply.Header.Get("Set-Cookie"))
}

func TestAStrangersGuessesLockOutNoKnownBrowserAndNoRecoveredAccount(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	signIn := func(browser apptest.Visitor, password string) int {
		return browser.Post(client.URL+"/login", credentials(client.User.Email, password)).Status
	}
	signedOut, revoked, strangers := client.SignIn(), client.SignIn(), client.User.Colleague(model.RoleViewer).Client(apptest.REST).SignIn()
	signedOut.Post(client.URL+"/logout", nil)
	client.SignIn().Post(client.URL+"/logout", nil)
	for range 12 {
		signIn(strangers, "wrong")
	}
	require.Equal(t, http.StatusTooManyRequests, signIn(client.Visitor(), apptest.Password))
	assert.Equal(t, []int{http.StatusSeeOther, http.StatusSeeOther}, []int{signIn(signedOut, apptest.Password), signIn(revoked, apptest.Password)})

	revoked.Post(client.URL+"/logout", nil)
	for range 10 {
		require.Equal(t, http.StatusForbidden, signIn(revoked, "wrong"))
	}
	assert.Equal(t, http.StatusTooManyRequests, signIn(revoked, apptest.Password), "a known browser has a limit too")
	client.SignIn()
	assert.Equal(t, http.StatusSeeOther, signIn(client.Visitor(), apptest.Password))
}

func TestANewPasswordEndsASignInLink(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	person, link, form := client.SignIn(), client.User.SignInLink(), credentials(client.User.Email, "a new long password")
	form.Set("current_password", apptest.Password)
	require.Equal(t, http.StatusOK, person.Post(client.URL+"/do/user_set", form).Status)
	assert.Equal(t, http.StatusNotFound, client.Visitor().Get(link).Status)
}
