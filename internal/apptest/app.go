package apptest

import (
	"cmp"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/base/secret"
	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/serve/server"
)

// App is a server on the package's database.
type App struct {
	URL string
	t   testing.TB
}

// Start serves Beryl, with no rate limit, until the test ends.
func Start(t testing.TB) *App { return StartWith(t, server.Options{}) }

// StartWith is Start with settings.
func StartWith(t testing.TB, options server.Options) *App {
	return startOn(t, shared.database, options)
}

// StartBehind is Start with something between the server and its clients.
func StartBehind(t testing.TB, between func(http.Handler) http.Handler) *App {
	return startOn(t, shared.database, server.Options{}, between)
}

func startOn(t testing.TB, database *postgres.Database, options server.Options, between ...func(http.Handler) http.Handler) *App {
	web := httptest.NewUnstartedServer(nil)
	if options.BaseURL == nil {
		options.BaseURL = &url.URL{Scheme: "http", Host: web.Listener.Addr().String()}
	}
	_, options.Port, _ = net.SplitHostPort(web.Listener.Addr().String())
	web.Config.Handler = server.New(database, options)
	for _, wrap := range between {
		web.Config.Handler = wrap(web.Config.Handler)
	}
	web.Start()
	t.Cleanup(web.Close)
	return &App{web.URL, t}
}

// Owner starts an app and returns a client with every scope for the owner of a new workspace.
func Owner(t testing.TB, via Transport) *Client { return Start(t).NewUser("UTC").Client(via) }

// Administer does what the command line would.
func (a *App) Administer(work func(*op.Admin) error) {
	a.t.Helper()
	require.NoError(a.t, op.Administer(a.t.Context(), shared.database, "test", work))
}

// User is a user and the workspace that their clients name.
type User struct {
	Email     string
	Workspace uuid.UUID
	app       *App
}

// NewUser adds a user with a workspace of their own.
func (a *App) NewUser(timezone string) User {
	a.t.Helper()
	user := User{Email: uniqueName() + "@localhost", app: a}
	a.Administer(func(admin *op.Admin) (err error) {
		user.Workspace, err = account.AddUser(a.t.Context(), admin, user.Email, timezone)
		return err
	})
	return user
}

// Colleague adds another user to this one's workspace.
func (u User) Colleague(role model.Role) User {
	colleague := u.app.NewUser("UTC")
	colleague.Workspace = u.Workspace
	return colleague.Join(u.Workspace, role)
}

// Join gives the user a role in a workspace or a project.
func (u User) Join(id uuid.UUID, role model.Role) User {
	u.app.Administer(func(admin *op.Admin) error { return account.SetMember(u.app.t.Context(), admin, u.Email, id, role) })
	return u
}

// Leave takes the user out of a workspace or a project.
func (u User) Leave(id uuid.UUID) {
	u.app.Administer(func(admin *op.Admin) error { return account.RemoveMember(u.app.t.Context(), admin, u.Email, id) })
}

// Client returns a client whose token has these scopes, or all of them.
func (u User) Client(via Transport, scopes ...model.Scope) *Client {
	return u.ClientWith(via, account.TokenRequest{Scopes: scopes})
}

// ClientWith returns a client with a new token. What the request leaves out is as wide as can be.
func (u User) ClientWith(via Transport, request account.TokenRequest) *Client {
	u.app.t.Helper()
	request.Email, request.Name = u.Email, cmp.Or(request.Name, "test")
	if request.Scopes == nil {
		request.Scopes = model.Scopes
	}
	if via == Login {
		request.Purpose = secret.Login
	}
	var token string
	u.app.Administer(func(admin *op.Admin) (err error) {
		token, err = account.CreateToken(u.app.t.Context(), admin, request)
		return err
	})
	client := NewClient(u.app.t, via, u.app.URL, token, u.Workspace.String())
	client.User, client.projects = u, request.Projects
	return client
}

// Revoke ends the client's token.
func (c *Client) Revoke() {
	id := Query[uuid.UUID](c.t, `SELECT id FROM tokens WHERE secret_hash = $1`, secret.Hash(c.Token))
	c.User.app.Administer(func(admin *op.Admin) error { return account.RevokeToken(c.t.Context(), admin, id) })
}

// Changes counts the changes in the user's workspace, to show that a refusal made none.
func (u User) Changes() int {
	return Query[int](u.app.t, `SELECT count(*) FROM changes WHERE workspace_id = $1`, u.Workspace)
}

// Contents is a digest of all that the user's workspace holds, however its search index is packed.
func (u User) Contents() string {
	const own = " WHERE workspace_id = $1"
	parts := []string{"(SELECT sum(length) FROM (SELECT length FROM search_shelves" + own + " UNION ALL SELECT length FROM search_updates" + own + ") t)"}
	for _, rows := range []string{
		"id, revoked_at, shows_all FROM tokens", "id FROM invitations", "name FROM (SELECT id AS workspace_id, name FROM workspaces) w",
		"user_id, role, usual_reminder, summary_at FROM workspace_members JOIN users ON id = user_id",
		"id FROM channels JOIN workspace_members USING (user_id)", "kind, key FROM jobs JOIN workspace_members USING (user_id)",
	} {
		parts = append(parts, "(SELECT array_agg(t::text ORDER BY t::text) FROM (SELECT "+rows+own+") t)")
	}
	for _, table := range Query[[]string](u.app.t, `SELECT array_agg(tablename::text) FROM pg_tables
		WHERE rowsecurity AND tablename NOT IN ('search_shelves', 'search_updates', 'search_blocks', 'sightings')`) {
		parts = append(parts, "(SELECT array_agg(t::text ORDER BY t::text) FROM "+table+" t"+own+")")
	}
	return Query[string](u.app.t, "SELECT md5(concat("+strings.Join(parts, ", ")+"))", u.Workspace)
}
