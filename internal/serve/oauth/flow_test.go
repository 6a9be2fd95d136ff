package oauth_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"

	"beryl/internal/apptest"
	"beryl/internal/serve/server"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

const redirect = "https://client.example/back?keep=1"

// flow is a client, and the person who is to allow it.
type flow struct {
	t            *testing.T
	owner        *apptest.Client
	person       apptest.Visitor
	id, verifier string
}

func begin(t *testing.T) flow {
	t.Parallel()
	return beginWith(t, server.Options{})
}

func beginWith(t *testing.T, options server.Options) flow {
	owner := apptest.StartWith(t, options).NewUser("UTC").Client(apptest.REST)
	f := flow{t: t, owner: owner, person: owner.SignIn(), verifier: oauth2.GenerateVerifier()}
	f.id = f.register(args{"client_name": "Helper", "redirect_uris": []string{redirect, "http://localhost:1/cb", "cursor://app/cb"}}).ClientID
	return f
}

// answer is any of the endpoints' replies.
type answer struct {
	Status       int
	Error        string
	Scope        string
	AccessToken  string `json:"access_token"`
	RefreshToken string `json:"refresh_token"`
	ClientID     string `json:"client_id"`
	ClientSecret string `json:"client_secret"`
}

func (f flow) read(reply apptest.Reply) (a answer) {
	assert.NoError(f.t, json.Unmarshal(reply.Body, &a))
	assert.Equal(f.t, "no-store", reply.Header.Get("Cache-Control"))
	a.Status = reply.Status
	return a
}

func (f flow) register(metadata args, headers ...string) answer {
	body, err := json.Marshal(metadata)
	require.NoError(f.t, err)
	return f.read(apptest.NewClient(f.t, apptest.REST, f.owner.URL, "", "").Send(http.MethodPost, "/oauth/register", bytes.NewReader(body), headers...))
}

// form is some defaults with changes, given as name, value, …. A blank value removes.
func form(defaults url.Values, changes []string) url.Values {
	for pair := range slices.Chunk(changes, 2) {
		if defaults.Set(pair[0], pair[1]); pair[1] == "" {
			defaults.Del(pair[0])
		}
	}
	return defaults
}

func (f flow) address(changes ...string) string {
	return f.owner.URL + "/oauth/authorize?" + form(url.Values{
		"response_type": {"code"}, "client_id": {f.id}, "redirect_uri": {redirect}, "state": {"a b&c"}, "resource": {f.owner.URL + "/mcp"},
		"code_challenge": {oauth2.S256ChallengeFromVerifier(f.verifier)}, "code_challenge_method": {"S256"},
	}, changes).Encode()
}

func (f flow) code(changes ...string) string {
	return f.person.Allow(f.address(changes...)).Query().Get("code")
}

func (f flow) post(path string, sent url.Values, changes []string) answer {
	sent.Set("client_id", f.id)
	return f.read(f.owner.Visitor().Post(f.owner.URL+path, form(sent, changes)))
}

func (f flow) exchange(code string, changes ...string) answer {
	return f.post("/oauth/token", url.Values{"grant_type": {"authorization_code"}, "code": {code}, "code_verifier": {f.verifier}, "redirect_uri": {redirect}}, changes)
}

func (f flow) refresh(token string, changes ...string) answer {
	return f.post("/oauth/token", url.Values{"grant_type": {"refresh_token"}, "refresh_token": {token}}, changes)
}

func (f flow) client(tokens answer) *apptest.Client {
	return apptest.NewClient(f.t, apptest.MCP, f.owner.URL, tokens.AccessToken, "")
}

func (f flow) works(tokens answer) bool {
	return !f.client(tokens).Send(http.MethodPost, "/mcp", strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)).Refused
}

// age moves a column of the person's grants into the past.
func (f flow) age(table, column string, by time.Duration) {
	apptest.Query[bool](f.t, fmt.Sprintf(`UPDATE %s SET %s = %[2]s - $1::interval
		WHERE token_id IN (SELECT id FROM tokens WHERE workspace_id = $2) RETURNING true`, table, column), by, f.owner.Workspace)
}

func TestConsentingAgainCanReplaceTheEarlierGrant(t *testing.T) {
	f := begin(t)
	first, second := f.exchange(f.code()), f.exchange(f.code())
	assert.Equal(t, 2, strings.Count(f.person.Read(f.owner.URL+"/activity"), ">Helper, since "), "the two can be told apart")
	require.Contains(t, f.person.Read(f.address()), "Replace that connection")

	allowed := f.person.Post(f.address(), url.Values{"answer": {"allow"}, "workspace": {f.owner.Workspace}, "scope": {"read:notes"}, "replace": {"true"}})
	back, err := url.Parse(allowed.Header.Get("Location"))
	require.NoError(t, err)
	assert.True(t, f.works(second), "until the client has the new one")
	third := f.exchange(back.Query().Get("code"))
	assert.Equal(t, []bool{true, false, true}, []bool{f.works(first), f.works(second), f.works(third)})
}
