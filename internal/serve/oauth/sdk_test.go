package oauth_test

import (
	"context"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/oauthgrant"
)

func TestTheGoClientGoesFromABareURLToACallAndRefreshes(t *testing.T) {
	f := begin(t)
	for _, path := range []string{"/mcp", ""} {
		consents := 0
		handler, err := auth.NewAuthorizationCodeHandler(&auth.AuthorizationCodeHandlerConfig{
			DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{
				Metadata: &oauthex.ClientRegistrationMetadata{ClientName: "Go", RedirectURIs: []string{redirect}},
			},
			AuthorizationCodeFetcher: func(_ context.Context, asked *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
				consents++
				back := f.person.Allow(asked.URL).Query()
				return &auth.AuthorizationResult{Code: back.Get("code"), State: back.Get("state"), Iss: back.Get("iss")}, nil
			},
			// To the client the first token has expired, and so it has to the server.
			NewTokenSource: func(ctx context.Context, config *oauth2.Config, first *oauth2.Token) (oauth2.TokenSource, error) {
				assert.True(t, f.works(answer{AccessToken: first.AccessToken}))
				f.age("oauth_access_tokens", "expires_at", oauthgrant.AccessLifetime)
				first.Expiry = time.Now()
				return config.TokenSource(ctx, first), nil
			},
		})
		require.NoError(t, err)
		session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).
			Connect(t.Context(), &sdk.StreamableClientTransport{Endpoint: f.owner.URL + path, OAuthHandler: handler}, nil)
		require.NoError(t, err)
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "notes_create", Arguments: args{"title": "by Go"}})
		require.NoError(t, err)
		assert.False(t, result.IsError)
		assert.Equal(t, 1, consents)
		assert.NoError(t, session.Close())
	}
	assert.Equal(t, 2, apptest.Do[model.ChangeList](f.owner, "changes_list", args{"actor": "Go"}).Count)
}
