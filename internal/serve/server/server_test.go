package server_test

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/gen/rest"
	"beryl/internal/apptest"
	"beryl/internal/op"
	"beryl/internal/serve/server"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func TestOtherSitesPagesAreKeptOut(t *testing.T) {
	t.Parallel()
	app := apptest.StartWith(t, server.Options{BaseURL: &url.URL{Scheme: "https", Host: "beryl.example"}})
	client := app.NewUser("UTC").Client(apptest.REST)
	for _, test := range []struct {
		host, origin string
		want         int
	}{
		{"", "", http.StatusOK},
		{"", app.URL, http.StatusOK},
		{"localhost:7420", "http://localhost:7420", http.StatusOK},
		{"beryl.example", "https://beryl.example", http.StatusOK}, // as a reverse proxy sends it
		{"", "https://beryl.example", http.StatusOK},
		{"", "https://other.example", http.StatusForbidden},
		{"", "null", http.StatusForbidden},
		{"localhost:7420", "http://localhost:3000", http.StatusForbidden},
		{"beryl.example", "http://beryl.example", http.StatusForbidden},
		{"other.example", "", http.StatusForbidden},
		{"other.example", "http://other.example", http.StatusForbidden},
	} {
		headers := []string{"Host", test.host, "Origin", test.origin}
		assert.Equal(t, test.want, client.Send(http.MethodGet, "/api/v1/notes", nil, headers...).Status, test)
		ping := strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"ping"}`)
		assert.Equal(t, test.want, client.Send(http.MethodPost, "/mcp", ping, headers...).Status, test)
	}
}

func TestPathsThatNeedNoToken(t *testing.T) {
	t.Parallel()
	anonymous := apptest.NewClient(t, apptest.REST, apptest.Start(t).URL, "", "")
	assert.Equal(t, rest.Document, anonymous.Send(http.MethodGet, "/api/v1/openapi.json", nil).Body)
	assert.NotContains(t, string(rest.Document), "x-go-")
	for path, want := range map[string]int{
		"/healthz": http.StatusOK, "/readyz": http.StatusOK, "/login": http.StatusOK, "/nothing": http.StatusNotFound, "/api/v1/nothing": http.StatusNotFound,
	} {
		assert.Equal(t, want, anonymous.Send(http.MethodGet, path, nil).Status, path)
	}
	wrongMethod := anonymous.Send(http.MethodPut, "/api/v1/notes/x", nil)
	assert.Equal(t, []any{http.StatusMethodNotAllowed, "DELETE, GET, PATCH"}, []any{wrongMethod.Status, wrongMethod.Header.Get("Allow")})
}

func TestAnIDInTheBodyCannotRedirectAnUpdate(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	a, b := client.Note("notes_create", apptest.Args{"title": "a"}).ID.String(), client.Note("notes_create", apptest.Args{"title": "b"}).ID.String()
	patch := func(inBody string) int {
		return client.Send(http.MethodPatch, "/api/v1/notes/"+a, strings.NewReader(`{"id":"`+inBody+`","title":"x"}`)).Status
	}
	assert.Equal(t, http.StatusBadRequest, patch(b))
	assert.Equal(t, http.StatusOK, patch(a))
}

// It changes the operation table, so it runs alone.
func TestAPanicEndsOneRequestOnly(t *testing.T) {
	original := *operation.RoutinesCreate.Operation
	t.Cleanup(func() { *operation.RoutinesCreate.Operation = original })
	inFeature, afterCommit := original, original
	inFeature = *op.Define(func(context.Context, *op.Call, model.RoutinesCreateInput) (model.Routine, error) {
		panic("private cause")
	}, inFeature).Operation
	afterCommit.Present = func(*op.Caller, any) any { panic("private cause") }

	for _, via := range []apptest.Transport{apptest.REST, apptest.MCP} {
		client := apptest.Owner(t, via)
		for _, broken := range []op.Operation{inFeature, afterCommit} {
			*operation.RoutinesCreate.Operation = broken
			refusal := client.Refuses(model.ErrorCodeInternal, "", "routines_create", apptest.Args{"title": "n"})
			assert.NotContains(t, refusal.Message, "private cause")
			assert.False(t, client.Call("routines_list", nil).Refused)
		}
	}

	// Outside the pipeline, each transport has a guard of its own.
	*operation.RoutinesCreate.Operation = original
	client := apptest.Owner(t, apptest.REST)
	session := client.Session()
	operation.RoutinesCreate.Input = nil
	client.Refuses(model.ErrorCodeInternal, "", "routines_create", apptest.Args{"title": "n"})
	_, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "routines_create"})
	assert.Error(t, err)
	bySDK := strings.NewReader(`{"jsonrpc":"2.0","id":1,"unknown":1,"method":"tools/call","params":{"name":"routines_create"}}`)
	assert.Contains(t, string(client.Send(http.MethodPost, "/mcp", bySDK).Body), "failed on its side")
	assert.False(t, client.Over(apptest.MCP).Call("routines_list", nil).Refused)
}
