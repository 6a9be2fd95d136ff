package mcp_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/gen/tool"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

type answer struct {
	apptest.Reply
	Result args
	Error  *jsonrpc.Error
}

// post sends one message by hand, with no header but those given.
func post(t *testing.T, client *apptest.Client, message string, headers ...string) (got answer) {
	t.Helper()
	got.Reply = client.Send(http.MethodPost, "/mcp", strings.NewReader(message), headers...)
	if strings.Contains(string(got.Body), `"jsonrpc"`) {
		require.NoError(t, json.Unmarshal(got.Body, &got))
	}
	return got
}

func request(method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":{%s}}`, method, params)
}

const modern = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{},` +
	`"io.modelcontextprotocol/clientInfo":{"name":"test","version":"1"}}`

func TestTheContractsCurlLineWorks(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	for _, accept := range []string{"*/*", "", "application/json"} {
		got := post(t, client, `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`, "Accept", accept)
		assert.Equal(t, "application/json", got.Header.Get("Content-Type"))
		assert.Len(t, got.Result["tools"], len(tool.ByName))
	}
}

func TestOlderRevisionsShakeHands(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	for _, version := range []string{"2025-06-18", "2025-11-25"} {
		got := post(t, client, request("initialize", `"protocolVersion":"`+version+`","capabilities":{},"clientInfo":{"name":"test","version":"1"}`))
		assert.Equal(t, version, got.Result["protocolVersion"])
		assert.Equal(t, args{
			"tools": args{}, "resources": args{}, "prompts": args{}, "completions": args{}, "extensions": args{"io.modelcontextprotocol/skills": args{}},
		}, got.Result["capabilities"])
		assert.Empty(t, got.Header.Get("Mcp-Session-Id"))

		notified := post(t, client, `{"jsonrpc":"2.0","method":"notifications/initialized"}`, "MCP-Protocol-Version", version)
		assert.Equal(t, http.StatusAccepted, notified.Status)
		assert.Empty(t, notified.Body)

		called := post(t, client, request("tools/call", `"name":"notes_list","arguments":null`), "MCP-Protocol-Version", version)
		assert.Subset(t, called.Result["structuredContent"], args{"success": true, "notes": []any{}})
	}
}

func TestTheNewestRevisionNeedsNoHandshake(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	uri := "aquamarine://notes/" + client.Note("notes_create", args{"title": "n"}).ID.String()
	send := func(method, params string, headers ...string) answer {
		return post(t, client, request(method, params+modern), append([]string{"MCP-Protocol-Version", "2026-07-28", "Mcp-Method", method}, headers...)...)
	}
	for _, got := range []answer{
		send("server/discover", ""), send("tools/list", ""), send("resources/list", ""), send("resources/templates/list", ""),
		send("resources/read", `"uri":"`+uri+`",`, "Mcp-Name", uri),
	} {
		assert.Equal(t, "private", got.Result["cacheScope"], "%s", got.Body)
		assert.Contains(t, got.Result, "ttlMs")
	}
	assert.Equal(t, http.StatusOK, send("tools/call", `"name":"notes_list",`, "Mcp-Name", "notes_list").Status)
	assert.Equal(t, http.StatusBadRequest, send("tools/call", `"name":"notes_list",`, "Mcp-Name", "tasks_list").Status)
	assert.Equal(t, http.StatusBadRequest, send("tools/list", "", "Mcp-Method", "resources/list").Status)
}

func TestOnlyOnePostedMessageIsTaken(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	for _, method := range []string{http.MethodGet, http.MethodDelete} {
		reply := client.Send(method, "/mcp", nil)
		assert.Equal(t, []any{http.StatusMethodNotAllowed, "POST"}, []any{reply.Status, reply.Header.Get("Allow")})
	}
	batch := post(t, client, " ["+request("tools/call", `"name":"notes_create","arguments":{"title":"n"}`)+"]")
	assert.Equal(t, []any{http.StatusBadRequest, int64(jsonrpc.CodeInvalidRequest)}, []any{batch.Status, batch.Error.Code})
	assert.EqualValues(t, jsonrpc.CodeParseError, post(t, client, `{"jsonrpc":`).Error.Code)
	assert.EqualValues(t, jsonrpc.CodeInvalidParams, post(t, client, request("tools/call", `"name":"notes_burn"`)).Error.Code)
	assert.EqualValues(t, jsonrpc.CodeMethodNotFound, post(t, client, request("notes/burn", "")).Error.Code)
	assert.EqualValues(t, jsonrpc.CodeInvalidRequest, post(t, client, `{"id":1,"method":"tools/list"}`).Error.Code)
	assert.Zero(t, apptest.Do[model.NoteList](client, "notes_list", nil).Count)
}

func TestOnlyABearerTokenIsTaken(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	anonymous := apptest.NewClient(t, apptest.MCP, client.URL, "", "")
	for header, value := range map[string]string{"Cookie": "token=" + client.Token, "Authorization": "Basic " + client.Token} {
		got := post(t, anonymous, request("tools/list", ""), header, value)
		assert.Equal(t, http.StatusUnauthorized, got.Status)
		assert.Regexp(t, `^Bearer .*resource_metadata="`+client.URL+`/.well-known/oauth-protected-resource/mcp"`, got.Header.Get("WWW-Authenticate"))
	}
	assert.Equal(t, http.StatusOK, post(t, anonymous, request("tools/list", ""), "Authorization", "bearer "+client.Token).Status)
}

func TestAMissingScopeIsRefusedBeforeDispatch(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.MCP)
	client := owner.User.Client(apptest.MCP, model.ScopeReadTasks)
	for message, scope := range map[string]model.Scope{
		request("tools/call", `"name":"notes_create","arguments":{"nonsense":1}`): model.ScopeWriteNotes,
		request("resources/read", `"uri":"aquamarine://routines/anything"`):       model.ScopeReadRoutines,
	} {
		got := post(t, client, message)
		assert.Equal(t, http.StatusForbidden, got.Status)
		assert.Equal(t, []model.Scope{scope}, apptest.Refusal(t, got.Reply).Scopes)
		assert.Regexp(t, `^Bearer error="insufficient_scope", scope="`+string(scope)+`", resource_metadata=`, got.Header.Get("WWW-Authenticate"))
	}

	// The early check and the SDK read this differently. The call must still not go through.
	post(t, client, request("tools/call", `"name":"notes_create","NAME":"tasks_list","arguments":{"title":"n"}`))
	assert.Zero(t, apptest.Do[model.NoteList](owner, "notes_list", nil).Count)
}

func TestAViewerIsOfferedNoToolThatWrites(t *testing.T) {
	t.Parallel()
	viewer := apptest.Start(t).NewUser("UTC").Colleague(model.RoleViewer).Client(apptest.MCP)
	list, err := viewer.Session().ListTools(t.Context(), nil)
	require.NoError(t, err)
	require.NotEmpty(t, list.Tools)
	for _, tool := range list.Tools {
		assert.True(t, tool.Annotations.ReadOnlyHint, tool.Name)
	}
}

func TestAResourceIsTheRESTRecord(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	colleague, project := client.User.Colleague(model.RoleOwner).Client(apptest.MCP), client.NewProject("private")
	for _, family := range []string{"notes", "tasks", "routines"} {
		id := apptest.Do[model.Receipt](client, family+"_create", args{"title": "<b>", "project_id": project}).ID
		uri := "aquamarine://" + family + "/"
		read, err := client.Session().ReadResource(t.Context(), &sdk.ReadResourceParams{URI: uri + id.String()})
		require.NoError(t, err)
		assert.Equal(t, "application/json", read.Contents[0].MIMEType)
		assert.JSONEq(t, string(client.Call(family+"_get", args{"id": id}).Body), read.Contents[0].Text)

		for _, unseen := range []string{id.String(), uuid.NewString(), "nonsense"} {
			got := post(t, colleague, request("resources/read", `"uri":"`+uri+unseen+`"`))
			assert.Equal(t, sdk.ResourceNotFoundError(uri+unseen), got.Error)
		}
	}
}

func TestResourcesAreThe200NotesChangedLast(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	oldest := client.Note("notes_create", args{"title": "oldest"})
	for i := range 200 {
		client.Note("notes_create", args{"title": fmt.Sprint(i)})
	}
	client.Note("notes_update", args{"id": oldest.ID, "body": "edited"})

	list, err := client.Session().ListResources(t.Context(), nil)
	require.NoError(t, err)
	require.Len(t, list.Resources, 200)
	assert.Equal(t, []string{"aquamarine://notes/" + oldest.ID.String(), "oldest"}, []string{list.Resources[0].URI, list.Resources[0].Name})
	assert.Equal(t, "1", list.Resources[199].Name)

	list, err = client.User.Client(apptest.MCP, model.ScopeReadTasks, model.ScopeWriteNotes).Session().ListResources(t.Context(), nil)
	require.NoError(t, err)
	assert.Empty(t, list.Resources)
}
