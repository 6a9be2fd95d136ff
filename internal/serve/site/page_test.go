package site_test

import (
	"bytes"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

var listed = args{"display": args{"indexable": true}}

func fileURL(page model.Publication, file model.File) string {
	return page.URL + "/files/" + file.ID.String() + "/" + file.Name
}

func TestEachDisplayKeyGovernsItsPart(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	visitor := client.Visitor()
	page := client.NewPage(args{"title": "The title", "body": "## One\n## Two", "tags": []string{"own"}}, listed)
	client.NewPage(args{"title": "The source", "body": "[[The title]]"}, listed)
	parts := map[string]string{"title": "The title", "dates": "<time", "tags": "#own", "toc": `href="#two"`, "backlinks": "The source"}

	for hidden := range parts {
		client.Publish(page.ID, args{"display": args{hidden: false}})
		for key, part := range parts {
			assert.Equal(t, key != hidden, strings.Contains(visitor.Read(page.URL), part), "%s with %s off", key, hidden)
		}
		client.Publish(page.ID, args{"display": args{hidden: true}})
	}
	for _, indexable := range []bool{true, false} {
		reply := visitor.Get(client.Publish(page.ID, args{"display": args{"indexable": indexable}}).URL)
		assert.Equal(t, !indexable, bytes.Contains(reply.Body, []byte(`content="noindex"`)))
		assert.Equal(t, !indexable, reply.Header.Get("X-Robots-Tag") == "noindex")
	}
}

func TestAPageHasAPreviewAStrictPolicyAndAnETag(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	visitor, picture := client.Visitor(), client.Upload(args{"name": "a.png"}, strings.NewReader("x"))
	target := client.Note("notes_create", args{"title": "Later"})
	page := client.NewPage(args{"title": `"><script>`, "body": "![[a.png]]\n\n\"Fish\" & *chips* [[Later]]"}, nil)

	reply := visitor.Get(page.URL)
	for _, want := range []string{
		`<meta property="og:title" content="&#34;&gt;&lt;script&gt;">`,
		`<meta property="og:description" content="&#34;Fish&#34; &amp; chips Later">`,
		`<meta property="og:image" content="` + fileURL(page, picture) + `">`,
		`<link rel="canonical" href="` + page.URL + `">`,
	} {
		assert.Contains(t, string(reply.Body), want)
	}
	assert.NotContains(t, string(reply.Body), "<script")
	assert.Regexp(t, `^default-src 'none'; style-src 'self';`, reply.Header.Get("Content-Security-Policy"))
	assert.NotContains(t, reply.Header.Get("Content-Security-Policy"), "script-src")
	assert.Equal(t, "no-referrer", reply.Header.Get("Referrer-Policy"))
	assert.Contains(t, visitor.Read(client.URL+regexp.MustCompile(`/p/_/[^"]+`).FindString(string(reply.Body))), "prefers-color-scheme")

	assert.Equal(t, http.StatusNotModified, visitor.Get(page.URL, "If-None-Match", reply.Header.Get("ETag")).Status)
	client.Publish(target.ID, nil)
	assert.Equal(t, http.StatusOK, visitor.Get(page.URL, "If-None-Match", reply.Header.Get("ETag")).Status, "a link has come to work")

	assert.Equal(t, "/p/"+page.Slug, visitor.Get(page.URL+"/").Header.Get("Location"))
	for _, path := range []string{"/p/", "/p/%00%ff", "/p/" + page.Slug + "/other", "/p/" + page.Slug + "/files/%00/x", "/p/" + page.Slug + "/feed.xml"} {
		assert.Equal(t, http.StatusNotFound, visitor.Get(client.URL+path).Status, path)
	}
}

func TestOnlyTheFilesThatAPageUsesAreServed(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	visitor, content := client.Visitor(), strings.Repeat("0123456789", 250_000)
	upload := func(name string) model.File { return client.Upload(args{"name": name}, strings.NewReader(content)) }
	used, script, commented, later := upload("used.png"), upload("script.svg"), upload("commented.png"), upload("later.png")
	page := client.NewPage(args{"title": "n", "body": "![[used.png]] [x](script.svg) %%![[commented.png]]%%"}, nil)
	client.Note("notes_update", args{"id": page.ID, "body": "![[later.png]]"})
	sameName := upload("used.png")

	assert.Len(t, visitor.Read(fileURL(page, used)), len(content))
	part := visitor.Get(fileURL(page, used), "Range", "bytes=1048570-1048581")
	assert.Equal(t, []any{http.StatusPartialContent, "012345678901"}, []any{part.Status, string(part.Body)})

	header := visitor.Get(fileURL(page, script)).Header
	assert.Regexp(t, "^attachment", header.Get("Content-Disposition"))
	assert.Regexp(t, "^sandbox;", header.Get("Content-Security-Policy"))

	apptest.Do[model.File](client, "files_delete", args{"id": script.ID})
	for _, file := range []model.File{commented, later, sameName, script} {
		assert.Equal(t, http.StatusNotFound, visitor.Get(fileURL(page, file)).Status, file.Name)
	}
	client.Call("notes_unpublish", args{"id": page.ID})
	assert.Equal(t, http.StatusNotFound, visitor.Get(fileURL(page, used)).Status)
}

func TestEmbedsInACycleEnd(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	names := []string{"a", "b", "c", "d", "e"}
	var notes []model.Note
	for i, name := range names {
		notes = append(notes, client.Note("notes_create", args{"title": name, "body": "text-" + name + " ![[a]] ![[" + names[(i+1)%len(names)] + "]]"}))
	}
	var first model.Publication
	for i, note := range notes {
		if page := client.Publish(note.ID, nil); i == 0 {
			first = page
		}
	}
	_, article, found := strings.Cut(client.Visitor().Read(first.URL), "<article")
	require.True(t, found)
	assert.Equal(t, []string{"text-a", "text-b", "text-c", "text-d"}, regexp.MustCompile(`text-\w`).FindAllString(article, -1))
}
