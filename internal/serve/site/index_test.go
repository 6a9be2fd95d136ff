package site_test

import (
	"encoding/xml"
	"net/http"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func setVisibility(client *apptest.Client, project uuid.UUID, to model.Visibility) model.Project {
	return apptest.Do[model.Project](client.Over(apptest.REST), "update_project", args{"project_id": project, "visibility": to})
}

func TestVisibilityDecidesWhatAProjectHas(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	visitor, project := client.Visitor(), client.NewProject("Kitchen garden")
	client.NewPage(args{"title": "n", "project_id": project}, listed)
	statuses := func(index string) (got []int) {
		for _, path := range []string{"", "/feed.xml", "/sitemap.xml"} {
			got = append(got, visitor.Get(index+path).Status)
		}
		return got
	}
	const yes, no = http.StatusOK, http.StatusNotFound

	unlisted := setVisibility(client, project, model.VisibilityUnlisted)
	index := *unlisted.PublicURL
	assert.Regexp(t, `^kitchen-garden-\w{16}$`, *unlisted.PublicSlug)
	assert.Equal(t, unlisted.PublicSlug, apptest.Do[model.ProjectSummary](client, "get_project", args{"project_id": project}).PublicSlug)
	assert.Equal(t, []int{yes, no, no}, statuses(index))
	assert.Equal(t, "noindex", visitor.Get(index).Header.Get("X-Robots-Tag"))
	assert.NotContains(t, visitor.Read(client.URL+"/robots.txt"), *unlisted.PublicSlug)

	assert.Equal(t, &index, setVisibility(client, project, model.VisibilityPublic).PublicURL)
	assert.Equal(t, []int{yes, yes, yes}, statuses(index))
	assert.Contains(t, visitor.Read(client.URL+"/robots.txt"), "Sitemap: "+index+"/sitemap.xml")

	assert.Nil(t, setVisibility(client, project, model.VisibilityPrivate).PublicSlug)
	assert.Equal(t, []int{no, no, no}, statuses(index))
	assert.NotEqual(t, &index, setVisibility(client, project, model.VisibilityPublic).PublicURL)
	assert.Equal(t, []int{no, no, no}, statuses(index))
}

func TestOnlyLiveOpenIndexablePagesAreListedAnywhere(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	visitor, project := client.Visitor(), client.NewProject("A & B")
	add := func(title string, settings args) model.Publication {
		return client.NewPage(args{"title": title, "body": title + " [[Hub]]", "project_id": project}, settings)
	}
	hub := client.NewPage(args{"title": "Hub"}, listed)
	shown := add("<Shown>", listed)
	kept := []model.Publication{add("kept-default", nil), add("kept-locked", args{"password": "open sesame", "display": listed["display"]}),
		add("kept-expired", listed), add("kept-down", listed)}
	client.Expire(kept[2].ID)
	client.Call("notes_unpublish", args{"id": kept[3].ID})
	client.Note("notes_create", args{"title": "kept-private", "body": "[[Hub]]", "project_id": project})
	index := *setVisibility(client, project, model.VisibilityPublic).PublicURL

	for _, address := range []string{index, index + "/feed.xml", index + "/sitemap.xml", hub.URL} {
		text := visitor.Read(address)
		assert.Contains(t, text, shown.Slug, address)
		assert.NotContains(t, text, "kept-", address)
		for _, page := range kept {
			assert.NotContains(t, text, page.Slug, address)
		}
	}
	assert.NotContains(t, visitor.Read(kept[0].URL), "A &amp; B", "a page that is not listed does not name its project")

	var feed struct {
		XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
		Title   string   `xml:"title"`
		Entries []string `xml:"entry>title"`
	}
	require.NoError(t, xml.Unmarshal([]byte(visitor.Read(index+"/feed.xml")), &feed))
	assert.Equal(t, []any{"A & B", []string{"<Shown>"}}, []any{feed.Title, feed.Entries})
}

func TestACustomDomainServesItsOwnPagesAndNothingElse(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	visitor, domain, project := client.Visitor(), client.User.NewDomain("notes"), client.NewProject("p")
	main := client.NewPage(args{"title": "Main"}, nil)
	elsewhere := client.NewPage(args{"title": "Elsewhere"}, args{"domain_id": client.User.NewDomain("other").ID})
	page := client.NewPage(args{"title": "Custom", "body": "[[Main]]", "project_id": project}, args{"domain_id": domain.ID})
	index := setVisibility(client, project, model.VisibilityPublic)

	origin := page.URL[:len(page.URL)-len("/p/"+page.Slug)]
	assert.Regexp(t, "^http://"+domain.Host+`:\d+$`, origin)
	assert.Contains(t, visitor.Read(page.URL), `href="`+main.URL+`"`)
	visitor.Read(origin + "/p/_/site.css")
	assert.Equal(t, page.URL, visitor.Get(client.URL+"/p/"+page.Slug).Header.Get("Location"))

	for _, path := range []string{
		"/", "/p/" + main.Slug, "/p/" + elsewhere.Slug, "/p/" + *index.PublicSlug, "/p/" + *index.PublicSlug + "/feed.xml",
		"/mcp", "/api/v1/notes", "/api/v1/openapi.json", "/healthz", "/readyz",
	} {
		assert.Equal(t, http.StatusNotFound, visitor.Get(origin+path, "Authorization", "Bearer "+client.Token).Status, path)
	}
	assert.Equal(t, http.StatusForbidden, visitor.Get(main.URL, "Host", "unknown.example").Status)

	assert.Equal(t, client.URL+"/p/"+page.Slug, client.Publish(page.ID, args{"domain_id": ""}).URL)
	assert.Equal(t, http.StatusNotFound, visitor.Get(page.URL).Status)
}
