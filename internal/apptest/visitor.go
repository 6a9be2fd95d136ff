package apptest

import (
	"context"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/pageurl"
	"beryl/internal/feature/domain"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

// Visitor has cookies and no token, and follows no redirect.
type Visitor struct {
	t      testing.TB
	client *http.Client
}

// Visitor returns a new visitor, for whom every host name leads to this client's server.
func (c *Client) Visitor() Visitor {
	jar, err := cookiejar.New(nil)
	require.NoError(c.t, err)
	transport := &http.Transport{DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, strings.TrimPrefix(c.URL, "http://"))
	}}
	c.t.Cleanup(transport.CloseIdleConnections)
	return Visitor{c.t, &http.Client{
		Jar: jar, Transport: transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Get fetches a URL, with headers given as name, value, ….
func (v Visitor) Get(address string, headers ...string) Reply {
	v.t.Helper()
	return send(v.t, v.client, http.MethodGet, address, nil, headers)
}

// Read returns a page that must be there.
func (v Visitor) Read(address string) string {
	v.t.Helper()
	reply := v.Get(address)
	require.Equal(v.t, http.StatusOK, reply.Status, address)
	return string(reply.Body)
}

// Unlock sends a page's password form.
func (v Visitor) Unlock(address, password string) Reply {
	v.t.Helper()
	return v.Post(address, url.Values{"password": {password}})
}

// Post sends a form.
func (v Visitor) Post(address string, form url.Values, headers ...string) Reply {
	v.t.Helper()
	return send(v.t, v.client, http.MethodPost, address, strings.NewReader(form.Encode()), append(headers, "Content-Type", "application/x-www-form-urlencoded"))
}

// Allow gives a consent page its starting choices, and returns where that leads.
func (v Visitor) Allow(address string) *url.URL {
	v.t.Helper()
	form := url.Values{"answer": {"allow"}}
	for _, ticked := range regexp.MustCompile(`name="(\w+)" value="([^"]+)" checked`).FindAllStringSubmatch(v.Read(address), -1) {
		form.Add(ticked[1], ticked[2])
	}
	reply := v.Post(address, form)
	require.Equal(v.t, http.StatusSeeOther, reply.Status)
	back, err := url.Parse(reply.Header.Get("Location"))
	require.NoError(v.t, err)
	return back
}

// Password is the one that SignIn gives a user.
const Password = "correct horse battery"

// SignInLink is what `beryl user link` prints.
func (u User) SignInLink() (link string) {
	u.app.Administer(func(admin *op.Admin) (err error) {
		link, err = account.SignInLink(u.app.t.Context(), admin, u.Email)
		return err
	})
	return u.app.URL + link
}

// SignIn returns a visitor who has signed in to the web app as the client's user, in their workspace.
func (c *Client) SignIn() Visitor {
	c.t.Helper()
	visitor := c.Visitor()
	welcomed := visitor.Post(c.User.SignInLink(), url.Values{"email": {c.User.Email}, "password": {Password}, "timezone": {"UTC"}})
	require.Equal(c.t, http.StatusSeeOther, welcomed.Status, "%s", welcomed.Body)
	visitor.Post(c.URL+"/workspace", url.Values{"id": {c.Workspace}})
	return visitor
}

func send(t testing.TB, client *http.Client, method, address string, body io.Reader, headers []string) Reply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, address, body)
	require.NoError(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := client.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	change, _ := uuid.Parse(response.Header.Get("Beryl-Change-Id"))
	return Reply{Status: response.StatusCode, Header: response.Header, Body: content, Refused: response.StatusCode >= http.StatusBadRequest, ChangeID: change}
}

// Publish publishes a note, broken links and all, with some settings.
func (c *Client) Publish(note uuid.UUID, settings Args) model.Publication {
	c.t.Helper()
	args := Args{"id": note, "confirm": true}
	maps.Copy(args, settings)
	return *Do[model.PublicationState](c, "notes_publish", args).Publication
}

// NewPage makes a note and publishes it.
func (c *Client) NewPage(note, settings Args) model.Publication {
	c.t.Helper()
	return c.Publish(c.Note("notes_create", note).ID, settings)
}

// Expire moves a page's expiry to this instant, as waiting for it would.
func (c *Client) Expire(note uuid.UUID) {
	Query[bool](c.t, `UPDATE publications SET expires_at = now() WHERE note_id = $1 RETURNING true`, note)
}

// NewDomain gives the user's workspace a verified domain whose name starts with a label.
func (u User) NewDomain(label string) (added db.Domain) {
	u.app.Administer(func(admin *op.Admin) (err error) {
		if added, err = domain.Add(u.app.t.Context(), admin, u.Workspace, label+"."+pageurl.RandomSlug()+".example"); err == nil {
			_, err = admin.DB.VerifyDomain(u.app.t.Context(), u.Workspace, added.ID)
		}
		return err
	})
	return added
}
