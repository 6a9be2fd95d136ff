package site_test

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/internal/apptest"
	"beryl/internal/serve/server"
)

func TestAPasswordGuardsThePageAndItsFiles(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	password := strings.Repeat("密", 71) + "é" // far past bcrypt's 72 bytes
	visitor, file := client.Visitor(), client.Upload(args{"name": "a.png"}, strings.NewReader("secret bytes"))
	page := client.NewPage(args{"title": "secret title", "body": "secret text ![[a.png]]"}, args{"password": password})
	other := client.NewPage(args{"title": "other"}, args{"password": password})
	assertLocked := func() {
		t.Helper()
		for _, address := range []string{page.URL, fileURL(page, file)} {
			reply := visitor.Get(address)
			assert.Equal(t, http.StatusForbidden, reply.Status)
			assert.NotContains(t, string(reply.Body), "secret")
		}
	}

	assert.Equal(t, http.StatusForbidden, visitor.Unlock(page.URL, strings.Repeat("密", 71)+"e").Status)
	assertLocked()
	opened := visitor.Unlock(page.URL, strings.Repeat("密", 71)+"e\u0301")
	assert.Equal(t, http.StatusSeeOther, opened.Status)
	assert.Contains(t, opened.Header.Get("Set-Cookie"), "HttpOnly")
	assert.Contains(t, visitor.Read(page.URL), "secret text")
	assert.Equal(t, "secret bytes", visitor.Read(fileURL(page, file)))
	assert.Equal(t, "private, no-cache", visitor.Get(fileURL(page, file)).Header.Get("Cache-Control"))

	pass, _, _ := strings.Cut(opened.Header.Get("Set-Cookie"), ";")
	assert.Equal(t, http.StatusOK, client.Visitor().Get(page.URL, "Cookie", pass).Status)
	assert.Equal(t, http.StatusForbidden, client.Visitor().Get(other.URL, "Cookie", pass).Status, "a pass is for one page")
	assert.Equal(t, http.StatusForbidden, client.Visitor().Get(page.URL, "Cookie", strings.Replace(pass, "=", "=9", 1)).Status, "and for so long")

	client.Publish(page.ID, nil)
	visitor.Read(page.URL)
	client.Publish(page.ID, args{"password": "changed"})
	assertLocked()
	client.Publish(page.ID, args{"password": password})
	assertLocked()
}

func TestGuessesAreLimited(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	page := client.NewPage(args{"title": "n"}, args{"password": "right"})
	guess := func(password string) apptest.Reply { return client.Visitor().Unlock(page.URL, password) }
	for range 11 {
		assert.Equal(t, http.StatusSeeOther, guess("right").Status, "right guesses do not count")
	}

	var (
		guesses sync.WaitGroup
		checked atomic.Int32
	)
	for range 15 {
		guesses.Go(func() {
			if guess("wrong").Status == http.StatusForbidden {
				checked.Add(1)
			}
		})
	}
	guesses.Wait()
	assert.EqualValues(t, 10, checked.Load())
	refused := guess("right")
	assert.Equal(t, http.StatusTooManyRequests, refused.Status)
	assert.NotEmpty(t, refused.Header.Get("Retry-After"))

	apptest.Query[bool](t, `UPDATE password_guesses SET since = now() - interval '16 minutes'
		WHERE target = (SELECT sha256(password_hash::bytea) FROM publications WHERE note_id = $1) RETURNING true`, page.ID)
	assert.Equal(t, http.StatusSeeOther, guess("right").Status)
}

func TestOneVisitorCannotLockAPageForTheOthers(t *testing.T) {
	t.Parallel()
	client := apptest.StartWith(t, server.Options{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}).NewUser("UTC").Client(apptest.REST)
	page := client.NewPage(args{"title": "n"}, args{"password": "right"})
	arrive := func() apptest.Visitor {
		visitor := client.Visitor()
		visitor.Get(page.URL)
		return visitor
	}
	checked := func(visitor apptest.Visitor) (guesses int) {
		for range 12 {
			if visitor.Unlock(page.URL, "wrong").Status == http.StatusForbidden {
				guesses++
			}
		}
		return guesses
	}
	assert.Equal(t, 10, checked(client.Visitor()))
	assert.Equal(t, http.StatusSeeOther, arrive().Unlock(page.URL, "right").Status, "another browser at the same address")
	assert.Equal(t, 20, checked(arrive())+checked(arrive())+checked(arrive()), "new cookies do not give guesses without end")
	assert.Equal(t, http.StatusSeeOther, client.Visitor().Post(page.URL, url.Values{"password": {"right"}}, "X-Forwarded-For", "192.0.2.1").Status)
}
