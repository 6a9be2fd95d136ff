package oauth_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/oauth2"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/oauthgrant"
)

func TestACodeWorksOnceAndOnlyAsItWasIssued(t *testing.T) {
	f := begin(t)
	code, stranger := f.code(), f.register(args{"redirect_uris": []string{redirect}}).ClientID
	wrong := [][]string{
		{"invalid_grant", "code_verifier", oauth2.GenerateVerifier()},
		{"invalid_request", "code_verifier", ""},
		{"invalid_grant", "redirect_uri", "http://localhost:1/cb"},
		{"invalid_grant", "client_id", stranger},
		{"invalid_client", "client_id", ""},
		{"unsupported_grant_type", "grant_type", "password"},
	}
	for _, each := range append(wrong, []string{"invalid_target", "resource", "https://other.example/mcp"}, []string{"invalid_target", "resource", f.owner.URL}) {
		assert.Equal(t, each[0], f.exchange(code, each[1:]...).Error, each)
	}
	tokens := f.exchange(code)
	assert.NotContains(t, tokens.Scope, "publish:notes")
	for _, each := range wrong {
		f.exchange(code, each[1:]...)
	}
	assert.True(t, f.works(tokens), "the code alone cannot end the grant")
	assert.Equal(t, "invalid_grant", f.exchange(code).Error)
	assert.False(t, f.works(tokens), "a replay does")

	late := f.code()
	apptest.Query[bool](t, `UPDATE oauth_codes SET expires_at = now() WHERE client_id = $1 RETURNING true`, f.id)
	assert.Equal(t, "invalid_grant", f.exchange(late).Error)
}

func tenAtOnce(request func() answer) []answer {
	answers := make([]answer, 10)
	var requests sync.WaitGroup
	for i := range answers {
		requests.Go(func() { answers[i] = request() })
	}
	requests.Wait()
	return answers
}

func TestOfTenExchangesAtOnceOneSucceeds(t *testing.T) {
	f := begin(t)
	code := f.code()
	assert.Len(t, slices.DeleteFunc(tenAtOnce(func() answer { return f.exchange(code) }), func(a answer) bool { return a.Error == "invalid_grant" }), 1)
}

func TestTenRefreshesAtOnceSucceedAndALateOneEndsTheGrant(t *testing.T) {
	f := begin(t)
	first := f.exchange(f.code())
	burst := tenAtOnce(func() answer { return f.refresh(first.RefreshToken) })
	for _, tokens := range burst {
		assert.True(t, f.works(tokens))
	}
	f.age("oauth_refresh_tokens", "retired_at", oauthgrant.Grace)
	newest := f.refresh(burst[7].RefreshToken)
	assert.True(t, f.works(newest))

	assert.Equal(t, "invalid_grant", f.refresh(first.RefreshToken).Error)
	assert.False(t, f.works(newest))
	assert.Equal(t, "invalid_grant", f.refresh(newest.RefreshToken).Error)
}

func TestABurstLeavesOneLineOfTokens(t *testing.T) {
	f := begin(t)
	first := f.exchange(f.code())
	kept, stolen := f.refresh(first.RefreshToken), f.refresh(first.RefreshToken)
	f.refresh(kept.RefreshToken)
	f.age("oauth_refresh_tokens", "retired_at", oauthgrant.Grace)
	assert.Equal(t, "invalid_grant", f.refresh(stolen.RefreshToken).Error)
}

func TestARefreshCanOnlyNarrow(t *testing.T) {
	f := begin(t)
	first := f.exchange(f.code("scope", "read:notes write:notes"))
	for _, each := range [][]string{
		{"invalid_scope", "scope", "publish:notes"},
		{"invalid_target", "resource", f.owner.URL},
		{"invalid_grant", "client_id", "https://other.example/client"},
		{"invalid_grant", "refresh_token", first.AccessToken},
	} {
		assert.Equal(t, each[0], f.refresh(first.RefreshToken, each[1:]...).Error, each)
	}
	narrow := f.refresh(first.RefreshToken, "scope", "read:notes publish:notes offline_access")
	assert.Equal(t, "read:notes", narrow.Scope)
	f.client(narrow).Refuses(model.ErrorCodeInsufficientScope, "", "notes_create", args{"title": "x"})
	assert.Equal(t, first.Scope, f.refresh(narrow.RefreshToken).Scope)
}

