package publish_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/base/pageurl"
)

func TestPaddingNeverOpensUpAPage(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		padded := func(page model.Publication) args {
			return args{"id": page.ID, "password": "", "expires_at": "", "domain_id": "", "confirm": true}
		}
		locked := client.NewPage(args{"title": "n"}, args{"password": "open sesame"})
		expiring := client.NewPage(args{"title": "n"}, args{"expires_at": "2999-01-01T00:00"})
		client.Refuses(model.ErrorCodeInvalidArgument, "password", "notes_publish", padded(locked))
		client.Refuses(model.ErrorCodeInvalidArgument, "password", "notes_publish", args{"id": locked.ID, "password": "", "display": args{}})
		client.Refuses(model.ErrorCodeInvalidArgument, "password", "notes_publish", args{"id": locked.ID, "password": "", "confirm": ""})
		domain := client.User.NewDomain("notes").ID
		client.Refuses(model.ErrorCodeInvalidArgument, "domain_id", "notes_publish", padded(client.NewPage(args{"title": "n"}, args{"domain_id": domain})))
		client.Refuses(model.ErrorCodeInvalidArgument, "password", "notes_publish",
			padded(client.NewPage(args{"title": "n"}, args{"password": "open sesame", "expires_at": "2999-01-01T00:00", "domain_id": domain})))
		client.Refuses(model.ErrorCodeInvalidArgument, "expires_at", "notes_publish", padded(expiring))
		client.Over(apptest.REST).Refuses(model.ErrorCodeInvalidArgument, "password", "notes_publication_update",
			args{"id": locked.ID, "password": "", "expires_at": ""})
		assert.Equal(t, &locked, state(client, locked.ID).Publication)
		assert.Equal(t, &expiring, state(client, expiring.ID).Publication)

		assert.False(t, client.Publish(locked.ID, args{"password": ""}).PasswordProtected)
		assert.Nil(t, client.Publish(expiring.ID, args{"expires_at": ""}).ExpiresAt)
		assert.False(t, client.Call("notes_publish", padded(locked)).Refused, "with nothing to open up, padding is harmless")

		both := client.NewPage(args{"title": "n"}, args{"password": "open sesame", "expires_at": "2999-01-01T00:00", "slug": "", "domain_id": ""})
		assert.False(t, client.Publish(both.ID, args{"password": "", "expires_at": ""}).PasswordProtected, "each blank here changes something")
	})
}

func TestBadSettingsAreRefused(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		page := client.NewPage(args{"title": "n"}, args{"password": "open sesame"})
		for field, values := range map[string][]any{
			"password":   {"abc", strings.Repeat("密", 73), "    ", "two\nlines"},
			"expires_at": {"soon", "2001-01-01T00:00", " "},
			"slug":       {"", "ab", "Upper", "a_b", "a/b", "abc\n", strings.Repeat("a", 81)},
		} {
			for _, value := range values {
				client.Refuses(model.ErrorCodeInvalidArgument, field, "notes_publish", args{"id": page.ID, field: value})
			}
		}
		unknown := client.Refuses(model.ErrorCodeInvalidArgument, "display.author", "notes_publish", args{"id": page.ID, "display": args{"author": true}})
		assert.Contains(t, unknown.Message, "backlinks, dates, indexable, tags, title, toc")
		client.Refuses(model.ErrorCodeInvalidArgument, "display.toc", "notes_publish", args{"id": page.ID, "display": args{"toc": "yes"}})
		client.Refuses(model.ErrorCodeNotFound, "domain_id", "notes_publish", args{"id": page.ID, "domain_id": " "})
		assert.Equal(t, &page, state(client, page.ID).Publication)

		client.Over(apptest.REST).Refuses(model.ErrorCodeNotFound, "id", "notes_publication_update",
			args{"id": client.Note("notes_create", args{"title": "n"}).ID, "password": "open sesame"})
	})
}

func TestEveryEarlierSlugRedirectsAndStaysTaken(t *testing.T) {
	t.Parallel()
	client, stranger := apptest.Owner(t, apptest.MCP), apptest.Owner(t, apptest.MCP)
	visitor, first := client.Visitor(), client.NewPage(args{"title": "n"}, nil)
	second := client.Publish(first.ID, args{"slug": "second-" + pageurl.RandomSlug()})
	third := client.Publish(first.ID, args{"slug": "third-" + pageurl.RandomSlug()})

	for _, earlier := range []model.Publication{first, second} {
		reply := visitor.Get(earlier.URL)
		assert.Equal(t, []any{http.StatusMovedPermanently, "/p/" + third.Slug, "no-store"},
			[]any{reply.Status, reply.Header.Get("Location"), reply.Header.Get("Cache-Control")})
	}
	assert.Equal(t, second.URL, client.Publish(first.ID, args{"slug": second.Slug}).URL, "a page can go back to its own")
	visitor.Read(second.URL)

	client.Call("notes_unpublish", args{"id": first.ID})
	for _, other := range []*apptest.Client{client, stranger} {
		note := other.Note("notes_create", args{"title": "n"})
		for _, earlier := range []model.Publication{first, second, third} {
			assert.Equal(t, http.StatusNotFound, visitor.Get(earlier.URL).Status)
			other.Refuses(model.ErrorCodeSlugTaken, "slug", "notes_publish", args{"id": note.ID, "slug": earlier.Slug})
		}
	}
}

func TestAnExpiredPageIsLikeOneThatNeverWas(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	visitor, page := client.Visitor(), client.NewPage(args{"title": "n"}, args{"expires_at": "2999-01-01T00:00"})
	etag := visitor.Get(page.URL).Header.Get("ETag")
	client.Expire(page.ID)

	expired, never := visitor.Get(page.URL, "If-None-Match", etag), visitor.Get(client.URL+"/p/never-there")
	assert.Equal(t, []any{http.StatusNotFound, never.Body}, []any{expired.Status, expired.Body})
	assert.False(t, state(client, page.ID).Publication.Live)

	client.Refuses(model.ErrorCodeInvalidArgument, "expires_at", "notes_publish", args{"id": page.ID})
	assert.True(t, client.Publish(page.ID, args{"expires_at": ""}).Live)
}

func TestAPasswordIsStoredOnlyAsAHash(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	page := client.NewPage(args{"title": "n"}, args{"password": "open sesame"})
	client.Publish(page.ID, args{"password": "another one"})
	assert.Contains(t, apptest.Query[string](t, `SELECT password_hash FROM publications WHERE note_id = $1`, page.ID), "$argon2id$")

	recorded := apptest.Query[string](t, `SELECT string_agg(fields::text, '') FROM change_records WHERE record_id = $1`, page.ID)
	assert.NotRegexp(t, "sesame|another", recorded)
	shown := string(client.Call("changes_list", args{"record_id": page.ID}).Body)
	assert.Contains(t, shown, `{"field":"password","from":"(set)","to":"(set)"}`)
	assert.NotContains(t, shown, "argon")
}
