//go:build browser

package interop_test

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
)

const suite = "node_modules/@modelcontextprotocol/conformance/dist/index.js"

func TestTheServerScenarios(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	owner.Note("notes_create", apptest.Args{"title": "A note"})
	target, err := url.Parse(owner.URL)
	require.NoError(t, err)
	// The suite cannot send a token. This adds one, and keeps Host and Origin.
	proxy := apptest.Proxy(t, func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.Out.Host = r.In.Host
		r.Out.Header.Set("Authorization", "Bearer "+owner.Token)
	})

	// It fails if anything fails that is not in the file, or passes that is.
	output, err := exec.CommandContext(t.Context(), "node", suite, "server", "--url", proxy+"/mcp", "--suite", "all", "--expected-failures", "expected-failures.yaml").CombinedOutput()
	_, summary, _ := strings.Cut(string(output), "=== SUMMARY ===")
	assert.NoError(t, err, "%s", cmp.Or(summary, string(output)))
	assert.Contains(t, summary, "✓ tools-list")
}

func TestTheAuthorizationServerScenarios(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	registered := apptest.Decode[oauthex.ClientRegistrationResponse](t,
		owner.Send(http.MethodPost, "/oauth/register", strings.NewReader(`{"redirect_uris": ["http://127.0.0.1/callback"]}`)))
	free := httptest.NewServer(nil)
	port := fmt.Sprint(free.Listener.Addr().(*net.TCPAddr).Port)
	free.Close()

	run := start(t, "node", suite, "authorization", "--url", owner.URL, "--client-id", registered.ClientID, "--resource", owner.URL+"/mcp", "--port", port)
	back := owner.SignIn().Allow(run.next(owner.URL + "/oauth/authorize"))
	run.next("Callback server started")
	response, err := http.Get(back.String()) //nolint:noctx // the suite answers at once
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, "Total: 3 passed, 0 failed", run.next("Total:"))
	assert.NoError(t, run.Wait())
}
