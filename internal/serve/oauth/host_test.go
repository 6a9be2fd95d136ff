package oauth_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/internal/apptest"
	"beryl/internal/serve/server"
)

func TestAClientMayNameTheServerByAnyOfItsHosts(t *testing.T) {
	t.Parallel()
	f := beginWith(t, server.Options{AllowedHosts: []string{"host.docker.internal", "beryl:8000"}})
	port := f.owner.URL[strings.LastIndex(f.owner.URL, ":"):]
	for _, origin := range []string{"http://localhost" + port, "http://[::1]" + port, "http://host.docker.internal" + port, "http://beryl:8000"} {
		client := f.owner.Visitor()
		metadata := origin + "/.well-known/oauth-protected-resource/mcp"
		assert.Contains(t, client.Post(origin+"/mcp", nil).Header.Get("WWW-Authenticate"), `resource_metadata="`+metadata+`"`)
		assert.Contains(t, client.Read(metadata), `"resource":"`+origin+`/mcp"`)
		tokens := f.refresh(f.exchange(f.code("resource", origin+"/mcp"), "resource", origin+"/mcp").RefreshToken, "resource", origin+"/mcp")
		assert.True(t, f.works(tokens), origin)
		assert.Equal(t, http.StatusOK, client.Get(origin+"/api/v1/notes", "Authorization", "Bearer "+f.owner.Token).Status)
	}

	// A token that is asked for in the name of one of these would be sent there.
	for _, other := range []string{"http://localhost:1", "http://192.0.2.1" + port, "http://beryl" + port, "http://host.docker.internal:1", "ftp://beryl:8000"} {
		assert.Contains(t, string(f.person.Get(f.address("resource", other+"/mcp")).Body), "resource must be", other)
	}
	refusal := apptest.Refusal(t, f.owner.Visitor().Get("http://compose-name"+port+"/api/v1/notes", "Authorization", "Bearer "+f.owner.Token))
	assert.Contains(t, refusal.Message, "--allowed-host")
}
