package apptest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/gen/tool"
	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/serve/web/view"
)

// Transport is a way to call an operation.
type Transport string

// The transports.
const (
	REST Transport = "REST"
	MCP  Transport = "MCP"
	// Login is REST as the app has it, with a login's cookie in place of a token.
	Login Transport = "login"
)

// Both runs a test over each transport.
func Both(t *testing.T, test func(t *testing.T, via Transport)) {
	t.Parallel()
	for _, via := range []Transport{REST, MCP} {
		t.Run(string(via), func(t *testing.T) { test(t, via) })
	}
}

// Args are an operation's arguments.
type Args = map[string]any

// Client calls operations by name, and so hides which transport it uses.
type Client struct {
	URL, Token, Workspace string
	User                  User
	Via                   Transport
	// Key is sent as the Idempotency-Key, if it is set.
	Key string

	t           testing.TB
	connecting  sync.Mutex
	session     *sdk.ClientSession
	lastRefusal atomic.Pointer[Reply]
	projects    []uuid.UUID
	observing   sync.Once
	other       *Client
}

// NewClient returns a client of the server at a URL. token and workspace may be empty.
func NewClient(t testing.TB, via Transport, url, token, workspace string) *Client {
	return &Client{URL: url, Token: token, Workspace: workspace, Via: via, t: t}
}

// Over returns a client with the same token and another transport.
func (c *Client) Over(via Transport) *Client {
	other := NewClient(c.t, via, c.URL, c.Token, c.Workspace)
	other.User, other.projects = c.User, c.projects
	return other
}

// Reply is an operation's outcome.
type Reply struct {
	Status int
	Header http.Header
	// Body is the record, the list or the error, without MCP's envelope.
	Body    []byte
	Refused bool
	// ChangeID and Omitted come from REST's headers or MCP's envelope.
	ChangeID uuid.UUID
	Omitted  string
}

// Call runs an operation.
func (c *Client) Call(name string, args Args) Reply {
	c.t.Helper()
	if c.Via == MCP {
		return c.callTool(name, args)
	}
	return c.callRoute(name, args)
}

// Do runs an operation that must succeed, and decodes its reply.
func Do[T any](c *Client, name string, args Args) T {
	c.t.Helper()
	return Decode[T](c.t, c.Call(name, args))
}

// Decode returns the body of a reply that must be a success.
func Decode[T any](t testing.TB, reply Reply) (decoded T) {
	t.Helper()
	require.False(t, reply.Refused, "refused: %s", reply.Body)
	require.NoError(t, json.Unmarshal(reply.Body, &decoded))
	return decoded
}

// Refusal returns the body of a reply that must be an error.
func Refusal(t testing.TB, reply Reply) (refusal model.Error) {
	t.Helper()
	require.True(t, reply.Refused, "not refused: %.500s", reply.Body)
	require.NoError(t, json.Unmarshal(reply.Body, &refusal))
	return refusal
}

// Refuses runs an operation that must fail with a code, for a field unless that is empty.
func (c *Client) Refuses(code model.ErrorCode, field, name string, args Args) model.Error {
	c.t.Helper()
	refusal := Refusal(c.t, c.Call(name, args))
	require.Equal(c.t, code, refusal.Error, refusal.Message)
	if field != "" {
		require.Equal(c.t, &field, refusal.Field, refusal.Message)
	}
	if field != "" && c.Via != Login { // the app's messages are for people, and name no argument
		require.Contains(c.t, refusal.Message, field)
	}
	return refusal
}

// Note runs an operation that answers a note. What a tool's write leaves out is read with another token.
func (c *Client) Note(name string, args Args) model.Note {
	c.t.Helper()
	note := Do[model.Note](c, name, args)
	if c.getsLeanReply(name) && note.Title != "" {
		whole := c.observer().Note("notes_get", Args{"id": note.ID})
		note.Body, note.Links, note.Backlinks, note.Changed = whole.Body, whole.Links, whole.Backlinks, nil
	}
	note.Tags, note.Links, note.Backlinks = orEmpty(note.Tags), orEmpty(note.Links), orEmpty(note.Backlinks)
	return note
}

func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

func (c *Client) getsLeanReply(name string) bool {
	return c.Via == MCP && tool.ByName[name].Operation.Writes && c.User.Email != ""
}

// observer reads as the same user, and leaves alone what this token is known to have read.
func (c *Client) observer() *Client {
	c.observing.Do(func() { c.other = c.User.ClientWith(REST, account.TokenRequest{Projects: c.projects}) })
	return c.other
}

// Task is Note for a task.
func (c *Client) Task(name string, args Args) model.Task {
	c.t.Helper()
	task := Do[model.Task](c, name, args)
	if c.getsLeanReply(name) && task.Title != "" {
		task.Notes = c.observer().Task("tasks_get", Args{"id": task.ID}).Notes
	}
	return withLists(task)
}

func withLists(task model.Task) model.Task {
	task.Tags, task.Subtasks = orEmpty(task.Tags), orEmpty(task.Subtasks)
	for i, subtask := range task.Subtasks {
		task.Subtasks[i] = withLists(subtask)
	}
	return task
}

// Change runs a write that must change something, and returns the change's id.
func (c *Client) Change(name string, args Args) uuid.UUID {
	c.t.Helper()
	reply := c.Call(name, args)
	require.NotZero(c.t, reply.ChangeID, "%s made no change: %.500s", name, reply.Body)
	return reply.ChangeID
}

// Undo takes a change back.
func (c *Client) Undo(change uuid.UUID) model.UndoReport {
	c.t.Helper()
	return Do[model.UndoReport](c, "changes_undo", Args{"id": change})
}

// NewProject makes a project and returns its id.
func (c *Client) NewProject(name string) uuid.UUID {
	c.t.Helper()
	return Do[model.ProjectUpdated](c, "create_project", Args{"name": name}).ProjectID
}

// Send makes an HTTP request as this client, with headers given as name, value, ….
func (c *Client) Send(method, path string, body io.Reader, headers ...string) Reply {
	c.t.Helper()
	return send(c.t, c.HTTP(), method, c.URL+path, body, append([]string{"Content-Type", "application/json"}, headers...))
}

// HTTP returns a client that signs each request and validates each reply.
func (c *Client) HTTP() *http.Client { return &http.Client{Transport: roundTripper{c}} }

type roundTripper struct{ *Client }

func (c roundTripper) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	if c.Via == Login {
		request.AddCookie(&http.Cookie{Name: "beryl_login", Value: c.Token})
	} else if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	if c.Workspace != "" {
		request.Header.Set(op.WorkspaceHeader, c.Workspace)
	}
	if c.Key != "" {
		request.Header.Set("Idempotency-Key", c.Key)
	}
	sent := request.Clone(request.Context())
	if c.Via == Login {
		sent.URL.Path = view.APIMount + sent.URL.Path
	}
	response, err := http.DefaultTransport.RoundTrip(sent)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(response.Body)
	if err = errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	if err := validate(request, response, body); err != nil {
		c.t.Errorf("%s %s: the reply breaks its schema: %v\n%.1000s", request.Method, request.URL.Path, err, body)
	}
	if response.StatusCode >= http.StatusBadRequest {
		c.lastRefusal.Store(&Reply{Status: response.StatusCode, Header: response.Header, Body: body, Refused: true})
	}
	return response, nil
}