func TestAnAccessTokenIsForItsResourceAndItsHour(t *testing.T) {
	f := begin(t)
	forMCP, forAll := f.exchange(f.code()), f.exchange(f.code("resource", strings.ToUpper(f.owner.URL)+"/"))
	f.client(forMCP).Over(apptest.REST).Refuses(model.ErrorCodeUnauthorized, "", "notes_list", nil)
	assert.False(t, f.client(forAll).Over(apptest.REST).Call("notes_list", nil).Refused)
	assert.True(t, f.works(forAll))
	assert.False(t, f.works(answer{AccessToken: forMCP.RefreshToken}))

	elsewhere := f
	elsewhere.owner = apptest.Owner(t, apptest.REST)
	assert.False(t, elsewhere.works(forAll), "the same database at another address is another resource")

	f.age("oauth_access_tokens", "expires_at", oauthgrant.AccessLifetime)
	assert.False(t, f.works(forMCP))
	assert.True(t, f.works(f.refresh(forMCP.RefreshToken)))
}

func TestAClientRevokesItsOwnGrantByEitherToken(t *testing.T) {
	f := begin(t)
	revoke := func(token string, changes ...string) int {
		return f.post("/oauth/revoke", url.Values{"token": {token}}, changes).Status
	}
	one, two := f.exchange(f.code()), f.exchange(f.code())
	assert.Equal(t, http.StatusBadRequest, revoke(one.AccessToken, "client_id", "https://other.example/client"))
	assert.True(t, f.works(one))
	for _, token := range []string{one.AccessToken, two.RefreshToken, two.RefreshToken, f.owner.Token} {
		assert.Equal(t, http.StatusOK, revoke(token))
	}
	assert.Equal(t, []bool{false, false, true}, []bool{f.works(one), f.works(two), f.works(answer{AccessToken: f.owner.Token})})
}

func TestAClientWithASecretMustShowIt(t *testing.T) {
	f := begin(t)
	registered := f.register(args{"redirect_uris": []string{redirect}, "token_endpoint_auth_method": "client_secret_basic"})
	f.id = registered.ClientID
	code := f.code()
	assert.Equal(t, answer{Status: http.StatusUnauthorized, Error: "invalid_client"}, f.exchange(code))
	tokens := f.exchange(code, "client_secret", registered.ClientSecret)

	basic := oauth2.Config{ClientID: f.id, ClientSecret: registered.ClientSecret, Endpoint: oauth2.Endpoint{TokenURL: f.owner.URL + "/oauth/token", AuthStyle: oauth2.AuthStyleInHeader}}
	_, err := basic.TokenSource(t.Context(), &oauth2.Token{RefreshToken: tokens.RefreshToken}).Token()
	assert.NoError(t, err)
}

func TestTheTokenEndpointIsLimitedAndAStrangerStopsNobody(t *testing.T) {
	f := begin(t)
	tokens := f.exchange(f.code())
	refusedWithin := func(most int, request func(i int) answer) bool {
		for i := range most {
			if request(i).Status == http.StatusTooManyRequests {
				return true
			}
		}
		return false
	}
	assert.True(t, refusedWithin(200, func(i int) answer { return f.refresh("guess", "client_id", fmt.Sprint("made-up-", i)) }))
	assert.True(t, f.works(f.refresh(tokens.RefreshToken)))
	assert.True(t, refusedWithin(400, func(int) answer { return f.refresh(tokens.RefreshToken) }))
}
