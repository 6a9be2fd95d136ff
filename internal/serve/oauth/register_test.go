package oauth_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
	"beryl/internal/identity/oauthgrant"
	"beryl/internal/serve/server"
)

func TestARedirectMustBeSafeToRegister(t *testing.T) {
	f := begin(t)
	for _, uri := range []string{"http://client.example/cb", "javascript:alert(1)", "JavaScript://a/%0a1", "data:text/html,x", "file:///a", "microsoft-edge-https://a.example", "//a.example/cb", "/cb", "https:cb", "https://a.example/#x", "https://u@a.example/", "https://а.example/"} {
		assert.Equal(t, "invalid_redirect_uri", f.register(args{"redirect_uris": []string{uri}}).Error, uri)
	}
	assert.Equal(t, "invalid_redirect_uri", f.register(args{}).Error)
	assert.Equal(t, "invalid_client_metadata", f.register(args{"redirect_uris": redirect}).Error)

	f.id = f.register(args{"client_name": "<b>\u202eA\x00\n", "redirect_uris": []string{redirect}}).ClientID
	assert.Contains(t, f.person.Read(f.address("redirect_uri", "")), "Connect &lt;b&gt; A?")
}

func TestAnyAppsSchemeCanBeRegisteredAndAnUnusableOneIsLeftOut(t *testing.T) {
	f := begin(t)
	f.id = f.register(args{"redirect_uris": []string{"javascript:1", "warp://mcp/oauth2callback", "raycast://oauth?package_name=a"}}).ClientID
	assert.Equal(t, "warp", f.person.Allow(f.address("redirect_uri", "warp://mcp/oauth2callback")).Scheme)
	assert.Equal(t, http.StatusBadRequest, f.person.Get(f.address("redirect_uri", "javascript:1")).Status)
}

func TestUnusedRegistrationsAreLimitedAndExpire(t *testing.T) {
	t.Parallel()
	f := beginWith(t, server.Options{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}})
	metadata, used := args{"redirect_uris": []string{redirect}}, f.exchange(f.code())
	var unused string
	for i := range 60 {
		unused = f.register(metadata, "X-Forwarded-For", fmt.Sprintf("192.0.2.%d, 2001:db8::%[1]d, 127.0.0.2", i)).ClientID
		require.NotEmpty(t, unused)
	}
	assert.Equal(t, http.StatusTooManyRequests, f.register(metadata, "X-Forwarded-For", "2001:db8::ffff").Status)
	assert.Equal(t, http.StatusCreated, f.register(metadata, "X-Forwarded-For", "2001:db8:1::1").Status)

	direct := f
	direct.owner = apptest.Owner(t, apptest.REST)
	assert.Equal(t, http.StatusCreated, direct.register(metadata, "X-Forwarded-For", "2001:db8::1").Status, "the header counts only from a trusted proxy")

	apptest.Query[bool](t, `UPDATE oauth_clients SET created_at = now() - interval '25 hours' WHERE id IN ($1, $2) RETURNING true`, f.id, unused)
	require.NoError(t, oauthgrant.ForgetExpired(t.Context(), apptest.Database()))
	assert.Equal(t, http.StatusBadRequest, f.person.Get(f.address("client_id", unused)).Status)
	assert.True(t, f.works(f.refresh(used.RefreshToken)))
}

func TestThereIsNoOAuthOverPlainHTTPToAnotherMachine(t *testing.T) {
	t.Parallel()
	client := apptest.StartWith(t, server.Options{BaseURL: &url.URL{Scheme: "http", Host: "beryl.example"}}).NewUser("UTC").Client(apptest.REST)
	assert.Contains(t, string(client.Visitor().Get(client.URL+"/.well-known/oauth-authorization-server").Body), "needs HTTPS")
	assert.Contains(t, string(client.SignIn().Get(client.URL+"/oauth/authorize").Body), "needs HTTPS")
}
