package web

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"slices"
	"strings"
	"time"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/fault"
	"beryl/internal/base/secret"
	"beryl/internal/identity/session"
	"beryl/internal/op"
	"beryl/internal/serve/httpx"
	"beryl/internal/serve/web/view"
)

func showSignIn(r *request) page {
	_ = r.identify() // for its header alone
	return view.SignIn(r.Form, nil)
}

func signIn(r *request) page {
	login, err := session.SignIn(r.Context(), r.Database, r.Form.Get("email"), r.Form.Get("password"), r.browser())
	if err != nil {
		return view.SignIn(r.Form, r.refuse(err))
	}
	r.setLogin(login, longestCookie)
	return r.redirect(r.Form.Get("next"))
}

func (r *request) browser() op.Browser { return r.browserOf(r.Request) }

func (a *app) browserOf(r *http.Request) op.Browser {
	from := op.Browser{Name: browserName(r.UserAgent()), Address: httpx.Source(r)}
	if login := a.cookie(r, loginCookie); login != "" {
		from.Logins = append(from.Logins, secret.Hash(login))
	}
	known, _ := hex.DecodeString(a.cookie(r, knownCookie))
	from.Logins = slices.AppendSeq(from.Logins, slices.Chunk(known, sha256.Size))
	return from
}

// setLogin keeps the hash of the login that it replaces, by which the browser is known when it signs in again.
func (r *request) setLogin(login string, lifetime time.Duration) {
	const mostKnown = 8
	r.setCookie(loginCookie, login, lifetime)
	if earlier := r.browser().Logins; len(earlier) > 0 {
		r.setCookie(knownCookie, hex.EncodeToString(slices.Concat(earlier[:min(len(earlier), mostKnown)]...)), longestCookie)
	}
}

// refuse is for a form that is shown again with what was typed.
func (r *request) refuse(err error) *model.Error {
	refusal := fault.Explain(r.Context(), err)
	r.status = httpx.Announce(r.w, refusal)
	return &refusal
}

func signOut(r *request) page {
	if run(r, operation.TokenRevoke, model.TokenInput{ID: r.me.TokenID}); r.err == nil {
		r.setLogin("", removeCookie)
		r.w.Header().Set(userHeader, "nobody")
	}
	return r.redirect("/login")
}

// peek reads the link in the path. An invitation is for whoever is signed in, if anybody is.
func (r *request) peek() session.Link {
	link, err := session.Peek(r.Context(), r.Database, r.PathValue("link"))
	if r.ok(err) && link.UserID == nil {
		if err := r.identify(); !fault.Is(err, model.ErrorCodeUnauthorized) {
			r.ok(err)
		}
	}
	return link
}

func showWelcome(r *request) page { return view.Welcome(r.peek(), r.Form, nil) }

func acceptWelcome(r *request) page {
	link := r.peek()
	if r.err != nil {
		return nil
	}
	if err := r.accept(); err != nil {
		return view.Welcome(link, r.Form, r.refuse(err))
	}
	if link.WorkspaceID != nil {
		r.setCookie(workspaceCookie, link.WorkspaceID.String(), longestCookie)
	}
	if link.ProjectID != nil {
		return r.redirect(view.PathOf(model.KindProject, *link.ProjectID))
	}
	return r.redirect("/")
}

func (r *request) accept() error {
	if r.me != nil {
		return r.me.Join(r.Context(), r.PathValue("link"))
	}
	profile := session.Profile{Email: r.Form.Get("email"), Password: r.Form.Get("password"), Timezone: r.Form.Get("timezone")}
	login, err := session.Accept(r.Context(), r.Database, r.PathValue("link"), profile, r.browser())
	if err == nil {
		r.setLogin(login, longestCookie)
	}
	return err
}

// browserName tells logins apart in a list. Each browser also claims to be those after it.
func browserName(userAgent string) string {
	first := func(marksAndNames ...string) string {
		for i := 0; i < len(marksAndNames); i += 2 {
			if strings.Contains(userAgent, marksAndNames[i]) {
				return marksAndNames[i+1]
			}
		}
		return ""
	}
	return cmp.Or(first("Firefox/", "Firefox", "Edg/", "Edge", "Chrome/", "Chrome", "Safari/", "Safari"), "Browser") +
		first("Android", " on Android", "iPhone", " on iPhone", "Mac OS", " on macOS", "Windows", " on Windows", "Linux", " on Linux")
}
